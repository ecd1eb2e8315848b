package org.plumbline.verification.audit.checks;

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
import org.plumbline.verification.audit.oracle.ExactActivations;

/** A kernel's own activations against exact values, over their whole range. */
final class ActivationChecks {
  /** An exponential good to 1 ulp, then a sum and a quotient, each rounded, across a binade. */
  private static final double ULPS = 4;

  private static final int TRIALS = 8;

  /** Where exp overflows or underflows, tanh rounds to 1, and doubles end. */
  static final double[] EDGES = {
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

  static List<Check<double[]>> on(KernelKind kernel) {
    return Arrays.stream(Activation.values())
        .map(activation -> check(activation, u -> kernel.activate(activation, u)))
        .toList();
  }

  /** Returns two naive ways to compute an activation. */
  static List<PlantedFault> faults() {
    return List.of(
        new PlantedFault(
            "tanh-cancels-near-zero",
            "tanh u = 1 − 2 / (exp(2u) + 1), which cancels for small u",
            check(Activation.TANH, u -> Arrays.setAll(u, k -> 1 - 2 / (Math.exp(2 * u[k]) + 1)))),
        new PlantedFault(
            "logistic-overflows",
            "logistic u = exp(u) / (1 + exp(u)), which is NaN for large u",
            check(
                Activation.LOGISTIC,
                u -> Arrays.setAll(u, k -> Math.exp(u[k]) / (1 + Math.exp(u[k]))))));
  }

  private static Check<double[]> check(Activation activation, Consumer<double[]> inPlace) {
    return new Check<>(
        "activation/" + Checks.label(activation),
        "s(u), its error in ulps",
        "30 digits",
        TRIALS,
        ActivationChecks::arguments,
        u -> {
          double[] y = u.clone();
          inPlace.accept(y);
          return Discrepancy.worst(
              IntStream.range(0, u.length)
                  .mapToObj(
                      k -> new Discrepancy(ulps(activation, u[k], y[k]), ULPS, "u = " + u[k])));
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
