package org.plumbline.verification;

/** What a check found. */
public enum Verdict {
  /** The claim agrees with the measurement, and a fault of a useful size would have shown. */
  CORRECT,
  /** The claim differs from the measurement by more than the tolerance. */
  WRONG,
  /**
   * The one-sided slopes differ and the claim lies between them. Only single entries of a
   * derivative get this verdict, never a whole report.
   */
  KINK,
  /** Nothing contradicts the claim, but the measurement is too coarse to confirm it. */
  INCONCLUSIVE
}
