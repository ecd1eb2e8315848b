package org.plumbline.verification.audit.internal;

/**
 * One key of one case, compared with its reference.
 *
 * @param error the distance, as {@link Measurement#relative} takes it
 */
public record KeyResult(String caseName, Key key, double error, double tolerance) {
  /** Returns whether the error exceeds the tolerance. */
  public boolean wrong() {
    return error > tolerance;
  }
}
