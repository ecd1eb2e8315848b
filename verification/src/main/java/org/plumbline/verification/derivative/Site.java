package org.plumbline.verification.derivative;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.apache.commons.rng.UniformRandomProvider;
import org.plumbline.core.Seeds;

/**
 * A point, with the function's values and the claims there.
 *
 * @param rounding for each claim, how far its own rounding may have moved it
 * @param noise for each value, its noise
 */
record Site(
    Subject subject,
    double[] point,
    double[] values,
    double[] claims,
    double[] rounding,
    List<ValueNoise> noise) {
  /** Far enough to shuffle a double's rounding errors, too near to bend or to shuffle a float's. */
  private static final double JITTER = 0x1p-36;

  private static final int JITTER_PAIRS = 4;

  /** Allowed in every claim: library functions and printed constants are no better than this. */
  static final double LEAST_ROUNDING = 1e-12;

  /** Moves to a nearby point, as shares of a coordinate's reach. Negative is towards zero. */
  private static final double[] MOVES = {0.1, -0.1, 1e-4, -1e-4};

  static Site first(Subject subject, double[] point, long seed) {
    return of(subject, point.clone(), subject.firstValues(), subject.firstClaims(), seed);
  }

  /** Returns, for each coordinate, the longest step that a check takes. */
  double[] reaches() {
    return Arrays.stream(point).map(x -> Line.REACH * Math.max(Math.abs(x), 1)).toArray();
  }

  /** Returns a random point in the domain, well within each coordinate's reach, if one is found. */
  Optional<Site> nearby(long seed, double[] reaches) {
    UniformRandomProvider random = Seeds.stream(seed, 1);
    for (double move : MOVES) {
      double[] moved = point.clone();
      for (int k = 0; k < moved.length; k++) {
        double size = Math.abs(point[k]);
        double reach = move > 0 || size == 0 ? reaches[k] : Math.min(size, reaches[k]);
        moved[k] += (point[k] < 0 ? -move : move) * reach * random.nextDouble(0.3, 1);
      }
      double[] there = subject.values(moved);
      if (Arrays.stream(there).allMatch(Double::isFinite)) {
        return Optional.of(of(subject, moved, there, subject.claims(moved), seed));
      }
    }
    return Optional.empty();
  }

  /** Measures the claims' rounding by second differences over moves too small to bend them. */
  private static Site of(
      Subject subject, double[] point, double[] values, double[] claims, long seed) {
    UniformRandomProvider random = Seeds.stream(seed, 0);
    double[] rounding = new double[claims.length];
    for (int pair = 0; pair < JITTER_PAIRS; pair++) {
      double[] jitter = new double[point.length];
      Arrays.setAll(jitter, k -> point[k] * random.nextDouble(-JITTER, JITTER));
      Direction direction = new Direction(0, jitter);
      double[] ahead = subject.claims(direction.move(point, 1));
      double[] behind = subject.claims(direction.move(point, -1));
      for (int k = 0; k < claims.length; k++) {
        double bend = Math.abs((ahead[k] - claims[k]) + (behind[k] - claims[k]));
        if (Double.isFinite(bend)) {
          rounding[k] = Math.max(rounding[k], 2 * bend);
        }
      }
    }
    for (int k = 0; k < claims.length; k++) {
      rounding[k] += Double.isFinite(claims[k]) ? LEAST_ROUNDING * Math.abs(claims[k]) : 0;
    }
    List<ValueNoise> unmeasured = Collections.nCopies(values.length, ValueNoise.UNMEASURED);
    Site bare = new Site(subject, point, values, claims, rounding, unmeasured);
    return new Site(subject, point, values, claims, rounding, ValueNoise.survey(bare, seed));
  }
}
