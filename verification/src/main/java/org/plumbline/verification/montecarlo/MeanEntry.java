package org.plumbline.verification.montecarlo;

import org.plumbline.verification.Verdict;

/**
 * The verdict on one closed form.
 *
 * @param mean the mean of the draws
 * @param tolerance how far the mean may be from a right claim: the critical number of standard
 *     errors, plus the allowance and rounding
 * @param resolution the least fault that would have been caught, relative to the claim. A claim of
 *     exactly 0 has no size, so there it is relative to the deviation of one draw
 */
public record MeanEntry(
    int index,
    Verdict verdict,
    double claimed,
    double mean,
    double standardError,
    double tolerance,
    double resolution) {
  /** Returns |claimed − mean|, which is infinite if the claim is not a number. */
  public double error() {
    return Double.isNaN(claimed) ? Double.POSITIVE_INFINITY : Math.abs(claimed - mean);
  }

  /** Returns the error in tolerances, which is above 1 for a wrong entry. */
  public double excess() {
    return error() == 0 ? 0 : error() / tolerance;
  }
}
