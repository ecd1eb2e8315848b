package org.plumbline.verification.audit.oracle;

import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleSupplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.commons.rng.UniformRandomProvider;
import org.plumbline.core.noise.NoiseDistribution;

/**
 * The mean of f(r), where f(0) = 0, over a balanced set of noise vectors r.
 *
 * <p>Antithetic pairs ±r cancel the odd terms of f's series. Signs from the rows of a Hadamard
 * matrix cancel the mixed terms of second order. Each entry's magnitudes are scaled to a mean
 * square of exactly σ², which fixes the remaining terms of second order. What is left to chance is
 * of order σ⁴. The scaling lowers the fourth moment of all but two-point noise.
 *
 * @param size the number of entries of r
 */
public record NoiseDesign(UnaryOperator<double[]> f, int size, NoiseDistribution distribution) {
  /** How many magnitudes each entry gets. */
  private static final int MAGNITUDES = 2;

  /** Returns the mean over one design, divided by σ². */
  public double[] mean(double sigma, UniformRandomProvider random) {
    int rows = Integer.highestOneBit(2 * size - 1);
    List<double[]> values = new ArrayList<>();
    for (double[] sizes : magnitudes(random)) {
      for (int row = 0; row < 2 * rows; row++) {
        double pair = row < rows ? sigma : -sigma;
        double[] r = new double[size];
        for (int k = 0; k < size; k++) {
          // Sylvester's matrix has -1 where row and column share an odd number of bits.
          r[k] = (Integer.bitCount(row & k) % 2 == 0 ? pair : -pair) * sizes[k];
        }
        values.add(f.apply(r));
      }
    }
    return IntStream.range(0, values.get(0).length)
        .mapToDouble(i -> values.stream().mapToDouble(value -> value[i]).sum())
        .map(sum -> sum / (values.size() * sigma * sigma))
        .toArray();
  }

  /** They keep the random signs that they were drawn with. */
  private double[][] magnitudes(UniformRandomProvider random) {
    DoubleSupplier sampler = distribution.sampler(random);
    double[][] sizes = new double[MAGNITUDES][size];
    for (int k = 0; k < size; k++) {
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
