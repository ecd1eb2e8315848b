package org.plumbline.verification.audit.checks;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleBiFunction;
import org.plumbline.verification.audit.oracle.Quadrature;
import org.plumbline.verification.papers.ExpectationSeries;
import org.plumbline.verification.papers.ExpectationSeries.Split;
import org.plumbline.verification.papers.Perturbation;
import org.plumbline.verification.papers.Polynomial;
import org.plumbline.verification.papers.SquaredMisfit;

/** The series and eq. 27 on polynomials, where they are exact, against quadrature. */
final class SeriesChecks {
  private static final int ORDER = 3;
  private static final int[][] SEPTIC = SeriesCase.powers(7, false);
  private static final int[][] CUBIC = SeriesCase.powers(3, false);
  private static final int[][] SEPARABLE = SeriesCase.powers(2, true);

  private SeriesChecks() {}

  static List<Check<SeriesCase>> checks() {
    return List.of(
        series(SeriesCase::noise),
        check("series-discrete", "A eq. 9, a discrete set", SeriesChecks::discrete),
        check("series-nonzero-mean", "A eq. 14 to 16", SeriesChecks::multiplicative),
        split(SeriesChecks::rightSplit),
        positive((misfit, at) -> misfit.positiveEstimate(at.sigma(), at.distribution())));
  }

  static List<PlantedFault> faults() {
    return List.of(
        new PlantedFault(
            "eq8-as-printed",
            "the factorials of eq. 8 run to m, not to n",
            series(at -> h -> at.noise().evenMoment(h) / factorialsLeftOut(h))),
        new PlantedFault(
            "eq21-as-printed",
            "the second factor of eq. 21 has order 2 − Σj, not 2m − Σj",
            split(SeriesChecks::printedSplit)),
        new PlantedFault(
            "eq27-as-printed",
            "eq. 27 takes μ₄ for the mean of r_i² r_j² when i ≠ j",
            positive((f, at) -> f.printedPositiveEstimate(at.sigma(), at.distribution()))));
  }

  private static Check<SeriesCase> check(
      String name, String formula, Function<SeriesCase, Discrepancy> claim) {
    return new Check<>("papers/" + name, formula, "quadrature", 12, SeriesCase::draw, claim);
  }

  private static Discrepancy compare(double claimed, double expected, SeriesCase at) {
    return Discrepancy.of(claimed, expected, Checks.label(at.distribution()) + " noise");
  }

  private static Check<SeriesCase> series(Function<SeriesCase, Perturbation> noise) {
    return check(
        "series",
        "A eq. 9, at degree 7",
        at ->
            compare(
                ExpectationSeries.of(noise.apply(at), ORDER)
                    .additive(at.polynomial(SEPTIC), at.point()),
                at.mean(u -> at.value(SEPTIC, u)),
                at));
  }

  private static Discrepancy discrete(SeriesCase at) {
    double[][] set = {at.offset(), {at.sigma(), 0, at.desired() / 2}};
    return compare(
        ExpectationSeries.of(Perturbation.discrete(set), ORDER)
            .additive(at.polynomial(SEPTIC), at.point()),
        Quadrature.meanOverSigns(u -> at.value(SEPTIC, u), at.point(), set),
        at);
  }

  private static Discrepancy multiplicative(SeriesCase at) {
    double[] u = at.offset();
    return compare(
        ExpectationSeries.of(at.noise(), ORDER)
            .multiplicative(at.polynomial(SEPTIC), u, at.point()),
        at.mean(r -> at.value(SEPTIC, r[0] * u[0], r[1] * u[1], r[2] * u[2])),
        at);
  }

  private static Check<SeriesCase> split(Function<SeriesCase, Split> parts) {
    return check(
        "series-split",
        "A eq. 21 to 23, cubic F",
        at -> {
          double centre = at.value(CUBIC, at.point());
          Split split = parts.apply(at);
          double change = at.mean(u -> Math.pow(at.value(CUBIC, u) - centre, 2) / 2);
          double shift = at.mean(u -> at.value(CUBIC, u) - centre);
          return compare(split.unsupervised(), change, at)
              .worse(compare(split.errorDependent(), (centre - at.desired()) * shift, at));
        });
  }

  private static Check<SeriesCase> positive(ToDoubleBiFunction<SquaredMisfit, SeriesCase> form) {
    return check(
        "positive-estimate",
        "A eq. 27, a separable F",
        at ->
            compare(
                form.applyAsDouble(
                    SquaredMisfit.of(at.polynomial(SEPARABLE), at.point(), at.desired()), at),
                at.mean(u -> Math.pow(at.value(SEPARABLE, u) - at.desired(), 2) / 2),
                at));
  }

  private static double factorialsLeftOut(int[] h) {
    double leftOut = 1;
    for (int l = Arrays.stream(h).sum(); l < h.length; l++) {
      leftOut *= ExpectationSeries.factorial(h[l]) / ExpectationSeries.factorial(2 * h[l]);
    }
    return leftOut;
  }

  private static Split rightSplit(SeriesCase at) {
    return ExpectationSeries.of(at.noise(), ORDER)
        .split(at.polynomial(CUBIC), at.point(), at.desired());
  }

  /** The second factor stops after 2 − Σj differentiations, and vanishes when that is negative. */
  private static Split printedSplit(SeriesCase at) {
    Polynomial f = at.polynomial(CUBIC);
    ToDoubleBiFunction<int[], int[]> product =
        (left, right) -> {
          int allowed = 2 - Arrays.stream(left).sum();
          int[] taken = new int[right.length];
          for (int k = 0; k < right.length && allowed > 0; k++) {
            taken[k] = Math.min(right[k], allowed);
            allowed -= taken[k];
          }
          return allowed < 0 ? 0 : f.derivative(at.point(), left) * f.derivative(at.point(), taken);
        };
    double products = ExpectationSeries.of(at.noise(), ORDER).products(f, product);
    return new Split(products / 2, rightSplit(at).errorDependent());
  }
}
