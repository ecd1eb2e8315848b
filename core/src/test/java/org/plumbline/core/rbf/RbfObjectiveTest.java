package org.plumbline.core.rbf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIndexOutOfBoundsException;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;
import org.plumbline.core.network.Patterns;
import org.plumbline.core.objective.Evaluator;

class RbfObjectiveTest {
  private static final RbfNetwork NETWORK = new RbfNetwork(1, 1, 1);
  private static final RbfObjective OBJECTIVE =
      RbfObjective.of(NETWORK, Patterns.of(3, 1, 1, (p, i) -> 2.0 * p + 1, (p, m) -> p));

  /** Width 2, centre 1, bias 0.5, weight 3. */
  private static final double[] POINT = {2, 1, 0.5, 3};

  @Test
  void predictsABump() {
    assertThat(NETWORK.predict(POINT, new double[] {3})[0])
        .isCloseTo(0.5 + 3 * Math.exp(-0.5), within(1e-15));
  }

  @Test
  void atItsCentreAUnitFeelsOnlyTheOutputLayersNoise() {
    Evaluator noisy = OBJECTIVE.withNoise(5, 7, 2).newEvaluator();
    double[] plain = new double[4];
    double error = OBJECTIVE.newEvaluator().rangeGradient(POINT, 0, 1, plain);
    double[] gradient = new double[4];
    assertThat(noisy.rangeGradient(POINT, 0, 1, gradient)).isEqualTo(error + 4);
    assertThat(gradient).containsExactly(plain, within(0.0));
  }

  @Test
  void rangesAddUpToTheWhole() {
    Evaluator evaluator = OBJECTIVE.withNoise(0.1, 0.2, 0.3).newEvaluator();
    double[] gradient = new double[4];
    double parts =
        evaluator.rangeGradient(POINT, 0, 1, gradient)
            + evaluator.rangeGradient(POINT, 1, 3, gradient);
    assertThat(parts).isCloseTo(evaluator.value(POINT), within(1e-14));
    assertThatIndexOutOfBoundsException()
        .isThrownBy(() -> evaluator.rangeGradient(POINT, 2, 4, gradient))
        .withMessageContaining("[2, 4)");
  }

  @Test
  void aWidthOfZeroHasNoValue() {
    assertThat(OBJECTIVE.newEvaluator().value(new double[] {0, 1.5, 0.5, 3})).isNaN();
  }
}
