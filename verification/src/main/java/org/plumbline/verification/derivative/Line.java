package org.plumbline.verification.derivative;

import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * The function along a line through a site, on a ladder of steps that shrink by the factor e. An
 * irrational ratio keeps the steps from falling in time with a period or with binary rounding.
 * Evaluations on the ladder are shared by all of the function's values.
 */
final class Line {
  /** The longest step, as a share of a coordinate's size, or of 1 if that is larger. */
  static final double REACH = 0.2971;

  /** The most rungs in one descent: 17 powers of ten. */
  static final int DEPTH = 40;

  /** Steps shorter than this many units in the coordinate's last place tell nothing. */
  private static final int SHORTEST_ULPS = 256;

  /** Bounds the evaluations off the ladder, which the function's values cannot share. */
  private static final int MOST_PROBES = 20_000;

  private final Site site;
  private final Direction direction;
  private final double longest;
  private final int start;
  private final int last;
  private final Map<Double, double[]> values = new HashMap<>();
  private final Map<Double, double[]> claims = new HashMap<>();
  private int probes;

  Line(Site site, Direction direction) {
    this.site = site;
    this.direction = direction;
    double[] block = direction.block();
    double fastest = 0;
    for (int k = 0; k < block.length; k++) {
      fastest = Math.max(fastest, Math.abs(block[k]) / Math.max(size(k), 1));
    }
    longest = fastest == 0 ? REACH : REACH / fastest;
    double overlap = 0;
    double length = 0;
    for (int k = 0; k < block.length; k++) {
      double move = Math.abs(block[k]) * longest;
      double share = move / Math.max(size(k), 1);
      overlap += share * size(k) / Math.max(size(k), 1);
      length += share * share;
    }
    // The point's size in units of the longest step.
    double extent = length == 0 ? 0 : overlap / length;
    start = firstRung();
    double finest =
        -StrictMath.log(
            SHORTEST_ULPS * Math.max(Math.ulp(1.0) * extent, direction.grain() / longest));
    last = (int) Math.min(start + DEPTH, finest);
  }

  /** Returns the rung to begin with: if it can, one that leaves every sign alone. */
  int start() {
    return start;
  }

  /** Returns the rung with the shortest step. */
  int last() {
    return last;
  }

  ValueNoise noise(int row) {
    return site.noise().get(row);
  }

  Rung rung(int index, int row) {
    double step = step(index);
    return new Rung(index, step, value(-step, row), site.values()[row], value(step, row));
  }

  /** Returns the claimed slope at a rung, or for both sides the mean of the two. */
  double claim(int index, Side side, int row) {
    if (side == Side.BOTH) {
      return (claim(index, Side.LEFT, row) + claim(index, Side.RIGHT, row)) / 2;
    }
    Subject subject = site.subject();
    return claims
        .computeIfAbsent(
            side.sign() * step(index),
            t -> subject.along(direction, subject.claims(direction.move(site.point(), t))))[row];
  }

  /** Returns one value at any distance from the point. */
  double probe(double t, int row) {
    probes++;
    return site.subject().values(direction.move(site.point(), t))[row];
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
        .computeIfAbsent(t, at -> site.subject().values(direction.move(site.point(), at)))[row];
  }

  /** Finds where coordinates that move in proportion to their size move by about the reach. */
  private int firstRung() {
    double[] block = direction.block();
    DoubleSummaryStatistics shares =
        IntStream.range(0, block.length)
            .filter(k -> block[k] != 0)
            .mapToDouble(k -> Math.abs(block[k]) * longest / size(k))
            .summaryStatistics();
    boolean proportional = shares.getMax() <= 4 * shares.getMin() && shares.getMax() < 1e290;
    return proportional && shares.getMax() > REACH
        ? (int) Math.round(StrictMath.log(shares.getMax() / REACH))
        : 0;
  }

  private double size(int k) {
    return Math.abs(site.point()[direction.from() + k]);
  }
}
