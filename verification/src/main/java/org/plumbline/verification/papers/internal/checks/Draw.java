package org.plumbline.verification.papers.internal.checks;

import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.commons.rng.UniformRandomProvider;
import org.plumbline.core.Seeds;
import org.plumbline.core.network.Activation;
import org.plumbline.core.network.Network;
import org.plumbline.core.network.OutputKind;
import org.plumbline.core.noise.NoiseDistribution;
import org.plumbline.verification.audit.internal.Measurement;

/** The random parts of one trial. Consecutive seeds meet each variant in turn. */
final class Draw {
  /**
   * Both sides of an exact comparison round some thousands of times on numbers near 1, which costs
   * about 1e-13; this leaves a factor of 100.
   */
  static final double ROUNDING = 1e-11;

  private final long seed;
  private final UniformRandomProvider random;

  Draw(long seed) {
    this.seed = seed;
    random = Seeds.stream(seed);
  }

  int variant(int variants) {
    return Math.floorMod(seed, variants);
  }

  NoiseDistribution distribution() {
    return NoiseDistribution.values()[variant(NoiseDistribution.values().length)];
  }

  /** Returns a whole number from {@code least} to {@code most}, both included. */
  int whole(int least, int most) {
    return random.nextInt(least, most + 1);
  }

  double between(double low, double high) {
    return random.nextDouble(low, high);
  }

  double[] vector(int length, double size) {
    return random.doubles(length, -size, size).toArray();
  }

  double[][] matrix(int rows, int columns, double size) {
    return Stream.generate(() -> vector(columns, size)).limit(rows).toArray(double[][]::new);
  }

  /** Returns a small network; four seeds cover both activations with both kinds of output. */
  Network network() {
    return new Network(
        whole(1, 3),
        whole(1, 4),
        whole(1, 3),
        Activation.values()[variant(2)],
        OutputKind.values()[variant(4) / 2]);
  }

  static double[] filled(int length, double value) {
    double[] values = new double[length];
    Arrays.fill(values, value);
    return values;
  }

  static String name(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  static String name(Network network) {
    return String.format(
        Locale.ROOT,
        "%d-%d-%d, %s units, %s outputs",
        network.inputs(),
        network.hidden(),
        network.outputs(),
        name(network.activation()),
        name(network.output()));
  }

  /** Compares up to rounding. Terms of size 1 may have cancelled, so that is the least scale. */
  static Measurement compare(double[] claimed, double[] expected, String where) {
    return Measurement.relative(claimed, expected, 1, ROUNDING, where);
  }

  static Measurement compare(double claimed, double expected, String where) {
    return compare(new double[] {claimed}, new double[] {expected}, where);
  }
}
