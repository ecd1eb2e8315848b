package org.plumbline.core.optimize;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.plumbline.core.objective.NetworkObjective;
import org.plumbline.core.objective.Objective;
import org.plumbline.core.objective.Penalty;
import org.plumbline.core.objective.WeightNoise;
import org.plumbline.core.problems.Problem;
import org.plumbline.core.problems.Problems;

/** No optimizer may grow weak: a weak rival would make every race worthless. */
class IterationCountTest {
  private static final Problem PAPER_B = Problems.paperB(1);

  @ParameterizedTest
  @CsvSource({"bpq", "bpq-restart"})
  void bpqConvergesFromEveryStartOfPaperB(String name) {
    List<Result> runs = runs(name, PAPER_B, -6, 20);
    assertThat(runs).allMatch(Result::converged);
    assertThat(medianIterations(runs)).isLessThanOrEqualTo(200);
  }

  /**
   * The bound is 1.3 times the last column. For L-BFGS that is the median of SciPy's L-BFGS-B with
   * m = 10. For lm it is its own median, which is 159, 86 and 181 for SciPy.
   */
  @ParameterizedTest
  @CsvSource({"lbfgs, -6, 374", "lbfgs, -14, 2754", "lm, -6, 57", "lm, -14, 87"})
  void rivalsKeepTheirPaceOnPaperB(String name, int log2Mu, int median) {
    assertThat(medianIterations(runs(name, PAPER_B, log2Mu, 20))).isLessThanOrEqualTo(1.3 * median);
  }

  @ParameterizedTest
  @CsvSource({"lbfgs, -3, 2525", "lm, -3, 77"})
  void rivalsKeepTheirPaceOnTheMediumProblem(String name, int log2Mu, int median) {
    List<Result> runs = runs(name, Problems.medium(1), log2Mu, 5);
    assertThat(medianIterations(runs)).isLessThanOrEqualTo(1.3 * median);
  }

  @Test
  void bpqSpendsAboutOneGradientAndOneCurvatureAnIteration() {
    for (Result run : runs("bpq", PAPER_B, -6, 5)) {
      assertThat(run.work().evaluations()).isBetween(run.iterations(), run.iterations() * 5 / 4);
      assertThat(run.work().curvatures()).isBetween(run.iterations(), run.iterations() * 5 / 4);
    }
  }

  @Test
  void bpqAndLbfgsAgreeOnAMinimumOfTheRegularizedObjective() {
    Problem problem = Problems.paperA2x7(1);
    Objective noisy = objective(problem, -10).withNoise(WeightNoise.additive(0.2));
    Result bpq = Bpq.standard().minimize(noisy, problem.start(0), StoppingRule.PAPER_B);
    assertThat(bpq.converged()).isTrue();
    Result further =
        Lbfgs.standard()
            .minimize(noisy, bpq.point(), StoppingRule.PAPER_B.withMeanSquareGradient(1e-18));
    // |∇F|² / 2μ, with |∇F|² below 29e-12, is what the penalty's curvature alone would leave.
    assertThat(bpq.value() - further.value()).isBetween(0.0, 1.5e-8);
  }

  private static NetworkObjective objective(Problem problem, int log2Mu) {
    return NetworkObjective.of(problem.network(), problem.training())
        .withPenalty(Penalty.SQUARED, Math.scalb(1.0, log2Mu));
  }

  private static List<Result> runs(String name, Problem problem, int log2Mu, int starts) {
    Objective objective = objective(problem, log2Mu);
    return LongStream.range(0, starts)
        .mapToObj(
            s -> Optimizers.named(name).minimize(objective, problem.start(s), StoppingRule.PAPER_B))
        .toList();
  }

  /** Returns the upper median, with a run that did not converge as infinite. */
  private static double medianIterations(List<Result> runs) {
    return runs.stream()
        .mapToDouble(run -> run.converged() ? (double) run.iterations() : Double.POSITIVE_INFINITY)
        .sorted()
        .toArray()[runs.size() / 2];
  }
}
