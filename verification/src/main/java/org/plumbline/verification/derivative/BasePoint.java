package org.plumbline.verification.derivative;

import java.util.Arrays;
import java.util.stream.IntStream;

/** A point, with the function's values and the claims there, and the scale of each coordinate. */
final class BasePoint {
  /** A median of this many coordinates is near enough to that of all. */
  private static final int SAMPLED = 1000;

  final CheckedFunction function;
  final double[] point;
  final double[] values;
  final double[] claims;
  private final double typical;

  BasePoint(CheckedFunction function, double[] point, double[] values, double[] claims) {
    this.function = function;
    this.point = point;
    this.values = values;
    this.claims = claims;
    int stride = 1 + point.length / SAMPLED;
    double[] sizes =
        IntStream.range(0, point.length / stride)
            .mapToDouble(k -> Math.abs(point[k * stride]))
            .filter(x -> x > 0)
            .sorted()
            .toArray();
    typical = sizes.length == 0 ? 1 : sizes[sizes.length / 2];
  }

  int[] coordinates() {
    return IntStream.range(0, point.length).toArray();
  }

  /** Returns a coordinate's size, or a typical one's if it is 0. */
  double ownScale(int k) {
    return point[k] == 0 ? typical : Math.abs(point[k]);
  }

  /** Returns a coordinate's size, or a typical one's if that is larger. */
  double scale(int k) {
    return Math.max(Math.abs(point[k]), typical);
  }

  /**
   * Returns, for each row, the largest change in its value that one of the claims stands for. This
   * makes claims about inputs of different units comparable.
   */
  double[] largestEffects(double[] matrix) {
    double[] largest = new double[function.rows()];
    Arrays.setAll(largest, row -> largestEffect(matrix, row));
    return largest;
  }

  /** Returns the slope with which an entry would have a given effect. */
  double slopeFor(double effect, int index) {
    return function.fixed() == null ? effect / scale(index % function.columns()) : effect;
  }

  private double largestEffect(double[] matrix, int row) {
    double largest = 0;
    for (int k = 0; k < function.columns(); k++) {
      double scale = function.fixed() == null ? ownScale(k) : 1;
      double effect = Math.abs(matrix[row * function.columns() + k]) * scale;
      largest = effect > largest && Double.isFinite(effect) ? effect : largest;
    }
    return largest;
  }
}
