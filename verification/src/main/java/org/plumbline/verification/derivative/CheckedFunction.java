package org.plumbline.verification.derivative;

import java.util.Arrays;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.plumbline.core.internal.Require;

/**
 * The user's function and its claimed derivative.
 *
 * <p>Claims form a matrix, stored row by row, with a row for each of the function's values. It has
 * a column for each coordinate or, if a direction is fixed, one column for that direction. Each
 * method hands its argument to the user's code, which may keep or alter it.
 */
record CheckedFunction(
    CallCounter counter,
    UnaryOperator<double[]> function,
    UnaryOperator<double[]> derivative,
    int rows,
    int columns,
    @Nullable Direction fixed) {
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
    Arrays.setAll(slopes, row -> direction.dot(claims, row * columns));
    return slopes;
  }

  private static double[] call(
      String name, UnaryOperator<double[]> user, double[] point, int length) {
    double[] result;
    try {
      result = user.apply(point);
    } catch (IllegalArgumentException | ArithmeticException outsideDomain) {
      result = new double[length];
      Arrays.fill(result, Double.NaN);
    }
    return Require.length(name, result, length);
  }
}
