package org.plumbline.verification.audit.checks;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleBiFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.commons.rng.UniformRandomProvider;
import org.plumbline.core.Seeds;
import org.plumbline.core.noise.NoiseDistribution;
import org.plumbline.verification.audit.faults.Fault;
import org.plumbline.verification.audit.oracle.Quadrature;
import org.plumbline.verification.papers.ExpectationSeries;
import org.plumbline.verification.papers.Perturbation;
import org.plumbline.verification.papers.Polynomial;
import org.plumbline.verification.papers.SquaredMisfit;

/**
 * A polynomial in three variables, at a point, under noise. Paper A's series and eq. 27 are exact
 * on it, and are compared with quadrature.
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
  private static final int ORDER = 3;
  private static final List<int[]> SEPTIC = powers(7, 3);
  private static final List<int[]> CUBIC = powers(3, 3);
  private static final List<int[]> SEPARABLE = powers(2, 1);

  static SeriesCase draw(long seed) {
    UniformRandomProvider random = Seeds.stream(seed);
    return new SeriesCase(
        random.doubles(SEPTIC.size(), -1, 1).toArray(),
        random.doubles(3, -1, 1).toArray(),
        random.doubles(3, -1, 1).toArray(),
        CaseSpace.pick(List.of(NoiseDistribution.values()), seed),
        random.nextDouble(0.3, 0.8),
        random.nextDouble(-2, 2));
  }

  Discrepancy series(Fault fault) {
    Perturbation printed = h -> noise().evenMoment(h) / factorialsLeftOut(h);
    var series = ExpectationSeries.of(fault == Fault.EQ8_AS_PRINTED ? printed : noise(), ORDER);
    return compare(series.additive(polynomial(SEPTIC), point), u -> value(SEPTIC, u));
  }

  Discrepancy discrete() {
    double[][] set = {offset, {sigma, 0, desired / 2}};
    var series = ExpectationSeries.of(Perturbation.discrete(set), ORDER);
    double mean =
        Quadrature.of(NoiseDistribution.TWO_POINT).mean(u -> value(SEPTIC, u), point, set);
    return Discrepancy.of(series.additive(polynomial(SEPTIC), point), mean, "two perturbations");
  }

  Discrepancy multiplicative() {
    return compare(
        ExpectationSeries.of(noise(), ORDER).multiplicative(polynomial(SEPTIC), offset, point),
        r -> value(SEPTIC, r[0] * offset[0], r[1] * offset[1], r[2] * offset[2]));
  }

  Discrepancy split(Fault fault) {
    var split = ExpectationSeries.of(noise(), ORDER).split(polynomial(CUBIC), point, desired);
    double change = fault == Fault.EQ21_AS_PRINTED ? printedEq21() : split.unsupervised();
    double f = value(CUBIC, point);
    return compare(change, u -> Math.pow(value(CUBIC, u) - f, 2) / 2)
        .worse(compare(split.errorDependent(), u -> (f - desired) * (value(CUBIC, u) - f)));
  }

  Discrepancy positiveEstimate(Fault fault) {
    SquaredMisfit misfit = SquaredMisfit.of(polynomial(SEPARABLE), point, desired);
    return compare(
        fault == Fault.EQ27_AS_PRINTED
            ? misfit.printedPositiveEstimate(sigma, distribution)
            : misfit.positiveEstimate(sigma, distribution),
        u -> Math.pow(value(SEPARABLE, u) - desired, 2) / 2);
  }

  /** Compares a claim with the mean of g under the noise. */
  private Discrepancy compare(double claimed, ToDoubleFunction<double[]> g) {
    double mean = Quadrature.of(distribution).mean(g, point, new double[] {sigma, sigma, sigma});
    return Discrepancy.of(claimed, mean, Check.label(distribution) + " noise");
  }

  private Perturbation noise() {
    return Perturbation.independent(distribution, sigma);
  }

  private static double factorialsLeftOut(int[] h) {
    double leftOut = 1;
    for (int l = Arrays.stream(h).sum(); l < h.length; l++) {
      leftOut *= ExpectationSeries.factorial(h[l]) / ExpectationSeries.factorial(2 * h[l]);
    }
    return leftOut;
  }

  /** The second factor stops after 2 − Σj differentiations, and vanishes when that is negative. */
  private double printedEq21() {
    Polynomial f = polynomial(CUBIC);
    ToDoubleBiFunction<int[], int[]> product =
        (left, right) -> {
          int allowed = 2 - Arrays.stream(left).sum();
          int[] taken = new int[right.length];
          for (int k = 0; k < right.length && allowed > 0; k++) {
            taken[k] = Math.min(right[k], allowed);
            allowed -= taken[k];
          }
          return allowed < 0 ? 0 : f.derivative(point, left) * f.derivative(point, taken);
        };
    return ExpectationSeries.of(noise(), ORDER).products(f, product) / 2;
  }

  /** Returns the powers of the terms up to a degree that have at most so many variables. */
  private static List<int[]> powers(int degree, int variables) {
    int base = degree + 1;
    return IntStream.range(0, base * base * base)
        .mapToObj(n -> new int[] {n % base, n / base % base, n / base / base})
        .filter(term -> Arrays.stream(term).sum() <= degree)
        .filter(term -> Arrays.stream(term).filter(power -> power > 0).count() <= variables)
        .sorted(Comparator.comparingInt(term -> -Arrays.stream(term).sum()))
        .toList();
  }

  private Polynomial polynomial(List<int[]> powers) {
    return IntStream.range(0, Math.min(powers.size(), coefficients.length))
        .mapToObj(t -> Polynomial.monomial(coefficients[t], powers.get(t)))
        .reduce(Polynomial::plus)
        .orElseThrow();
  }

  /** Returns the polynomial's value, without the class under test. */
  private double value(List<int[]> powers, double... u) {
    double sum = 0;
    for (int t = 0; t < Math.min(powers.size(), coefficients.length); t++) {
      int[] n = powers.get(t);
      sum += coefficients[t] * Math.pow(u[0], n[0]) * Math.pow(u[1], n[1]) * Math.pow(u[2], n[2]);
    }
    return sum;
  }
}
