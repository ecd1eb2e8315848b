package org.plumbline.verification.audit.checks;

import java.util.Arrays;
import java.util.Comparator;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.commons.rng.UniformRandomProvider;
import org.plumbline.core.Seeds;
import org.plumbline.core.noise.NoiseDistribution;
import org.plumbline.verification.audit.oracle.Quadrature;
import org.plumbline.verification.papers.Perturbation;
import org.plumbline.verification.papers.Polynomial;

/**
 * A polynomial in three variables, at a point, under noise.
 *
 * @param coefficients those of the terms, the highest degrees first; terms past the last are 0
 * @param offset a second point: the factors of multiplicative noise, or a discrete perturbation
 * @param desired the D of (F − D)² / 2
 */
record SeriesCase(
    double[] coefficients,
    double[] point,
    double[] offset,
    NoiseDistribution distribution,
    double sigma,
    double desired) {
  static final int VARIABLES = 3;

  /** The number of terms up to degree 7. */
  static final int TERMS = 120;

  static SeriesCase draw(long seed) {
    UniformRandomProvider random = Seeds.stream(seed);
    return new SeriesCase(
        random.doubles(TERMS, -1, 1).toArray(),
        random.doubles(VARIABLES, -1, 1).toArray(),
        random.doubles(VARIABLES, -1, 1).toArray(),
        NoiseDistribution.values()[Math.floorMod(seed, NoiseDistribution.values().length)],
        random.nextDouble(0.3, 0.8),
        random.nextDouble(-2, 2));
  }

  /** Returns the powers of the terms up to a degree, or only of those in a single variable. */
  static int[][] powers(int degree, boolean separable) {
    int base = degree + 1;
    return IntStream.range(0, base * base * base)
        .mapToObj(n -> new int[] {n % base, n / base % base, n / base / base})
        .filter(term -> Arrays.stream(term).sum() <= degree)
        .filter(term -> !separable || Arrays.stream(term).filter(p -> p > 0).count() < 2)
        .sorted(Comparator.comparingInt(term -> -Arrays.stream(term).sum()))
        .toArray(int[][]::new);
  }

  Polynomial polynomial(int[][] powers) {
    return IntStream.range(0, Math.min(powers.length, coefficients.length))
        .mapToObj(t -> Polynomial.monomial(coefficients[t], powers[t]))
        .reduce(Polynomial::plus)
        .orElseThrow();
  }

  /** Returns the polynomial's value, without the class under test. */
  double value(int[][] powers, double... u) {
    double sum = 0;
    for (int t = 0; t < Math.min(powers.length, coefficients.length); t++) {
      double term = coefficients[t];
      for (int k = 0; k < u.length; k++) {
        term *= Math.pow(u[k], powers[t][k]);
      }
      sum += term;
    }
    return sum;
  }

  /** Returns the mean of g under the noise, by quadrature. */
  double mean(ToDoubleFunction<double[]> g) {
    return Quadrature.of(distribution).mean(g, point, sigma);
  }

  Perturbation noise() {
    return Perturbation.independent(distribution, sigma);
  }

  @Override
  public String toString() {
    return Arrays.deepToString(
        new Object[] {coefficients, "at", point, offset, distribution, sigma, "D", desired});
  }
}
