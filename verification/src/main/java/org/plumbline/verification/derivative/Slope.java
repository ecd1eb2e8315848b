package org.plumbline.verification.derivative;

/**
 * What the values say of a derivative: it lies within {@code bound} of the range from {@code left}
 * to {@code right}, which differ only at a kink.
 *
 * @param inner the level with the shortest step, of the {@code width} that were extrapolated
 * @param noise the deviation of the values from a smooth curve at shorter steps
 * @param flat whether every value used equals the one at the point
 */
record Slope(
    double left,
    double right,
    double bound,
    Side side,
    int inner,
    int width,
    double noise,
    boolean flat) {
  static final Slope UNKNOWN =
      new Slope(Double.NaN, Double.NaN, Double.POSITIVE_INFINITY, Side.BOTH, 0, 0, 0, false);

  /** Returns the best reading of the central and the two one-sided slopes. */
  static Slope of(Slope central, Slope below, Slope above) {
    if (!below.exists() || !above.exists()) {
      return below.exists() ? below : above;
    }
    Slope worse = below.bound > above.bound ? below : above;
    double gap = Math.abs(above.right - below.left);
    // A true kink widens the central bound to cover both slopes.
    if (central.bound <= gap / 2 + worse.bound) {
      return central;
    }
    double middle = (below.left + above.right) / 2;
    return gap > 2 * (below.bound + above.bound)
        ? worse.spanning(below.left, above.right, worse.bound)
        : worse.spanning(middle, middle, gap / 2 + worse.bound);
  }

  Slope spanning(double from, double to, double within) {
    return new Slope(from, to, within, side, inner, width, noise, flat);
  }

  Slope tighter(Slope other) {
    return other.bound <= bound ? other : this;
  }

  boolean exists() {
    return width > 0;
  }

  boolean isKink() {
    return exists() && left != right;
  }

  double middle() {
    return left / 2 + right / 2;
  }

  double steepest() {
    return Math.max(Math.abs(left), Math.abs(right));
  }
}
