package org.plumbline.verification.derivative;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The function along a line through a point, at levels of steps that shrink by the factor e. An
 * irrational ratio keeps the steps from falling in time with a period or with binary rounding.
 * Evaluations at these levels are shared by all of the function's values.
 */
final class LineSamples {
  /** The longest step, as a share of a coordinate's size, or of 1 if that is larger. */
  static final double REACH = 0.2971;

  /** The most levels in one descent: 17 powers of ten. */
  static final int DEPTH = 40;

  /** Steps shorter than this many units in the coordinate's last place tell nothing. */
  private static final int SHORTEST_ULPS = 256;

  /** Bounds the evaluations between the levels, which the function's values cannot share. */
  private static final int MOST_PROBES = 20_000;

  /** Noise moves a value by less than this many deviations. */
  private static final double DEVIATIONS = 16;

  /** A stair under this share of the value is rounding. */
  private static final double SMALL_STAIR = 1e-5;

  private final BasePoint base;
  private final Direction direction;
  private final ValueNoise[] noise;
  private final double longest;
  private final int start;
  private final int last;
  private final Map<Double, double[]> values = new HashMap<>();
  private final Map<Double, double[]> claims = new HashMap<>();
  private int probes;

  LineSamples(BasePoint base, Direction direction, ValueNoise[] noise) {
    this.noise = noise;
    this.base = base;
    this.direction = direction;
    double[] speeds = direction.speeds();
    double fastest = 0;
    for (int k = 0; k < speeds.length; k++) {
      fastest = Math.max(fastest, Math.abs(speeds[k]) / Math.max(size(k), 1));
    }
    longest = fastest == 0 ? REACH : REACH / fastest;
    double overlap = 0;
    double length = 0;
    for (int k = 0; k < speeds.length; k++) {
      double move = Math.abs(speeds[k]) * longest;
      double share = move / Math.max(size(k), 1);
      overlap += share * size(k) / Math.max(size(k), 1);
      length += share * share;
    }
    // The point's size in units of the longest step.
    double extent = length == 0 ? 0 : overlap / length;
    start = firstLevel();
    double finest =
        -StrictMath.log(
            SHORTEST_ULPS * Math.max(Math.ulp(1.0) * extent, direction.grain() / longest));
    last = (int) Math.min(start + DEPTH, finest);
  }

  /** Returns the level to begin with: if it can, one that leaves every sign alone. */
  int start() {
    return start;
  }

  /** Returns the level with the shortest step. */
  int last() {
    return last;
  }

  ValueNoise noise(int row) {
    return noise[row];
  }

  StepLevel level(int index, int row) {
    double step = step(index);
    return new StepLevel(index, step, value(-step, row), base.values[row], value(step, row));
  }

  /** Returns the claimed slope at a level, or for both sides the mean of the two. */
  double claim(int index, Side side, int row) {
    if (side == Side.BOTH) {
      return (claim(index, Side.LEFT, row) + claim(index, Side.RIGHT, row)) / 2;
    }
    CheckedFunction function = base.function;
    return claims
        .computeIfAbsent(
            side.sign() * step(index),
            t -> function.along(direction, function.claims(direction.move(base.point, t))))[row];
  }

  /**
   * Returns whether a value has moved at the longest step although its claim there is 0. A large
   * stair, as of a floor, does not count: the value stands still on it.
   *
   * @param flat whether the value stands still at short steps, so that no move is noise
   */
  boolean changesUnclaimed(int row, boolean flat) {
    double centre = base.values[row];
    double least = flat ? 0 : DEVIATIONS * Math.max(noise[row].deviation(), Math.ulp(centre));
    for (Side side : List.of(Side.LEFT, Side.RIGHT)) {
      double t = side.sign() * step(0);
      double change = Math.abs(value(t, row) - centre);
      if (change > least
          && claim(0, side, row) == 0
          && (change < SMALL_STAIR * Math.abs(centre) || movesUnclaimed(0.9 * t, t, row))) {
        return true;
      }
    }
    return false;
  }

  /** A claim may be 0 at the far end only, as when a sort has just changed its order. */
  private boolean movesUnclaimed(double from, double to, int row) {
    double end = value(to, row);
    if (!(Math.abs(end - value(from, row)) > Math.ulp(end))) {
      return false;
    }
    double[] there = base.function.claims(direction.move(base.point, from));
    return base.function.along(direction, there)[row] == 0;
  }

  /** Returns one value at any distance from the point. */
  double probe(double t, int row) {
    probes++;
    return base.function.values(direction.move(base.point, t))[row];
  }

  boolean mayProbe() {
    return probes < MOST_PROBES;
  }

  /** Returns the nearest step that, if possible, moves the point without rounding. */
  double exact(double step) {
    if (direction.grain() > 0) {
      return Math.rint(step / direction.grain()) * direction.grain();
    }
    return direction.isAxis() ? (size(0) + step) - size(0) : step;
  }

  double step(int index) {
    return exact(longest * StrictMath.exp(-index));
  }

  private double value(double t, int row) {
    return values
        .computeIfAbsent(t, at -> base.function.values(direction.move(base.point, at)))[row];
  }

  /** Finds where coordinates that move in proportion to their size move by about the reach. */
  private int firstLevel() {
    double[] speeds = direction.speeds();
    double least = Double.POSITIVE_INFINITY;
    double most = 0;
    for (int k = 0; k < speeds.length; k++) {
      if (speeds[k] != 0) {
        double share = Math.abs(speeds[k]) * longest / size(k);
        least = Math.min(least, share);
        most = Math.max(most, share);
      }
    }
    boolean proportional = most <= 4 * least && most < 1e290;
    return proportional && most > REACH ? (int) Math.round(StrictMath.log(most / REACH)) : 0;
  }

  private double size(int k) {
    return Math.abs(base.point[direction.coordinates()[k]]);
  }
}
