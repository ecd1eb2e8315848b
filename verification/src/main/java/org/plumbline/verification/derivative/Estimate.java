package org.plumbline.verification.derivative;

/**
 * A slope extrapolated from {@code width} neighbouring levels.
 *
 * @param inner the index of the level with the shortest step
 * @param noise the deviation of the values from a smooth curve at shorter steps
 * @param flat whether every value used equals the one at the point
 */
record Estimate(
    Side side, int inner, int width, double slope, double bound, double noise, boolean flat) {
  /** Returns the estimate of a function that gave nothing to go on. */
  static Estimate none(Side side) {
    return new Estimate(side, 0, 0, Double.NaN, Double.POSITIVE_INFINITY, 0, false);
  }

  Estimate withNoise(double deviation) {
    return exists() ? new Estimate(side, inner, width, slope, bound, deviation, flat) : this;
  }

  boolean exists() {
    return width > 0;
  }

  int outer() {
    return inner - width + 1;
  }
}
