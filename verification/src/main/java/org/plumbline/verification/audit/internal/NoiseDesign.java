package org.plumbline.verification.audit.internal;

import java.util.Arrays;
import java.util.function.DoubleSupplier;
import java.util.function.UnaryOperator;
import org.apache.commons.rng.UniformRandomProvider;
import org.plumbline.core.noise.NoiseDistribution;

/**
 * The mean of f(w + r) − f(w) over a balanced set of noise vectors r.
 *
 * <p>Antithetic pairs ±r cancel the odd terms of f's series. Signs from the rows of a Hadamard
 * matrix cancel the mixed terms of second order. Each weight's magnitudes are scaled to a mean
 * square of exactly σ_k², which fixes the remaining terms of second order. What is left to chance
 * is of order σ⁴. The scaling lowers the fourth moment of all but two-point noise.
 *
 * @param sigmas the standard deviation of each weight
 */
record NoiseDesign(
    UnaryOperator<double[]> f, double[] weights, double[] sigmas, NoiseDistribution distribution) {
  /** How many magnitudes each weight gets. */
  private static final int MAGNITUDES = 3;

  /** Returns the mean over one design whose noise is {@code scale} σ_k, divided by scale². */
  double[] mean(double scale, UniformRandomProvider random) {
    int rows = Integer.highestOneBit(2 * weights.length - 1);
    double[] base = f.apply(weights);
    double[] sum = new double[base.length];
    double[] moved = new double[weights.length];
    for (double[] sizes : magnitudes(random)) {
      for (int row = 0; row < 2 * rows; row++) {
        double pair = row < rows ? scale : -scale;
        for (int k = 0; k < moved.length; k++) {
          // Sylvester's matrix has -1 where row and column share an odd number of bits.
          double sign = Integer.bitCount(row & k) % 2 == 0 ? pair : -pair;
          moved[k] = weights[k] + sign * sigmas[k] * sizes[k];
        }
        double[] value = f.apply(moved);
        Arrays.setAll(sum, i -> sum[i] + (value[i] - base[i]));
      }
    }
    Arrays.setAll(sum, i -> sum[i] / (2 * rows * MAGNITUDES * scale * scale));
    return sum;
  }

  /** They keep the random signs that they were drawn with. */
  private double[][] magnitudes(UniformRandomProvider random) {
    DoubleSupplier sampler = distribution.sampler(random);
    double[][] sizes = new double[MAGNITUDES][weights.length];
    for (int k = 0; k < weights.length; k++) {
      double squares = 0;
      for (double[] row : sizes) {
        row[k] = sampler.getAsDouble();
        squares += row[k] * row[k];
      }
      for (double[] row : sizes) {
        row[k] /= Math.sqrt(squares / MAGNITUDES);
      }
    }
    return sizes;
  }
}
