package org.plumbline.verification.audit.oracle;

import java.util.Arrays;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.rng.UniformRandomProvider;
import org.plumbline.core.noise.NoiseDistribution;

/**
 * The mean of f(r), where f(0) = 0, over a balanced set of noise vectors r.
 *
 * <p>Antithetic pairs ±r cancel the odd terms of f's series. Signs from the rows of a Hadamard
 * matrix cancel the mixed terms of second order. Unless its size is fixed, an entry gets two
 * magnitudes, scaled to a mean square of exactly σ², which fixes the remaining terms of second
 * order. What is left to chance is of order σ⁴. The scaling lowers the fourth moment of all but
 * two-point noise.
 *
 * @param size the number of entries of r
 */
public record NoiseDesign(UnaryOperator<double[]> f, int size, NoiseDistribution distribution) {
  /** Returns the mean over one design, divided by σ². */
  public double[] mean(double sigma, UniformRandomProvider random) {
    double[] drawn = DoubleStream.generate(distribution.sampler(random)).limit(2L * size).toArray();
    int rows = Integer.highestOneBit(2 * size - 1);
    double[][] values =
        new double[2 * rows * (distribution == NoiseDistribution.TWO_POINT ? 1 : 2)][];
    for (int n = 0; n < values.length; n++) {
      double[] r = new double[size];
      for (int k = 0; k < size; k++) {
        double magnitude =
            drawn[2 * k + n / (2 * rows)]
                * Math.sqrt(2)
                / Math.hypot(drawn[2 * k], drawn[2 * k + 1]);
        // Sylvester's matrix has -1 where row and column share an odd number of bits.
        r[k] = (Integer.bitCount((n / 2) & k) % 2 == n % 2 ? sigma : -sigma) * magnitude;
      }
      values[n] = f.apply(r);
    }
    return IntStream.range(0, values[0].length)
        .mapToDouble(i -> Arrays.stream(values).mapToDouble(value -> value[i]).sum())
        .map(sum -> sum / (values.length * sigma * sigma))
        .toArray();
  }
}
