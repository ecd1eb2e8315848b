package org.plumbline.verification.derivative;

import java.util.Objects;
import java.util.function.IntToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.commons.rng.UniformRandomProvider;
import org.jspecify.annotations.Nullable;

/**
 * The user's function and its claimed derivative, around one point.
 *
 * <p>Claims form a matrix, stored row by row, with a row for each of the function's values. It has
 * a column for each coordinate or, if a direction is fixed, one column for that direction.
 */
final class BasePoint {
  /** A median of this many coordinates is near enough to that of all. */
  private static final int SAMPLED = 1000;

  /** The values and claims at any point, from products if they are not given outright. */
  record Subject(
      UnaryOperator<double[]> values,
      UnaryOperator<double[]> derivative,
      @Nullable Direction fixed,
      @Nullable Products products) {}

  final CheckedFunction function;
  final DerivativeOptions options;
  final Subject subject;
  final int rows;
  final int columns;
  final double[] point;
  final double[] values;
  final double[] claims;

  /** The claims, or for a large matrix whose rows were read, each column's sum of their terms. */
  double[] sums;

  /** The same without signs that cancel. A tolerance is a share of these. */
  double[] sizes;

  private final double typical;

  BasePoint(CheckedFunction function, Subject subject, double[] point, double[] values) {
    this.function = function;
    this.subject = subject;
    this.point = point;
    this.values = values;
    options = function.options;
    claims = subject.derivative().apply(point.clone());
    sums = claims;
    sizes = claims;
    rows = values.length;
    columns = claims.length / rows;
    int stride = 1 + point.length / SAMPLED;
    double[] sampled =
        IntStream.range(0, point.length / stride)
            .mapToDouble(k -> Math.abs(point[k * stride]))
            .filter(x -> x > 0)
            .sorted()
            .toArray();
    typical = sampled.length == 0 ? 1 : sampled[sampled.length / 2];
  }

  /** Returns whether each column belongs to a coordinate, and not to a fixed direction. */
  boolean byAxes() {
    return subject.fixed() == null;
  }

  /** Returns whether there are too many columns to check one by one. */
  boolean isLong() {
    return columns > options.entryLimit;
  }

  double[] valuesAt(double[] x) {
    return subject.values().apply(x);
  }

  double[] claimsAt(double[] x) {
    return subject.derivative().apply(x);
  }

  double[] claimsAt(Direction direction, double t) {
    return claimsAt(direction.move(point, t));
  }

  /** Returns the line along which the claims of one column are slopes. */
  Line line(int column) {
    return new Line(this, Objects.requireNonNullElse(subject.fixed(), Direction.axis(column)));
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
  double[] largestEffects(double[] matrix) {
    double[] largest = new double[rows];
    for (int k = 0; k < claims.length; k++) {
      double effect = Math.abs(matrix[k]) * (byAxes() ? ownScale(k % columns) : 1);
      largest[k / columns] = Math.max(largest[k / columns], Double.isFinite(effect) ? effect : 0);
    }
    return largest;
  }

  /** Returns the slope with which an entry would have a given effect. */
  double slopeFor(double effect, int index) {
    return byAxes() ? effect / scale(index % columns) : effect;
  }
}
