package org.plumbline.verification.derivative;

/**
 * What the values say of a derivative: it lies within {@code bound} of the range from {@code left}
 * to {@code right}, which differ only at a kink.
 *
 * @param source the least certain estimate that was used
 * @param rival an estimate at longer steps that shorter steps overruled, or none
 */
record Slope(double left, double right, double bound, Estimate source, Estimate rival) {
  static final Slope UNKNOWN =
      of(new Tableau.Choice(Estimate.none(Side.BOTH), Estimate.none(Side.BOTH)));

  static Slope of(Estimate estimate, double bound) {
    return new Slope(estimate.slope(), estimate.slope(), bound, estimate, Estimate.none(Side.BOTH));
  }

  static Slope of(Tableau.Choice choice) {
    Estimate best = choice.best();
    return new Slope(best.slope(), best.slope(), best.bound(), best, choice.rival());
  }

  /** Returns the best reading of the central and the two one-sided estimates. */
  static Slope of(Tableau.Choice central, Tableau.Choice fromLeft, Tableau.Choice fromRight) {
    Estimate left = fromLeft.best();
    Estimate right = fromRight.best();
    if (!left.exists() || !right.exists()) {
      return of(left.exists() ? fromLeft : fromRight);
    }
    Tableau.Choice worse = left.bound() > right.bound() ? fromLeft : fromRight;
    Estimate rival = fromLeft.rival().exists() ? fromLeft.rival() : fromRight.rival();
    double gap = Math.abs(right.slope() - left.slope());
    // A true kink widens the central bound to cover both slopes.
    if (central.best().bound() <= gap / 2 + worse.best().bound()) {
      return of(central);
    }
    if (gap > 2 * (left.bound() + right.bound())) {
      return new Slope(left.slope(), right.slope(), worse.best().bound(), worse.best(), rival);
    }
    double middle = (left.slope() + right.slope()) / 2;
    return new Slope(middle, middle, gap / 2 + worse.best().bound(), worse.best(), rival);
  }

  boolean isKink() {
    return source.exists() && left != right;
  }

  double middle() {
    return left / 2 + right / 2;
  }

  /** Returns how far from the middle a right claim can be. */
  double radius() {
    return source.exists() ? Math.abs(right - left) / 2 + bound : bound;
  }
}
