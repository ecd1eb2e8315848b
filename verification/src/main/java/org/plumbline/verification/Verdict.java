package org.plumbline.verification;

/** What a check found. */
public enum Verdict {
  /** The claim agrees with the measurement, and a fault of a useful size would have shown. */
  CORRECT,
  /** The claim differs from the measurement by more than the tolerance. */
  WRONG,
  /** The claim is an average of the derivatives around a kink. Only entries get this verdict. */
  KINK,
  /** Nothing contradicts the claim, but the measurement is too coarse to confirm it. */
  INCONCLUSIVE
}
