package org.plumbline.verification.derivative;

/**
 * One claim beside the slope measured for it.
 *
 * @param rounding how far the claim's own rounding may have moved it
 * @param allowance what the user's tolerances add
 * @param doubtful whether the values have a second reading, so that no verdict is safe
 */
record Agreement(double claim, Slope slope, double rounding, double allowance, boolean doubtful) {
  /** A claim is confirmed only if a fault of this share of it would have shown. */
  static final double COARSEST = 1e-2;

  /**
   * The resolution in tolerances. A fault can hide behind the tolerance plus the estimate's error,
   * which makes two; the third covers the wider bound of the second look that a fault provokes.
   */
  static final double MARGIN = 3;

  /** The second look may have a bound several times wider than a short search that agrees. */
  private static final double SECOND_LOOK = 12;

  /** At a kink a claim jumps as the point is jittered. Only this share of it counts as rounding. */
  private static final double KINK_ROUNDING = 1e-6;

  Agreement with(Slope measured) {
    return new Agreement(claim, measured, rounding, allowance, false);
  }

  Agreement undecided() {
    return new Agreement(claim, slope, rounding, allowance, true);
  }

  double gap() {
    return Math.abs(claim - slope.middle());
  }

  /** Returns how far from the middle of the slope a right claim can be. */
  double errorBound() {
    double halfSpan = Math.abs(slope.right() - slope.left()) / 2;
    return slope.isKink()
        ? halfSpan + slope.bound() + Math.min(rounding, KINK_ROUNDING * slope.steepest())
        : slope.bound() + rounding;
  }

  /** Returns the error bound, which covers the claim if no verdict is safe. */
  double shownBound() {
    return doubtful && gap() > errorBound() ? gap() + errorBound() : errorBound();
  }

  /** Returns the most by which the claim can be wrong. The bound, an estimate, counts twice. */
  double largestError() {
    double error = gap() + 2 * errorBound();
    return doubtful || isIrregular() || Double.isNaN(error) ? Double.POSITIVE_INFINITY : error;
  }

  /** Returns the size against which a fault in this claim is measured. */
  double size() {
    double measured = slope.exists() ? Math.abs(slope.middle()) : 0;
    return Double.isFinite(claim) ? Math.max(Math.abs(claim), measured) : measured;
  }

  /** Returns the least fault that would have been caught, relative to a size. */
  double resolution(double size) {
    double bound = shownBound() / size;
    double caught = Math.max(2 * bound, Math.min(SECOND_LOOK * bound, COARSEST));
    return Math.max(doubtful ? 1 : 0, caught + MARGIN * allowance / size);
  }

  /** Returns whether no single slope was found, as at a kink or outside the domain. */
  boolean isIrregular() {
    return slope.isKink() || !slope.exists();
  }

  boolean isWrong() {
    // A slope that does not settle may well be infinite.
    boolean unsettled = !(slope.bound() <= Math.abs(slope.middle()) * COARSEST);
    if (doubtful || (Double.isInfinite(claim) && unsettled && !slope.flat() && !slope.isKink())) {
      return false;
    }
    return slope.exists() && !fits(claim);
  }

  /** Returns whether a number would be a right claim. */
  boolean fits(double number) {
    return Math.abs(number - slope.middle()) <= errorBound() + allowance;
  }
}
