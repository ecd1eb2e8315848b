package org.plumbline.verification.audit.internal;

import java.util.Arrays;
import java.util.Locale;
import java.util.function.DoubleSupplier;
import org.apache.commons.rng.UniformRandomProvider;
import org.plumbline.core.Seeds;
import org.plumbline.core.network.Activation;
import org.plumbline.core.network.Network;
import org.plumbline.core.network.OutputKind;
import org.plumbline.core.objective.Penalty;

/**
 * Draws cases from a seed. The seed modulo 4 picks the activation and the output kind, modulo 5 the
 * regime and modulo 3 the penalty, so that consecutive seeds meet every combination.
 */
final class Cases {
  /** On, and one to either side of, the multiples of 2, 4 and 8 lanes. */
  private static final int[] FEW_PATTERNS = {1, 2, 3, 4, 5, 7, 8, 9, 15, 16, 17};

  private static final long SHAPE = 0;
  private static final long VALUES = 1;
  private static final long TERMS = 2;

  /** Where the weights lie. */
  enum Regime {
    PLAIN(1, 1),
    NEAR_ORIGIN(1e-4, 1e-4),
    SATURATED_HIDDEN(12, 1),
    /** Large net inputs at the outputs, and targets of ±1. */
    SATURATED_OUTPUT(2, 12),
    /** A third of the weights are exactly 0. */
    ZERO_WEIGHTS(1, 1);

    private final double hiddenScale;
    private final double outputScale;

    Regime(double hiddenScale, double outputScale) {
      this.hiddenScale = hiddenScale;
      this.outputScale = outputScale;
    }

    static Regime of(long seed) {
      return values()[Math.floorMod(seed, values().length)];
    }
  }

  private Cases() {}

  /** Returns a seed whose cases have linear outputs, and the activation of the given one. */
  static long linear(long seed) {
    return 4 * seed + (seed & 1);
  }

  /** Returns a case of up to 5-6-3 in any regime, which dense algebra can afford. */
  static Case small(long seed) {
    int patterns = FEW_PATTERNS[Math.floorMod(seed, FEW_PATTERNS.length)];
    return within(seed, 5, 6, 3, patterns, Regime.of(seed));
  }

  /** Returns a case of up to 2-2-2 with ordinary weights, for checks that evaluate it often. */
  static Case tiny(long seed) {
    return within(seed, 2, 2, 2, 1 + Math.floorMod(seed, 9), Regime.PLAIN);
  }

  /** Returns a case whose layers have at most the given sizes. */
  static Case within(long seed, int inputs, int hidden, int outputs, int patterns, Regime regime) {
    UniformRandomProvider random = Seeds.stream(seed, SHAPE);
    Network shape =
        Network.of(
            1 + random.nextInt(inputs), 1 + random.nextInt(hidden), 1 + random.nextInt(outputs));
    return of(seed, shape, patterns, regime);
  }

  /** Returns a case with the layer sizes of {@code shape}. */
  static Case of(long seed, Network shape, int patterns, Regime regime) {
    Network network =
        shape
            .withActivation((seed & 1) == 0 ? Activation.TANH : Activation.LOGISTIC)
            .withOutput((seed & 2) == 0 ? OutputKind.LINEAR : OutputKind.TANH);
    UniformRandomProvider random = Seeds.stream(seed, VALUES);
    double[] weights = weights(network, regime, random);
    double[] direction = weights(network, Regime.PLAIN, random);
    double[][] x = table(patterns, network.inputs(), () -> random.nextDouble(-2, 2));
    double[][] targets =
        table(
            patterns,
            network.outputs(),
            regime == Regime.SATURATED_OUTPUT
                ? () -> random.nextBoolean() ? 1 : -1
                : () -> random.nextDouble(-0.95, 0.95));
    double z = random.nextInt(5, 100) / 100.0;
    return new Case(name(network, patterns, regime), network, weights, direction, x, targets, z);
  }

  /** Returns noise that is large enough for its term to count beside E. */
  static Noise noise(long seed, Noise.Kind kind, Case subject) {
    UniformRandomProvider random = Seeds.stream(seed, TERMS, 0);
    int count =
        switch (kind) {
          case NONE -> 0;
          case ADDITIVE, MULTIPLICATIVE -> 1;
          case PER_LAYER -> 2;
          case PER_WEIGHT -> subject.weights().length;
        };
    double[] sigmas = new double[count];
    Arrays.setAll(sigmas, k -> random.nextDouble(0.3, 1.3));
    // Some weights, and sometimes a whole layer, are not noisy; one always is.
    int noisy = count == 0 ? 0 : random.nextInt(count);
    Arrays.setAll(sigmas, k -> k != noisy && random.nextInt(4) == 0 ? 0 : sigmas[k]);
    return new Noise(kind, sigmas);
  }

  /** Returns E with a penalty and with noise of the given kind. */
  static Terms terms(long seed, Noise.Kind kind, Case subject) {
    Penalty penalty = Penalty.values()[Math.floorMod(seed, Penalty.values().length)];
    double mu = Seeds.stream(seed, TERMS, 1).nextDouble(0.1, 2);
    return new Terms(true, penalty, mu, noise(seed, kind, subject));
  }

  private static double[] weights(Network network, Regime regime, UniformRandomProvider random) {
    double[] weights = new double[network.weightCount()];
    for (int k = 0; k < weights.length; k++) {
      double scale =
          k < network.hiddenWeightCount()
              ? regime.hiddenScale / Math.sqrt(network.inputs() + 1)
              : regime.outputScale / Math.sqrt(network.hidden() + 1);
      boolean zero = regime == Regime.ZERO_WEIGHTS && random.nextInt(3) == 0;
      weights[k] = zero ? 0 : scale * random.nextDouble(-2, 2);
    }
    return weights;
  }

  private static double[][] table(int rows, int columns, DoubleSupplier entry) {
    double[][] table = new double[rows][columns];
    for (double[] row : table) {
      Arrays.setAll(row, k -> entry.getAsDouble());
    }
    return table;
  }

  private static String name(Network network, int patterns, Regime regime) {
    String name =
        String.format(
            Locale.ROOT,
            "%d-%d-%d-%s-%s-p%d%s",
            network.inputs(),
            network.hidden(),
            network.outputs(),
            network.activation(),
            network.output(),
            patterns,
            regime == Regime.PLAIN ? "" : "-" + regime);
    return name.toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
