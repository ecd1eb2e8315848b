package org.plumbline.verification.derivative;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.commons.rng.UniformRandomProvider;
import org.jspecify.annotations.Nullable;
import org.plumbline.core.internal.Require;

/**
 * The user's function and its claimed derivative, around one point.
 *
 * <p>Claims form a matrix, stored row by row, with a row for each of the function's values. It has
 * a column for each coordinate or, if a direction is fixed, one column for that direction.
 */
final class BasePoint {
  /** A median of this many coordinates is near enough to that of all. */
  private static final int SAMPLED = 1000;

  /** The user's code, counted. It may keep or alter the arrays that it is given. */
  record Code(
      DerivativeOptions options,
      CallCounter counter,
      UnaryOperator<double[]> values,
      UnaryOperator<double[]> claims,
      @Nullable Direction fixed) {
    /** Starts at the user's own point, where nothing that their code throws is caught. */
    BasePoint at(double[] point, double[] valuesThere) {
      return new BasePoint(this, point.clone(), valuesThere, claims.apply(point.clone()));
    }
  }

  final DerivativeOptions options;
  final CallCounter counter;
  final @Nullable Direction fixed;
  final int rows;
  final int columns;
  final double[] point;
  final double[] values;
  final double[] claims;
  private final Code code;
  private final double typical;

  private BasePoint(Code code, double[] point, double[] values, double[] claims) {
    this.code = code;
    this.point = point;
    this.values = values;
    options = code.options();
    fixed = code.fixed();
    counter = code.counter();
    rows = values.length;
    columns = fixed == null ? point.length : 1;
    this.claims = Require.length("the derivative", claims, rows * columns);
    int stride = 1 + point.length / SAMPLED;
    double[] sizes =
        IntStream.range(0, point.length / stride)
            .mapToDouble(k -> Math.abs(point[k * stride]))
            .filter(x -> x > 0)
            .sorted()
            .toArray();
    typical = sizes.length == 0 ? 1 : sizes[sizes.length / 2];
  }

  BasePoint movedTo(double[] other, double[] valuesThere) {
    return new BasePoint(code, other, valuesThere, claimsAt(other.clone()));
  }

  /** Returns the function's values, with NaN for any that is not finite. */
  double[] valuesAt(double[] x) {
    double[] there = call("the function's result", code.values(), x, rows);
    Arrays.setAll(there, row -> Double.isFinite(there[row]) ? there[row] : Double.NaN);
    return there;
  }

  double[] claimsAt(double[] x) {
    return call("the derivative", code.claims(), x, rows * columns);
  }

  double[] claimsAt(Direction direction, double t) {
    return claimsAt(direction.move(point, t));
  }

  /** Returns each value's claimed slope along a direction, at a distance along it. */
  double[] slopesAt(Direction direction, double t) {
    double[] there = claimsAt(direction, t);
    return fixed != null
        ? there
        : IntStream.range(0, rows)
            .mapToDouble(row -> direction.dot(there, row * columns))
            .toArray();
  }

  /** Returns the line along which the claims of one column are slopes. */
  Line line(int column) {
    return new Line(this, fixed == null ? Direction.axis(column) : fixed);
  }

  Direction randomDirection(IntToDoubleFunction size, UniformRandomProvider random) {
    return Direction.random(IntStream.range(0, point.length).toArray(), size, random);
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
  double[] largestEffects(IntToDoubleFunction claim) {
    double[] largest = new double[rows];
    for (int k = 0; k < claims.length; k++) {
      double effect =
          Math.abs(claim.applyAsDouble(k)) * (fixed == null ? ownScale(k % columns) : 1);
      largest[k / columns] = Math.max(largest[k / columns], Double.isFinite(effect) ? effect : 0);
    }
    return largest;
  }

  /** Returns the slope with which an entry would have a given effect. */
  double slopeFor(double effect, int index) {
    return fixed == null ? effect / scale(index % columns) : effect;
  }

  /** Calls the user's code away from their point, where it may refuse an argument. */
  static double[] call(String name, UnaryOperator<double[]> user, double[] x, int length) {
    double[] result;
    try {
      result = user.apply(x);
    } catch (IllegalArgumentException | ArithmeticException outsideDomain) {
      result = new double[length];
      Arrays.fill(result, Double.NaN);
    }
    return Require.length(name, result, length);
  }
}
