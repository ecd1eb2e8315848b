package org.plumbline.verification.derivative;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/**
 * The function along a line through a point, at levels of steps that shrink by the factor e. An
 * irrational ratio keeps the steps from falling in time with a period or with binary rounding.
 * Calls at these levels are shared by all of the function's values.
 */
final class Line {
  /** The longest step, as a share of a coordinate's size, or of 1 if that is larger. */
  static final double REACH = 0.2971;

  /** The most levels in one descent: 17 powers of ten. */
  static final int DEPTH = 40;

  /** Steps shorter than this many units in the coordinate's last place tell nothing. */
  private static final int SHORTEST_ULPS = 256;

  final BasePoint base;
  final double[] steps;

  /** The level to begin with: if all coordinates move in proportion, one that keeps every sign. */
  final int start;

  private final Direction direction;
  private final Map<Double, double[]> values = new HashMap<>();
  private final Map<Double, double[]> claims = new HashMap<>();

  Line(BasePoint base, Direction direction) {
    this.base = base;
    this.direction = direction;
    double fastest = 0;
    double least = Double.POSITIVE_INFINITY;
    double most = 0;
    for (int k = 0; k < direction.speeds().length; k++) {
      double speed = Math.abs(direction.speeds()[k]);
      if (speed > 0) {
        fastest = Math.max(fastest, speed / Math.max(size(k), 1));
        least = Math.min(least, speed / size(k));
        most = Math.max(most, speed / size(k));
      }
    }
    double longest = fastest == 0 ? REACH : REACH / fastest;
    boolean proportional = most <= 4 * least && most < 1e290 * fastest;
    start = proportional ? (int) Math.round(StrictMath.log(most / fastest)) : 0;
    // The point's size along the line, in units of the longest step.
    double overlap = 0;
    double length = Double.MIN_NORMAL;
    for (int k = 0; k < direction.speeds().length; k++) {
      double share = Math.abs(direction.speeds()[k]) * longest / Math.max(size(k), 1);
      overlap += share * Math.min(size(k), 1);
      length += share * share;
    }
    double grain = Math.max(Math.ulp(1.0) * overlap / length, direction.grain() / longest);
    double last = Math.min(start + DEPTH, -StrictMath.log(SHORTEST_ULPS * grain));
    steps = new double[1 + (int) Math.max(0, last)];
    Arrays.setAll(steps, level -> exact(longest * StrictMath.exp(-level)));
  }

  double[] probe(double t) {
    return base.valuesAt(direction.move(base.point, t));
  }

  double value(double t, int row) {
    return values.computeIfAbsent(t, this::probe)[row];
  }

  /** Returns the claimed slope at a distance from the point. */
  double claim(double t, int row) {
    return claims.computeIfAbsent(t, this::claimedSlopes)[row];
  }

  /** Returns the nearest step that, if possible, moves the point without rounding. */
  double exact(double step) {
    if (direction.grain() > 0) {
      return Math.rint(step / direction.grain()) * direction.grain();
    }
    boolean axis = direction.speeds().length == 1 && direction.speeds()[0] == 1;
    return axis ? (size(0) + step) - size(0) : step;
  }

  private double[] claimedSlopes(double t) {
    double[] there = base.claimsAt(direction, t);
    double[] slopes = new double[base.rows];
    Arrays.setAll(
        slopes, row -> base.byAxes() ? direction.dot(there, row * base.columns) : there[row]);
    return slopes;
  }

  private double size(int k) {
    return Math.abs(base.point[direction.coordinates()[k]]);
  }
}
