package org.plumbline.core.optimize;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;
import static org.plumbline.core.optimize.SumOfSquares.BEALE;
import static org.plumbline.core.optimize.SumOfSquares.LIFTED_BOOTH;
import static org.plumbline.core.optimize.SumOfSquares.ROSENBROCK;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** What every optimizer promises. */
@ParameterizedClass
@MethodSource("optimizers")
class OptimizerContractTest {
  private static final StoppingRule RULE = StoppingRule.DEFAULT.withMaxEvaluations(200_000);

  private final Optimizer optimizer;

  OptimizerContractTest(Optimizer optimizer) {
    this.optimizer = optimizer;
  }

  static Stream<Named<Optimizer>> optimizers() {
    return Stream.concat(
            Optimizers.all().stream(),
            Stream.of("bpq-restart-5", "bpq-window-5").map(Optimizers::named))
        .map(each -> Named.of(each.name() + " " + each.settings(), each));
  }

  @Test
  void findsKnownMinima() {
    for (SumOfSquares function : List.of(ROSENBROCK, BEALE, LIFTED_BOOTH)) {
      Result result = optimizer.minimize(function, function.start(), RULE);
      assertThat(result.reason())
          .as("%s on %s", optimizer.name(), function)
          .isEqualTo(StopReason.CONVERGED);
      // Lifted Booth is level at a slope of 1e-8 of F / 1,000, and its least eigenvalue is 1.
      assertThat(result.point()).containsExactly(function.minimum(), within(1e-5));
      assertThat(result.value()).isEqualTo(function.newEvaluator().value(result.point()));
    }
  }

  @Test
  void startAtTheMinimumCostsOneEvaluationAndTheProbes() {
    Result result = optimizer.minimize(BEALE, BEALE.minimum(), RULE);
    assertThat(result.converged()).isTrue();
    assertThat(result.iterations()).isZero();
    assertThat(result.work().evaluations()).isEqualTo(1 + 1 + BEALE.dimension() + 2);
  }

  @Test
  void plateauOrMaximumIsNotCalledConverged() {
    SumOfSquares.Residuals tail =
        (x, y) -> {
          double e = Math.exp(-30 * (x + 1));
          return new double[][] {{1 + e, -30 * e, 0, 900 * e, 0, 0}, {y - 1, 0, 1, 0, 0, 0}};
        };
    SumOfSquares function = new SumOfSquares("tail", tail, new double[] {1, 2}, new double[2]);
    assertThat(optimizer.minimize(function, function.start(), RULE).reason())
        .isEqualTo(StopReason.PLATEAU);
    Result top =
        fromOrigin((x, y) -> new double[][] {{1 - x * x - y * y, -2 * x, -2 * y, -2, 0, -2}});
    assertThat(top.reason()).isEqualTo(StopReason.PLATEAU);
  }

  /** F rises steeply along x, and falls gently along y. */
  @Test
  void saddleIsNotCalledConverged() {
    Result result =
        fromOrigin(
            (x, y) -> new double[][] {{10 * x, 10, 0, 0, 0, 0}, {1 - y * y, 0, -2 * y, 0, 0, -2}});
    assertThat(result.reason()).isEqualTo(StopReason.PLATEAU);
  }

  @Test
  void minimumOfZeroAtTheOriginIsFound() {
    SumOfSquares.Residuals bowl =
        (x, y) -> new double[][] {{x + y, 1, 1, 0, 0, 0}, {3 * y, 0, 3, 0, 0, 0}};
    SumOfSquares function = new SumOfSquares("bowl", bowl, new double[] {1, 2}, new double[2]);
    Result result = optimizer.minimize(function, function.start(), RULE);
    assertThat(result.reason()).isEqualTo(StopReason.CONVERGED);
    assertThat(result.point()).containsExactly(function.minimum(), within(1e-12));
  }

  @Test
  void neverExceedsItsBudgets() {
    for (int budget = 1; budget < 12; budget++) {
      Result byEvaluations = onRosenbrock(RULE.withMaxEvaluations(budget), Observer.NONE);
      assertThat(byEvaluations.reason()).isEqualTo(StopReason.BUDGET);
      assertThat(byEvaluations.work().evaluations()).isEqualTo(budget);
    }
    for (int budget = 0; budget < 4; budget++) {
      Result byIterations = onRosenbrock(RULE.withMaxIterations(budget), Observer.NONE);
      assertThat(byIterations.reason()).isEqualTo(StopReason.BUDGET);
      assertThat(byIterations.iterations()).isEqualTo(budget);
    }
  }

  @Test
  void stopsAtATargetValue() {
    Result result = onRosenbrock(RULE.withTargetValue(0.5), Observer.NONE);
    assertThat(result.reason()).isEqualTo(StopReason.TARGET_REACHED);
    assertThat(result.value()).isLessThanOrEqualTo(0.5);
  }

  @Test
  void observerAndCurveSeeTheSameRun() {
    List<Double> seen = new ArrayList<>();
    Result result =
        onRosenbrock(
            RULE,
            (iteration, point, value) -> {
              assertThat(iteration).isEqualTo(seen.size());
              return seen.add(ROSENBROCK.newEvaluator().value(point));
            });
    assertThat(seen).hasSize((int) result.iterations() + 1);
    assertThat(result.curve())
        .allSatisfy(at -> assertThat(at.value()).isEqualTo(seen.get((int) at.iteration())));
    assertThat(result.curve().get(0).iteration()).isZero();
    assertThat(result.curve().get(result.curve().size() - 1).iteration())
        .isEqualTo(result.iterations());
    assertThat(ROSENBROCK.start()).containsExactly(-1.2, 1);
  }

  @Test
  void observerCanEndTheRun() {
    Result result = onRosenbrock(RULE, (iteration, point, value) -> iteration < 3);
    assertThat(result.reason()).isEqualTo(StopReason.OBSERVER);
    assertThat(result.iterations()).isEqualTo(3);
  }

  @Test
  void interruptEndsTheRunAndStaysSet() {
    Result result =
        onRosenbrock(
            RULE,
            (iteration, point, value) -> {
              if (iteration == 2) {
                Thread.currentThread().interrupt();
              }
              return true;
            });
    assertThat(Thread.interrupted()).isTrue();
    assertThat(result.reason()).isEqualTo(StopReason.INTERRUPTED);
    assertThat(result.iterations()).isEqualTo(2);
  }

  @Test
  void nanAtTheStartEndsTheRun() {
    Result result = fromOrigin((x, y) -> new double[][] {{Double.NaN, 1, 1, 0, 0, 0}});
    assertThat(result.reason()).isEqualTo(StopReason.NOT_FINITE);
    assertThat(result.iterations()).isZero();
  }

  @Test
  void nanAllAroundTheStartEndsTheRunThere() {
    Result result =
        fromOrigin((x, y) -> new double[][] {{x == 0 && y == 0 ? 1 : Double.NaN, 1, 1, 0, 0, 0}});
    assertThat(result.reason()).isEqualTo(StopReason.NOT_FINITE);
    assertThat(result.point()).containsExactly(0, 0);
    assertThat(result.value()).isEqualTo(0.5);
  }

  @Test
  void minimumBehindAWallOfNanIsNotCalledConverged() {
    Result result =
        fromOrigin(
            (x, y) ->
                new double[][] {{x > 1 ? Double.NaN : x - 2, 1, 0, 0, 0, 0}, {y, 0, 1, 0, 0, 0}});
    assertThat(result.reason()).isIn(StopReason.NOT_FINITE, StopReason.STALLED);
    assertThat(result.point()[0]).isBetween(0.5, 1.0);
  }

  @Test
  void wrongGradientIsNotCalledConverged() {
    Result result =
        fromOrigin((x, y) -> new double[][] {{x - 1, -1, 0, 0, 0, 0}, {y - 1, 0, -1, 0, 0, 0}});
    assertThat(result.converged()).isFalse();
    assertThat(result.value()).isFinite();
  }

  @Test
  void nanInTheSecondDerivativesNeverReachesThePoint() {
    Result result =
        fromOrigin(
            (x, y) -> new double[][] {{x - 1, 1, 0, Double.NaN, 0, 0}, {y - 1, 0, 1, 0, 0, 0}});
    assertThat(result.value()).isBetween(0.0, 1.0);
  }

  @Test
  void badStartIsRefusedByName() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> optimizer.minimize(BEALE, new double[] {1, Double.NaN}, RULE))
        .withMessageContaining("start[1]");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> optimizer.minimize(BEALE, new double[3], RULE))
        .withMessageContaining("length 3");
  }

  private Result onRosenbrock(StoppingRule rule, Observer observer) {
    return optimizer.minimize(ROSENBROCK, ROSENBROCK.start(), rule, observer);
  }

  private Result fromOrigin(SumOfSquares.Residuals residuals) {
    double[] origin = new double[2];
    return optimizer.minimize(
        new SumOfSquares("broken", residuals, origin, origin), origin, StoppingRule.DEFAULT);
  }
}
