package org.plumbline.verification.derivative;

/**
 * One claim beside the slope measured for it.
 *
 * @param rounding how far the claim's own rounding may have moved it
 * @param allowance what the user's tolerances add
 * @param doubtful whether the function has a second reading, so that no verdict is safe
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

  /** Ripples under this share of the values may as well be noise as part of the function. */
  private static final double RIPPLE = 1e-6;

  /** Below this relative gap, a claim that varies unevenly is rounded and not finely detailed. */
  private static final double DETAIL = 1e-4;

  /** Returns this after a second look at every level, if it denies the claim. */
  Agreement confirmed(SlopeSearch search) {
    Agreement agreement = atEveryLevel(search);
    return agreement.isWrong() || agreement.isIrregular() || agreement.resolves(agreement.size())
        ? agreement
        : search.fromLongSteps().map(coarse -> with(coarse, false)).orElse(agreement);
  }

  private Agreement atEveryLevel(SlopeSearch search) {
    Agreement agreement = isDenied() ? with(search.thorough(), false) : this;
    double gap = agreement.gap();
    if (agreement.isDenied() && !agreement.slope.isKink() && gap > DETAIL * Math.abs(claim)) {
      Slope closer = search.withinFeature(agreement.slope, claim, gap / 4);
      agreement = closer.source().exists() ? with(closer, false) : agreement.undecided();
    }
    boolean excused =
        agreement.isDenied()
            && (agreement.fitsRival(search.magnitude())
                || agreement.isUnresolved(search.magnitude())
                || search.mayHide(agreement.slope, claim));
    return excused || search.stairsUnknown() ? agreement.undecided() : agreement;
  }

  /** Returns whether no single slope was found, as at a kink or outside the domain. */
  boolean isIrregular() {
    return slope.isKink() || !slope.source().exists();
  }

  /**
   * Returns the most by which the claim can be wrong. The error bound counts twice, since it is an
   * estimate itself.
   */
  double largestError() {
    double error = gap() + 2 * errorBound();
    return doubtful || isIrregular() || Double.isNaN(error) ? Double.POSITIVE_INFINITY : error;
  }

  /** Returns the size against which a fault in this claim is measured. */
  double size() {
    double measured = slope.source().exists() ? Math.abs(slope.middle()) : 0;
    return Double.isFinite(claim) ? Math.max(Math.abs(claim), measured) : measured;
  }

  boolean isWrong() {
    return !doubtful && isDenied();
  }

  /** Returns whether the measurement is fine enough to confirm a claim of the given size. */
  boolean resolves(double size) {
    return !doubtful && !slope.isKink() && MARGIN * errorBound() <= COARSEST * size;
  }

  /** Returns the least fault that would have been caught, relative to a size. */
  double resolution(double size) {
    double bound = shownBound() / size;
    double caught = Math.max(MARGIN * bound, Math.min(SECOND_LOOK * bound, COARSEST));
    double resolution = caught + MARGIN * allowance / size;
    return doubtful ? Math.max(1, resolution) : resolution;
  }

  /** Returns the error bound, which covers the claim if no verdict is safe. */
  double shownBound() {
    return doubtful && gap() > errorBound() ? gap() + errorBound() : errorBound();
  }

  Agreement undecided() {
    return with(slope, true);
  }

  double gap() {
    return Math.abs(claim - slope.middle());
  }

  double errorBound() {
    // At a kink the claim jumps as the point is jittered, and that is not rounding.
    double steepest = Math.max(Math.abs(slope.left()), Math.abs(slope.right()));
    return slope.radius() + (slope.isKink() ? Math.min(rounding, RIPPLE * steepest) : rounding);
  }

  private boolean isDenied() {
    if (Double.isInfinite(claim) && !(slope.bound() <= Math.abs(slope.middle()) * COARSEST)) {
      // A slope that does not settle may well be infinite.
      return slope.source().flat() || slope.isKink();
    }
    return slope.source().exists() && !(gap() <= errorBound() + allowance);
  }

  /** Returns whether the function has detail finer than every step, which any slope may fit. */
  private boolean isUnresolved(double magnitude) {
    return Double.isFinite(claim) && slope.source().noise() > COARSEST * magnitude;
  }

  private boolean fitsRival(double magnitude) {
    Estimate rival = slope.rival();
    return rival.exists()
        && rival.noise() <= RIPPLE * magnitude
        && Math.abs(claim - rival.slope()) <= rival.bound() + rounding + allowance;
  }

  Agreement with(Slope newSlope, boolean isDoubtful) {
    return new Agreement(claim, newSlope, rounding, allowance, isDoubtful);
  }
}
