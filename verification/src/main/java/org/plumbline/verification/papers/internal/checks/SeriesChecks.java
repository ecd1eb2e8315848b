package org.plumbline.verification.papers.internal.checks;

import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.plumbline.core.noise.NoiseDistribution;
import org.plumbline.verification.audit.internal.Check;
import org.plumbline.verification.audit.internal.Measurement;
import org.plumbline.verification.audit.internal.PlantedFault;
import org.plumbline.verification.papers.EvenTerms;
import org.plumbline.verification.papers.ExpectationSeries;
import org.plumbline.verification.papers.ExpectationSeries.Split;
import org.plumbline.verification.papers.Perturbation;
import org.plumbline.verification.papers.Polynomial;
import org.plumbline.verification.papers.SquaredMisfit;

/** The series and eq. 27 on polynomials, where they are exact, against quadrature. */
final class SeriesChecks {
  private static final int VARIABLES = 3;
  private static final int ORDER = 3;
  private static final int TRIALS = 12;
  private static final String ORACLE = "exact Gauss quadrature";

  private interface Mean {
    double of(Setting at, Polynomial g);
  }

  private interface Parts {
    Split of(Setting at, Polynomial f, double desired);
  }

  private interface Positive {
    double of(SquaredMisfit misfit, double sigma, NoiseDistribution distribution);
  }

  /** A polynomial as a list of terms, which the oracle evaluates by itself. */
  private record Terms(double[] coefficients, int[][] powers)
      implements ToDoubleFunction<double[]> {
    /** Draws a coefficient for every term up to a degree, or for those in one variable only. */
    static Terms draw(Draw draw, int degree, boolean separable) {
      int base = degree + 1;
      int[][] powers =
          IntStream.range(0, base * base * base)
              .mapToObj(n -> new int[] {n % base, n / base % base, n / base / base})
              .filter(term -> Arrays.stream(term).sum() <= degree)
              .filter(term -> !separable || Arrays.stream(term).filter(p -> p > 0).count() < 2)
              .toArray(int[][]::new);
      return new Terms(draw.vector(powers.length, 1), powers);
    }

    Polynomial polynomial() {
      return IntStream.range(0, powers.length)
          .mapToObj(t -> Polynomial.monomial(coefficients[t], powers[t]))
          .reduce(Polynomial::plus)
          .orElseThrow();
    }

    @Override
    public double applyAsDouble(double[] u) {
      double sum = 0;
      for (int t = 0; t < powers.length; t++) {
        double term = coefficients[t];
        for (int k = 0; k < u.length; k++) {
          term *= Math.pow(u[k], powers[t][k]);
        }
        sum += term;
      }
      return sum;
    }
  }

  /** A point and the noise around it. */
  private record Setting(double[] point, NoiseDistribution distribution, double sigma) {
    Setting(Draw draw) {
      this(draw.vector(VARIABLES, 1), draw.distribution(), draw.between(0.3, 0.8));
    }

    ExpectationSeries series() {
      return ExpectationSeries.of(Perturbation.independent(distribution, sigma), ORDER);
    }

    EvenTerms evenTerms() {
      return new EvenTerms(Perturbation.independent(distribution, sigma), ORDER);
    }

    double mean(ToDoubleFunction<double[]> g) {
      return Quadrature.toDegreeSeven(distribution).mean(g, point, Draw.filled(VARIABLES, sigma));
    }

    String where() {
      return Draw.name(distribution) + " noise";
    }
  }

  private SeriesChecks() {}

  static List<Check> checks() {
    return List.of(
        series((at, g) -> at.series().additive(g, at.point)),
        new Check(
            "papers/series-discrete",
            "eq. 9 for a discrete set",
            "the mean over the set",
            TRIALS,
            seed -> discrete(new Draw(seed))),
        new Check(
            "papers/series-nonzero-mean",
            "eq. 14 to 16: a non-zero mean",
            ORACLE,
            TRIALS,
            seed -> multiplicative(new Draw(seed))),
        split((at, f, desired) -> at.series().split(f, at.point, desired)),
        positive(SquaredMisfit::positiveEstimate));
  }

  static List<PlantedFault> faults() {
    return List.of(
        new PlantedFault(
            "eq8-as-printed",
            "the factorials of eq. 8 run to m, not to n",
            series(SeriesChecks::printedSeries)),
        new PlantedFault(
            "eq21-as-printed",
            "the second factor of eq. 21 has order 2 − Σj, not 2m − Σj",
            split(SeriesChecks::printedSplit)),
        new PlantedFault(
            "eq27-as-printed",
            "eq. 27 takes μ₄ for the mean of r_i² r_j² when i ≠ j",
            positive(SquaredMisfit::printedPositiveEstimate)));
  }

  private static Check series(Mean mean) {
    return new Check(
        "papers/series",
        "eq. 9 to order 3, at degree 7",
        ORACLE,
        TRIALS,
        seed -> {
          Draw draw = new Draw(seed);
          Terms g = Terms.draw(draw, 7, false);
          Setting at = new Setting(draw);
          return Draw.compare(mean.of(at, g.polynomial()), at.mean(g), at.where());
        });
  }

  private static Measurement discrete(Draw draw) {
    Terms g = Terms.draw(draw, 7, false);
    double[] point = draw.vector(VARIABLES, 1);
    double[][] offsets = draw.matrix(draw.whole(1, 4), VARIABLES, 1);
    return Draw.compare(
        ExpectationSeries.of(Perturbation.discrete(offsets), ORDER).additive(g.polynomial(), point),
        Quadrature.meanOverSigns(g, point, offsets),
        offsets.length + " points with every choice of signs");
  }

  private static Measurement multiplicative(Draw draw) {
    Terms g = Terms.draw(draw, 6, false);
    double[] u = draw.vector(VARIABLES, 1.5);
    Setting factors = new Setting(draw);
    return Draw.compare(
        factors.series().multiplicative(g.polynomial(), u, factors.point),
        factors.mean(r -> g.applyAsDouble(new double[] {r[0] * u[0], r[1] * u[1], r[2] * u[2]})),
        factors.where());
  }

  private static Check split(Parts parts) {
    return new Check(
        "papers/series-split",
        "eq. 21 to 23, for a cubic F",
        ORACLE,
        TRIALS,
        seed -> {
          Draw draw = new Draw(seed);
          Terms f = Terms.draw(draw, 3, false);
          Setting at = new Setting(draw);
          double desired = draw.between(-2, 2);
          double centre = f.applyAsDouble(at.point);
          Split split = parts.of(at, f.polynomial(), desired);
          double[] expected = {
            at.mean(u -> Math.pow(f.applyAsDouble(u) - centre, 2) / 2),
            (centre - desired) * at.mean(u -> f.applyAsDouble(u) - centre)
          };
          return Draw.compare(
              new double[] {split.unsupervised(), split.errorDependent()}, expected, at.where());
        });
  }

  private static Check positive(Positive estimate) {
    return new Check(
        "papers/positive-estimate",
        "eq. 27, for a separable quadratic F",
        ORACLE,
        TRIALS,
        seed -> {
          Draw draw = new Draw(seed);
          Terms f = Terms.draw(draw, 2, true);
          Setting at = new Setting(draw);
          double desired = draw.between(-2, 2);
          SquaredMisfit misfit = SquaredMisfit.of(f.polynomial(), at.point, desired);
          return Draw.compare(
              estimate.of(misfit, at.sigma, at.distribution),
              at.mean(u -> Math.pow(f.applyAsDouble(u) - desired, 2) / 2),
              at.where());
        });
  }

  private static double printedSeries(Setting at, Polynomial g) {
    double[] point = at.point;
    ToDoubleFunction<int[]> term =
        h -> {
          double leftOut = 1;
          for (int l = Arrays.stream(h).sum(); l < h.length; l++) {
            leftOut *= EvenTerms.factorial(h[l]) / EvenTerms.factorial(2 * h[l]);
          }
          return g.derivative(point, EvenTerms.doubled(h)) / leftOut;
        };
    return g.value(point) + at.evenTerms().sum(g.variables(), g.degree(), term);
  }

  /** The second factor stops after 2 − Σj differentiations, and vanishes when that is negative. */
  private static Split printedSplit(Setting at, Polynomial f, double desired) {
    double[] point = at.point;
    ToDoubleFunction<int[]> term =
        h ->
            EvenTerms.leibniz(
                EvenTerms.doubled(h),
                (left, right) -> {
                  int allowed = 2 - Arrays.stream(left).sum();
                  int[] taken = new int[right.length];
                  for (int k = 0; k < right.length && allowed > 0; k++) {
                    taken[k] = Math.min(right[k], allowed);
                    allowed -= taken[k];
                  }
                  return allowed < 0 ? 0 : f.derivative(point, left) * f.derivative(point, taken);
                });
    return new Split(
        at.evenTerms().sum(f.variables(), 2 * f.degree(), term) / 2,
        at.series().split(f, point, desired).errorDependent());
  }
}
