package org.plumbline.core.optimize;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.plumbline.core.objective.Evaluator;
import org.plumbline.core.objective.NetworkObjective;
import org.plumbline.core.objective.Objective;
import org.plumbline.core.objective.Penalty;
import org.plumbline.core.problems.Problem;
import org.plumbline.core.problems.Problems;

/** Level points that are no minimum, although F curves upwards along nearly every direction. */
class FalseConvergenceTest {
  private static final List<String> NAMES = List.of("bpq", "lbfgs", "scg", "lm");
  private static final StoppingRule RULE = StoppingRule.DEFAULT.withMaxEvaluations(1000);

  /** Each formula is the one residual, and is least where it is {@code lowest}. */
  @ParameterizedTest
  @CsvSource({
    "an inflection, b1^3+b1^4+(b2-1)^2+1, 0.89453125, 1, 2",
    "an oblique inflection, (b1+b2-3)^3+(b1+b2-3)^4+(b2-b1)^2+1, 0.89453125, 2, 2.5",
    "an oblique plateau, (b1-b2)^2+(1-exp(-b1-b2))^2+1, 1, 12, 13",
    "a narrow valley, 10^14*(b1-1.1*b2)^2+(b1+b2-4)^2/100+1, 1, 1, 1.3"
  })
  void onlyTheMinimumIsConverged(String name, String formula, double lowest, double x, double y) {
    assertHonest(Regression.of(formula, 2, new double[][] {{0}}), lowest * lowest / 2, x, y);
  }

  @Test
  void aLineThroughTimestampsIsNotConvergedAtTheirMean() {
    double[][] rows = new double[10][];
    Arrays.setAll(rows, i -> new double[] {3 + i, 1.7e9 + 60 * i});
    assertHonest(Regression.of("b1+b2*x", 2, rows), 0, 1, 1);
  }

  /** The last parameter starts at 0, where its slope is 0 for good. */
  @ParameterizedTest
  @ValueSource(ints = {13, 30})
  void oneWayDownAmongManyMakesASaddle(int n) {
    String bowl =
        IntStream.range(1, n).mapToObj(k -> "(" + k + "*(b" + k + "-1))^2").collect(joining("+"));
    double[] start = new double[n];
    Arrays.fill(start, 0, n - 1, 1.01);
    Objective objective = Regression.of(bowl + "+(b" + n + "^2-1)^2+1", n, new double[][] {{0}});
    assertThat(Bpq.standard().minimize(objective, start, RULE).reason())
        .isEqualTo(StopReason.PLATEAU);
  }

  /** The way down curves 1e-6 as much as the steepest way up. */
  @ParameterizedTest
  @CsvSource({"-1, PLATEAU", "1, CONVERGED"})
  void aShallowSaddleAmongHundredsOfParametersIsToldFromAMinimum(int sign, StopReason expected) {
    int n = 300;
    Objective objective =
        new Objective() {
          @Override
          public int dimension() {
            return n;
          }

          @Override
          public Evaluator newEvaluator() {
            return (x, gradient) -> {
              double y = x[0] - 1;
              gradient[0] = 1e-3 * (sign * y + y * y * y);
              double value = 1 + 1e-3 * (sign * y * y / 2 + y * y * y * y / 4);
              for (int k = 1; k < n; k++) {
                gradient[k] = 3 * k * (x[k] - 1);
                value += gradient[k] * (x[k] - 1) / 2;
              }
              return value;
            };
          }
        };
    double[] start = IntStream.range(0, n).mapToDouble(k -> 1 + Math.sin(k) / 2).toArray();
    for (String name : List.of("bpq", "lbfgs", "scg")) {
      Result result = Optimizers.named(name).minimize(objective, start, StoppingRule.DEFAULT);
      assertThat(result.reason()).as(name).isEqualTo(expected);
    }
  }

  /** Each falls like a bowl around the origin until the last few powers of ten. */
  @ParameterizedTest
  @ValueSource(doubles = {1e9, 1e13, 1e16, 1e25})
  void aFarStartDoesNotCoarsenTheTest(double far) {
    double[][] rows = {{2, 0}, {5, 1}};
    assertHonest(Regression.of("b1^2+b2^2*x", 2, rows), 0, far, 2 * far);
    assertHonest(Regression.of("(1-x)*(10*(b2-b1^2)+2)+x*(b1+4)", 2, rows), 0, -1.2 * far, far);
    Result line =
        Bpq.standard().minimize(Regression.of("b1+b2*x", 2, rows), new double[] {far, far}, RULE);
    assertThat(line.converged()).isTrue();
    assertThat(line.point()).containsExactly(new double[] {2, 3}, within(1e-12));
  }

  /** Slow methods creep along the valley, at a slope that is negligible beside the constant. */
  @ParameterizedTest
  @ValueSource(strings = {"supersab", "adam"})
  void aLargeConstantDoesNotEndARunEarly(String name) {
    Objective objective =
        Regression.of("(100*(b2-b1^2)^2+(1-b1)^2+10^10)^0.5", 2, new double[][] {{0}});
    Result result =
        Optimizers.named(name).minimize(objective, new double[] {-1.2, 1}, StoppingRule.DEFAULT);
    assertThat(result.point()).containsExactly(new double[] {1, 1}, within(1e-2));
  }

  /** Units that start alike stay alike. */
  @Test
  void aNetworkOfEqualUnitsEndsOnASaddle() {
    Problem problem = Problems.medium(1);
    Objective objective =
        NetworkObjective.of(problem.network(), problem.training())
            .withPenalty(Penalty.SQUARED, 0.125);
    double[] start = new double[objective.dimension()];
    Arrays.fill(start, 0.1);
    assertThat(Lbfgs.standard().minimize(objective, start, RULE).converged()).isFalse();
  }

  @ParameterizedTest
  @ValueSource(strings = {"b1+b2", "b1*b2"})
  void aFlatValleyIsStillAMinimum(String formula) {
    Objective objective = Regression.of(formula, 2, new double[][] {{2}, {3}});
    for (String name : NAMES) {
      Result result = Optimizers.named(name).minimize(objective, new double[] {1, 0.5}, RULE);
      assertThat(result.reason()).as(name).isEqualTo(StopReason.CONVERGED);
    }
  }

  private static void assertHonest(Regression objective, double minimum, double... start) {
    for (String name : NAMES) {
      Result result = Optimizers.named(name).minimize(objective, start, RULE);
      assertThat(result.converged() && result.value() > minimum + 1e-6)
          .as("%s is converged at %s", name, result.value())
          .isFalse();
    }
  }
}
