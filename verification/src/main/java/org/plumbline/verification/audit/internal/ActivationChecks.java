package org.plumbline.verification.audit.internal;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.rng.UniformRandomProvider;
import org.plumbline.core.Seeds;
import org.plumbline.core.kernel.KernelKind;
import org.plumbline.core.network.Activation;

/** A kernel's own tanh and logistic function against exact values, over their whole range. */
final class ActivationChecks {
  /** An exponential good to 1 ulp, then a sum and a quotient, each rounded, across a binade. */
  private static final double ULPS = 4;

  private static final int TRIALS = 8;

  /** Where exp overflows or underflows, tanh rounds to 1, and doubles end. */
  private static final double[] EDGES = {
    0,
    Double.MIN_VALUE,
    Double.MIN_NORMAL,
    19.1,
    37.5,
    355,
    708,
    709.9,
    746,
    Double.MAX_VALUE,
    Double.POSITIVE_INFINITY,
    Double.NaN
  };

  private ActivationChecks() {}

  static List<Check> on(KernelKind kernel) {
    return Arrays.stream(Activation.values())
        .map(activation -> check(activation, u -> kernel.activate(activation, u)))
        .toList();
  }

  static Check check(Activation activation, Consumer<double[]> inPlace) {
    boolean tanh = activation == Activation.TANH;
    return new Check(
        tanh ? "activation/tanh" : "activation/logistic",
        tanh ? "tanh u" : "1 / (1 + exp(−u))",
        "30 digits; error in ulps",
        TRIALS,
        seed -> {
          double[] u = arguments(seed);
          double[] y = u.clone();
          inPlace.accept(y);
          return IntStream.range(0, u.length)
              .mapToObj(k -> new Measurement(ulps(activation, u[k], y[k]), ULPS, "u = " + u[k]))
              .reduce(Measurement::worse)
              .orElseThrow();
        });
  }

  /** The length runs through every remainder of 8 lanes. */
  private static double[] arguments(long seed) {
    UniformRandomProvider random = Seeds.stream(seed);
    DoubleStream edges = Arrays.stream(EDGES).flatMap(u -> DoubleStream.of(u, -u));
    DoubleStream drawn =
        IntStream.range(0, 64 + Math.floorMod(seed, 8))
            .mapToDouble(
                k ->
                    switch (k % 8) {
                      case 0 -> Math.scalb(random.nextDouble(-2, 2), random.nextInt(-1074, 1023));
                      case 1 -> Math.scalb(random.nextDouble(-2, 2), random.nextInt(-60, 0));
                      case 2 -> random.nextDouble(-750, 750);
                      case 3, 4 -> random.nextDouble(-40, 40);
                      default -> random.nextDouble(-2, 2);
                    });
    return DoubleStream.concat(edges, drawn).toArray();
  }

  private static double ulps(Activation activation, double u, double claimed) {
    if (Double.isNaN(u) || !Double.isFinite(claimed)) {
      return Double.isNaN(u) && Double.isNaN(claimed) ? 0 : Double.POSITIVE_INFINITY;
    }
    BigDecimal exact = ExactActivations.value(activation, u);
    double nearest = exact.doubleValue();
    // The kernels' contract lets the logistic function flush subnormal results.
    if (activation == Activation.LOGISTIC && claimed == 0 && nearest < Double.MIN_NORMAL) {
      return 0;
    }
    MathContext digits = MathContext.DECIMAL128;
    return new BigDecimal(claimed, digits)
        .subtract(exact, digits)
        .divide(new BigDecimal(Math.ulp(nearest), digits), MathContext.DECIMAL32)
        .abs()
        .doubleValue();
  }
}
