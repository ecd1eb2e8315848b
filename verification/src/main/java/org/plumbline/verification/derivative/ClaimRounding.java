package org.plumbline.verification.derivative;

import java.util.Arrays;
import java.util.BitSet;
import org.apache.commons.rng.UniformRandomProvider;

/**
 * How far its own rounding may have moved each claim. It is measured by second differences over
 * moves too small to bend the claims, and is capped at what their type explains, so that a claim
 * cannot excuse itself by being noisy.
 */
final class ClaimRounding {
  /** The roundings of the inputs that a claim may pass on, and that constant dust may amount to. */
  static final double PASSED_ON = 32;

  /** Allowed in every claim: library functions and printed constants are no better than this. */
  private static final double LEAST = 1e-12;

  /** The roundings of a float32 that are allowed in every claim. */
  private static final double LEAST_ROUNDINGS = 8;

  /** The roundings of a row's largest entry that sums may leave in any other. */
  private static final double SUMMED = 1024;

  /** Under this share of the largest entry, a claim is too small even for dust times dust. */
  private static final double FINEST_DUST = 1e-40;

  /** Dust grows by less than this as the point shrinks, and the tail of an exponential by more. */
  private static final double GROWTH = 1000;

  private static final int PAIRS = 4;

  /** The claims that are nothing but rounding, and so stand for 0. */
  final BitSet dust = new BitSet();

  /** The claims that scatter by more than their type explains. */
  final BitSet unstable = new BitSet();

  private final double[] rounding;

  ClaimRounding(int claims) {
    rounding = new double[claims];
  }

  void measure(BasePoint base) {
    UniformRandomProvider random = base.options.random(0);
    double[] claims = base.claims;
    double epsilon = base.function.epsilon();
    double jitter = StrictMath.pow(epsilon, 2 / 3.0);
    double[] change = new double[claims.length];
    for (int pair = 0; pair < PAIRS; pair++) {
      Direction direction = base.randomDirection(k -> base.point[k], random);
      double[] ahead = base.claimsAt(direction, jitter);
      double[] behind = base.claimsAt(direction, -jitter);
      for (int k = 0; k < claims.length; k++) {
        double bend = Math.abs((ahead[k] - claims[k]) + (behind[k] - claims[k]));
        if (Double.isFinite(bend)) {
          rounding[k] = Math.max(rounding[k], 2 * bend);
          change[k] = Math.max(change[k], Math.abs(ahead[k] - behind[k]) / 2);
        }
      }
    }
    double[] largest = base.largestEffects(claims);
    BitSet constantDust = new BitSet();
    for (int k = 0; k < claims.length; k++) {
      double size = Double.isFinite(claims[k]) ? Math.abs(claims[k]) : 0;
      double neighbours = base.slopeFor(largest[k / base.columns], k);
      double cap = explained(size, neighbours, epsilon) + PASSED_ON * epsilon * change[k] / jitter;
      boolean constant = rounding[k] == 0 && change[k] == 0;
      unstable.set(k, rounding[k] > cap);
      rounding[k] = Math.min(rounding[k], cap);
      double level = constant ? PASSED_ON * Math.ulp(1.0) * neighbours : 2 * rounding[k];
      boolean rounded = size == 0 ? !constant : size > FINEST_DUST * neighbours;
      if (Math.abs(claims[k]) <= level && rounded) {
        (constant ? constantDust : dust).set(k);
        rounding[k] = Math.max(rounding[k], size);
      }
      rounding[k] += Math.max(LEAST, LEAST_ROUNDINGS * epsilon) * size;
    }
    int[] scattered =
        dust.stream().filter(k -> claims[k] != 0 && change[k] <= rounding[k]).toArray();
    if (scattered.length > 0) {
      double[] far = base.claimsAt(Direction.dense(base.point), -Line.REACH);
      Arrays.stream(scattered)
          .filter(k -> Math.abs(far[k]) > GROWTH * rounding[k])
          .forEach(dust::clear);
    }
    if (!constantDust.isEmpty()) {
      // Code that casts its inputs to float32 does not feel a jitter made for float64. A claim
      // that follows a longer move smoothly is a small slope, and no dust.
      Direction direction = base.randomDirection(k -> base.point[k], random);
      double longer = StrictMath.pow(Math.ulp(1f), 2 / 3.0);
      double[] ahead = base.claimsAt(direction, longer);
      double[] behind = base.claimsAt(direction, -longer);
      for (int k : constantDust.stream().toArray()) {
        double moved = Math.abs(ahead[k] - behind[k]);
        dust.set(k, !(moved > 0 && moved < Math.abs(claims[k]) / 10));
      }
    }
  }

  /** Returns the most that rounding explains: half of a claim's digits, and dust from its row. */
  static double explained(double size, double largestInRow, double epsilon) {
    return Math.sqrt(epsilon) * size + SUMMED * epsilon * largestInRow;
  }

  double of(int index) {
    return rounding[index];
  }
}
