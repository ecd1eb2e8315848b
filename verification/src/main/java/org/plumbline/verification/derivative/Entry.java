package org.plumbline.verification.derivative;

import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.plumbline.verification.Verdict;

/**
 * The verdict on one claimed number.
 *
 * @param index its place in the derivative, from 0; in a Jacobian, row × columns + column
 * @param name the same in the user's words, such as "entry 3" or "hidden.bias[3]"
 * @param row the output, from 0; −1 for a whole column of a large Jacobian
 * @param column the input, from 0; −1 for a direction, or a whole row of a large Hessian
 * @param estimate the slope measured; at a kink, the mean of the two; NaN if there is none
 * @param errorBound how far a right claim can be from the estimate, through truncation, the
 *     function's noise and the claim's own rounding; at a kink it spans both slopes
 * @param tolerance the error bound plus what the options allow
 * @param resolution the least fault that would have been caught, relative to this entry. A claim of
 *     0 has no size, so there it is relative to its size nearby, or to the largest entry
 * @param leftSlope the slope from below, which differs from the estimate only at a kink
 * @param rightSlope the slope from above
 * @param nearby whether these numbers come from a point nearby, since the entry is wrong only there
 * @param diagnosis what the fault looks like, for a wrong entry
 */
public record Entry(
    int index,
    String name,
    int row,
    int column,
    Verdict verdict,
    double claimed,
    double estimate,
    double errorBound,
    double tolerance,
    double resolution,
    double leftSlope,
    double rightSlope,
    boolean nearby,
    @Nullable Diagnosis diagnosis) {
  /** Returns |claimed − estimate|, which is infinite if the claim is not a number. */
  public double error() {
    return Double.isNaN(claimed) ? Double.POSITIVE_INFINITY : Math.abs(claimed - estimate);
  }

  /** Returns the error in tolerances: above 1 for a wrong entry, and 0 if nothing was measured. */
  public double excess() {
    double excess = error() / tolerance;
    return Double.isNaN(excess) ? 0 : excess;
  }

  /** Returns the numbers and the diagnosis in one line. */
  public String describe() {
    String measured =
        Double.compare(leftSlope, rightSlope) == 0
            ? String.format(Locale.ROOT, "measured %.15g +/- %.1e", estimate, errorBound)
            : String.format(Locale.ROOT, "one-sided slopes %.9g and %.9g", leftSlope, rightSlope);
    return verdict.name().toLowerCase(Locale.ROOT)
        + (nearby ? " at the nearby point" : "")
        + String.format(Locale.ROOT, ": claimed %.15g, ", claimed)
        + (Double.isNaN(estimate) ? "no slope measured" : measured)
        + (diagnosis == null ? "" : "; " + diagnosis.description());
  }
}
