package org.plumbline.verification.derivative;

import java.util.Arrays;
import java.util.function.UnaryOperator;
import org.apache.commons.rng.UniformRandomProvider;

/** Ways in which one entry of a right gradient is made wrong, by 1% of its size or more. */
enum PlantedFault {
  ONE_PERCENT,
  FACTOR,
  FLIPPED_SIGN,
  DROPPED,
  /** A constant term of 1% to 100% of the entry at the point. */
  EXTRA_TERM,
  /** Wrong at the point, and right everywhere else. */
  AT_THE_POINT,
  /** Right at the point, and wrong everywhere else. */
  BESIDE_THE_POINT,
  /** Off by a share that depends on every bit of the point, as when a formula cancels. */
  UNSTABLE,
  RANDOM,
  /** The entry belongs to the request before. */
  STALE,
  ACCUMULATING;

  /**
   * Returns whether the fault makes a claim about this function wrong. It does not if the entry is
   * 0, if a stale entry is constant, or if a dropped entry's input changes no bit of the value.
   */
  boolean changes(Sample right, int entry) {
    double[] x = right.point();
    double g = right.gradient().apply(x.clone())[entry];
    if (this == STALE) {
      double moved = right.gradient().apply(Arrays.stream(x).map(v -> 1.03 * v).toArray())[entry];
      return Math.abs(moved - g) > 0.01 * Math.abs(g);
    }
    boolean used = this != DROPPED;
    for (double step : new double[] {-0.29, 0.29}) {
      double[] y = x.clone();
      y[entry] += step * Math.max(1, Math.abs(x[entry]));
      used |= right.function().applyAsDouble(y) != right.function().applyAsDouble(x.clone());
    }
    return g != 0 && used;
  }

  Sample plant(Sample right, int entry, UniformRandomProvider r) {
    double share = Family.power(r, -2, 0) * (r.nextBoolean() ? 1 : -1);
    double atPoint = right.gradient().apply(right.point().clone())[entry];
    double[] memory = {this == STALE ? atPoint : 0};
    UnaryOperator<double[]> wrong =
        x -> {
          boolean here = Arrays.equals(x, right.point());
          double hash = Blemish.hash(x);
          double[] gradient = right.gradient().apply(x);
          double g = gradient[entry];
          gradient[entry] =
              switch (this) {
                case ONE_PERCENT -> g * (1 + Math.copySign(0.01, share));
                case FACTOR -> g * (1 + share);
                case FLIPPED_SIGN -> -g;
                case DROPPED -> 0;
                case EXTRA_TERM -> g + share * atPoint;
                case AT_THE_POINT -> here ? g * (1 + share) : g;
                case BESIDE_THE_POINT -> here ? g : g * (1 + share);
                case UNSTABLE -> g * (1 + share * (hash + Math.signum(hash)));
                case RANDOM -> g * (1 + share * r.nextDouble(1, 2));
                case STALE -> memory[0];
                case ACCUMULATING -> memory[0] + g;
              };
          memory[0] = this == STALE ? g : gradient[entry];
          return gradient;
        };
    return new Sample(right.function(), wrong, right.point());
  }
}
