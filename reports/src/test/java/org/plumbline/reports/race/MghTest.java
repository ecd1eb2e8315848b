package org.plumbline.reports.race;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.plumbline.benchmarks.race.mgh.MghFunction;
import org.plumbline.core.objective.LeastSquares;
import org.plumbline.core.optimize.Optimizers;
import org.plumbline.core.optimize.StoppingRule;
import org.plumbline.verification.Verdict;
import org.plumbline.verification.derivative.DerivativeCheck;
import org.plumbline.verification.derivative.DerivativeReport;

/** The set of Moré, Garbow and Hillstrom against our checker, and against their minima. */
class MghTest {
  /** The local minima that the paper gives, or that are known, from the standard start. */
  private static final Map<String, Double> LOCAL =
      Map.of("freudenstein-roth", 48.9842536792, "trigonometric", 2.79505612e-5);

  /** Slopes such as 1e-44, in the tail of a peak, are beyond any difference of residuals near 1. */
  private static final DerivativeCheck CHECK = DerivativeCheck.defaults().withAbsolute(1e-10);

  @Test
  void everyJacobianPassesTheChecker() {
    Random random = new Random(1);
    assertThat(MghFunction.all()).hasSize(35);
    for (MghFunction f : MghFunction.all()) {
      double[] near =
          Arrays.stream(f.start(1))
              .map(x -> x + (x == 0 ? 1 : x) * random.nextDouble(0.1))
              .toArray();
      for (double[] point : List.of(f.start(1), near)) {
        DerivativeReport report = CHECK.jacobian(x -> residuals(f, x), x -> rows(f, x), point);
        assertThat(report.verdict())
            .as("%s: %s", f.name(), report.summary())
            .isEqualTo(Verdict.CORRECT);
      }
    }
  }

  /** A mistyped datum or formula would move the minimum in its first few digits. */
  @Test
  void standardStartLeadsToThePublishedMinimum() {
    for (MghFunction f : MghFunction.all()) {
      double least = LOCAL.getOrDefault(f.name(), 2 * f.minimum());
      double found = Optimizers.named("lm").minimize(f, f.start(1), StoppingRule.DEFAULT).value();
      assertThat(2 * found).as(f.name()).isCloseTo(least, within(1e-8 * least + 1e-20));
    }
  }

  private static double[] residuals(MghFunction f, double[] x) {
    LeastSquares evaluator = f.newEvaluator();
    double[] residuals = new double[f.residualCount()];
    evaluator.value(x);
    evaluator.residuals(residuals);
    return residuals;
  }

  private static double[][] rows(MghFunction f, double[] x) {
    LeastSquares evaluator = f.newEvaluator();
    double[][] rows = new double[f.residualCount()][];
    evaluator.value(x);
    evaluator.jacobian(
        (columns, count) ->
            Arrays.setAll(
                rows, i -> Arrays.stream(columns).mapToDouble(each -> each[i]).toArray()));
    return rows;
  }
}
