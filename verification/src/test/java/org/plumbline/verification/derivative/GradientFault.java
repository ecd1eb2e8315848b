package org.plumbline.verification.derivative;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.apache.commons.rng.UniformRandomProvider;

/** Ways in which one entry of a right gradient is made wrong, by 1% of its size or more. */
enum GradientFault {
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

  /** The reasons for which a draw is no fault of 1% that any value could show. */
  enum Harmless {
    /** The entry is 0, and so is any share of it. */
    TRUE_ZERO,
    /** A dropped entry's input changes no bit of the value, just like one that is not used. */
    UNUSED_INPUT,
    /** A stale entry stays within 1% while the inputs move by 3% and by 29%, either way. */
    CONSTANT_SLOPE
  }

  /** Returns why this fault would leave an entry right, if it would. */
  Optional<Harmless> harmless(GradientCase right, int entry) {
    double[] x = right.point();
    double g = right.gradient().apply(x.clone())[entry];
    boolean slopeMoves = false;
    boolean valueMoves = false;
    for (double step : new double[] {-0.29, -0.03, 0.03, 0.29}) {
      double[] all = Arrays.stream(x).map(v -> v + step * v).toArray();
      slopeMoves |= Math.abs(right.gradient().apply(all)[entry] - g) > 0.01 * Math.abs(g);
      double[] one = x.clone();
      one[entry] += step * Math.max(1, Math.abs(x[entry]));
      valueMoves |=
          right.function().applyAsDouble(one) != right.function().applyAsDouble(x.clone());
    }
    if (g == 0) {
      return Optional.of(Harmless.TRUE_ZERO);
    }
    if (this == STALE) {
      return slopeMoves ? Optional.empty() : Optional.of(Harmless.CONSTANT_SLOPE);
    }
    return this != DROPPED || valueMoves ? Optional.empty() : Optional.of(Harmless.UNUSED_INPUT);
  }

  GradientCase plant(GradientCase right, int entry, UniformRandomProvider r) {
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
    return new GradientCase(right.function(), wrong, right.point());
  }
}
