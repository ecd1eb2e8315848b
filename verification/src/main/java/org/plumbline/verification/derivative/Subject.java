package org.plumbline.verification.derivative;

import java.util.Arrays;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.plumbline.core.internal.Require;

/**
 * The user's function and claimed derivative. They only ever see copies, and their calls are
 * counted.
 *
 * <p>Claims form a matrix, stored row by row, with a row for each of the function's values. It has
 * a column for each coordinate or, if a direction is fixed, one column for that direction.
 */
final class Subject {
  private final UnaryOperator<double[]> function;
  private final UnaryOperator<double[]> derivative;
  private final @Nullable Direction fixed;
  private final int columns;
  private final int rows;
  private final double[] firstValues;
  private final double[] firstClaims;
  private long evaluations = 2;

  Subject(
      UnaryOperator<double[]> function,
      UnaryOperator<double[]> derivative,
      double[] point,
      @Nullable Direction fixed) {
    this.function = function;
    this.derivative = derivative;
    this.fixed = fixed;
    Require.atLeast("the point's length", Require.finite("point", point).length, 1);
    firstValues = function.apply(point.clone()).clone();
    rows = Require.atLeast("the number of values", firstValues.length, 1);
    for (double value : firstValues) {
      if (!Double.isFinite(value)) {
        throw new IllegalArgumentException(
            "the function must be finite at the point, but gives " + value);
      }
    }
    columns = fixed == null ? point.length : 1;
    firstClaims =
        Require.length("the derivative", derivative.apply(point.clone()), rows * columns).clone();
  }

  int rows() {
    return rows;
  }

  int columns() {
    return columns;
  }

  long evaluations() {
    return evaluations;
  }

  double[] firstValues() {
    return firstValues;
  }

  double[] firstClaims() {
    return firstClaims;
  }

  /** Returns the direction along which the claims of one column are slopes. */
  Direction direction(int column) {
    return fixed == null ? Direction.axis(column) : fixed;
  }

  /** Returns the function's values, with NaN for any that is not finite. */
  double[] values(double[] point) {
    double[] values = call("the function's result", function, point, rows);
    for (int row = 0; row < rows; row++) {
      values[row] = Double.isFinite(values[row]) ? values[row] : Double.NaN;
    }
    return values;
  }

  double[] claims(double[] point) {
    return call("the derivative", derivative, point, rows * columns);
  }

  /** Returns the slope that {@code claims} give to each value along a direction. */
  double[] along(Direction direction, double[] claims) {
    if (fixed != null) {
      return claims;
    }
    double[] slopes = new double[rows];
    for (int row = 0; row < rows; row++) {
      slopes[row] = dot(direction.block(), claims, row * columns + direction.from());
    }
    return slopes;
  }

  /** Returns a · b[offset...] with Kahan's compensation. Zeros of a hide what b holds there. */
  static double dot(double[] a, double[] b, int offset) {
    if (a.length == 1) {
      return a[0] == 0 ? 0 : a[0] * b[offset];
    }
    return IntStream.range(0, a.length)
        .mapToDouble(k -> a[k] == 0 ? 0 : a[k] * b[offset + k])
        .sum();
  }

  private double[] call(String name, UnaryOperator<double[]> user, double[] point, int length) {
    evaluations++;
    double[] result;
    try {
      result = user.apply(point.clone());
    } catch (IllegalArgumentException | ArithmeticException outsideDomain) {
      result = new double[length];
      Arrays.fill(result, Double.NaN);
    }
    return Require.length(name, result, length).clone();
  }
}
