package org.plumbline.verification.derivative;

import java.util.Arrays;
import java.util.BitSet;

/**
 * One of the function's values at the levels of a line, and its difference quotients. A level that
 * was not sampled holds NaN, like one outside the domain, and so drops out of every formula.
 */
final class Differences {
  /** Bounds allow each value to be this many measured deviations off, all in the worst sense. */
  private static final double SAFETY = 6;

  final Line line;
  final int row;
  final double centre;
  final BitSet sampled = new BitSet();
  private final double[] left;
  private final double[] right;

  Differences(Line line, int row) {
    this.line = line;
    this.row = row;
    centre = line.base.values[row];
    left = new double[line.steps.length];
    Arrays.fill(left, Double.NaN);
    right = left.clone();
  }

  void sample(int level) {
    left[level] = line.value(-line.steps[level], row);
    right[level] = line.value(line.steps[level], row);
    sampled.set(level);
  }

  /** Returns f(±h) − f(0), or for both sides the mean of the two. */
  double change(int level, Side side) {
    return side == Side.BOTH
        ? (change(level, Side.LEFT) + change(level, Side.RIGHT)) / 2
        : (side == Side.LEFT ? left : right)[level] - centre;
  }

  /** Returns the numerator of the difference quotient, whose denominator is the step. */
  private double rise(int level, Side side) {
    return side == Side.BOTH ? (right[level] - left[level]) / 2 : side.sign * change(level, side);
  }

  /** Returns the size of the largest value that the quotient uses. */
  double magnitude(int level, Side side) {
    double below = Math.abs(side == Side.RIGHT ? centre : left[level]);
    double above = Math.abs(side == Side.LEFT ? centre : right[level]);
    return Math.max(Math.max(below, above), Math.abs(centre));
  }

  /** Returns the size of the largest value seen. */
  double magnitude() {
    return sampled.stream()
        .mapToDouble(level -> magnitude(level, Double.isNaN(left[level]) ? Side.RIGHT : Side.BOTH))
        .reduce(Math.abs(centre), (largest, size) -> size > largest ? size : largest);
  }

  /** Returns the most that rounding the values to doubles can have changed one of them. */
  double rounding(int level, Side side) {
    return Math.ulp(magnitude(level, side)) / 2;
  }

  boolean isFlat(int level, Side side) {
    return rise(level, side) == 0 && change(level, side) == 0;
  }

  boolean isFlat() {
    return sampled.stream().allMatch(level -> isFlat(level, Side.BOTH));
  }

  /** Returns how far from a smooth curve the values are on {@code width} levels up to the inner. */
  double residual(Side side, int inner, int width) {
    if (inner < width - 1) {
      return Double.NaN;
    }
    double rise = 0;
    double bend = 0;
    for (int k = 0; k < width; k++) {
      double ratio = line.steps[inner] / line.steps[inner - k];
      rise += side.stencil.residuals[width][k] * rise(inner - k, side) * ratio;
      bend += Stencil.EVEN.residuals[width][k] * change(inner - k, side) * ratio * ratio;
    }
    return Math.max(Math.abs(rise), side == Side.BOTH ? Math.abs(bend) : 0);
  }

  /**
   * Returns the limit of the quotients on those levels.
   *
   * @param error the deviation that the bound allows in each value
   * @param noise the part of it that is noise
   */
  Slope extrapolate(Side side, int inner, int width, double error, double noise) {
    double slope = 0;
    double bound = 0;
    boolean flat = true;
    for (int k = 0; k < width; k++) {
      double weight = side.stencil.limits[width][k];
      double step = line.steps[inner - k];
      slope += weight * (rise(inner - k, side) / step);
      bound += Math.abs(weight) * (Math.max(error, rounding(inner - k, side)) / step);
      flat &= isFlat(inner - k, side);
    }
    bound *= side == Side.BOTH ? SAFETY : 2 * SAFETY;
    return Double.isFinite(slope + bound)
        ? new Slope(slope, slope, bound, side, inner, width, noise, flat)
        : Slope.UNKNOWN;
  }
}
