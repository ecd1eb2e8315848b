package org.plumbline.verification.montecarlo;

/**
 * The running mean, deviation and skewness of draws, by the updates of Welford and Terriberry.
 *
 * <p>They are kept in units of the largest distance from the first draw, so that no power overflows
 * however the draws' sizes differ. A library's sums cannot change their unit on the way.
 */
final class Moments {
  private double count;
  private double origin;
  private double unit;
  private double mean;
  private double squares;
  private double cubes;

  void add(double value) {
    origin = count == 0 ? value : origin;
    double change = value - origin;
    if (Math.abs(change) > unit) {
      double shrink = unit / Math.abs(change);
      mean *= shrink;
      squares *= shrink * shrink;
      cubes *= shrink * shrink * shrink;
      unit = Math.abs(change);
    }
    count++;
    double gap = (unit == 0 ? 0 : change / unit) - mean;
    double step = gap / count;
    double square = gap * step * (count - 1);
    mean += step;
    cubes += step * (square * (count - 2) - 3 * squares);
    squares += square;
  }

  double mean() {
    return origin + unit * mean;
  }

  /** Returns the sample's standard deviation, with n - 1 as the divisor. */
  double deviation() {
    return unit * Math.sqrt(squares / (count - 1));
  }

  /** Returns the adjusted Fisher-Pearson coefficient, or 0 if all draws are equal. */
  double skewness() {
    return squares == 0
        ? 0
        : count * Math.sqrt(count - 1) / (count - 2) * cubes / (squares * Math.sqrt(squares));
  }
}
