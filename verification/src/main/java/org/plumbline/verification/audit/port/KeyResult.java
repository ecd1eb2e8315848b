package org.plumbline.verification.audit.port;

import org.plumbline.verification.audit.checks.Discrepancy;

/**
 * One key of one case, compared with its reference.
 *
 * @param error the distance, as {@link Discrepancy#distance} takes it
 */
public record KeyResult(String caseName, Key key, double error, double tolerance) {
  public boolean wrong() {
    return error > tolerance;
  }
}
