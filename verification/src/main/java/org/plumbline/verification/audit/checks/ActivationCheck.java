package org.plumbline.verification.audit.checks;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.rng.UniformRandomProvider;
import org.plumbline.core.Seeds;
import org.plumbline.core.kernel.KernelKind;
import org.plumbline.core.network.Activation;
import org.plumbline.verification.audit.faults.Fault;
import org.plumbline.verification.audit.oracle.ExactActivations;

/** A kernel's own activations against exact values, over their whole range. */
record ActivationCheck(KernelKind kernel, Activation activation, Fault fault) {
  /** An exponential good to 1 ulp, then a sum and a quotient, each rounded, across a binade. */
  private static final double ULPS = 4;

  /** Where exp overflows or underflows, tanh rounds to 1, and doubles end. */
  static final List<Double> EDGES =
      Stream.concat(
              Stream.of(0.0, Double.MIN_VALUE, Double.MIN_NORMAL, 19.1, 37.5, 355.0, 708.0, 709.9),
              Stream.of(746.0, Double.MAX_VALUE, Double.POSITIVE_INFINITY, Double.NaN))
          .flatMap(u -> Stream.of(u, -u))
          .toList();

  Discrepancy measure(double[] u) {
    double[] y = u.clone();
    switch (fault) {
      case TANH_CANCELS_NEAR_ZERO -> Arrays.setAll(y, k -> 1 - 2 / (Math.exp(2 * u[k]) + 1));
      case LOGISTIC_OVERFLOWS -> Arrays.setAll(y, k -> Math.exp(u[k]) / (1 + Math.exp(u[k])));
      default -> kernel.activate(activation, y);
    }
    return IntStream.range(0, u.length)
        .mapToObj(k -> new Discrepancy(ulps(u[k], y[k]), ULPS, "s(" + u[k] + ") = " + y[k]))
        .reduce(Discrepancy.undecided(""), Discrepancy::worse);
  }

  /** The length runs through every remainder of 8 lanes. */
  static double[] draw(long seed) {
    UniformRandomProvider random = Seeds.stream(seed);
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
    return DoubleStream.concat(EDGES.stream().mapToDouble(u -> u), drawn).toArray();
  }

  private double ulps(double u, double claimed) {
    if (Double.isNaN(u) || !Double.isFinite(claimed)) {
      return Double.isNaN(u) && Double.isNaN(claimed) ? 0 : Double.POSITIVE_INFINITY;
    }
    BigDecimal exact = ExactActivations.value(activation, u);
    double nearest = exact.doubleValue();
    // The kernels' contract lets the logistic function flush subnormal results.
    if (activation == Activation.LOGISTIC && claimed == 0 && nearest < Double.MIN_NORMAL) {
      return 0;
    }
    BigDecimal error = new BigDecimal(claimed, MathContext.DECIMAL128).subtract(exact).abs();
    BigDecimal ulp = new BigDecimal(Math.ulp(nearest), MathContext.DECIMAL128);
    return error.divide(ulp, MathContext.DECIMAL32).doubleValue();
  }
}
