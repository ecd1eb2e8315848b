package org.plumbline.core.compose;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;
import org.plumbline.core.Seeds;
import org.plumbline.core.kernel.KernelKind;
import org.plumbline.core.network.Network;
import org.plumbline.core.network.Patterns;
import org.plumbline.core.objective.Capability;
import org.plumbline.core.objective.Evaluator;
import org.plumbline.core.objective.NetworkObjective;
import org.plumbline.core.objective.Objective;
import org.plumbline.core.objective.WeightNoise;
import org.plumbline.core.optimize.Bpq;
import org.plumbline.core.optimize.Result;
import org.plumbline.core.optimize.StoppingRule;

class ComposedObjectivesTest {
  private static final Offset<Double> ROUNDING = within(1e-12);
  private static final Network NETWORK = Network.of(1, 2, 1);
  private static final int SIZE = NETWORK.weightCount();
  private static final double[] POINT = Seeds.stream(1).doubles(SIZE, -1, 1).toArray();
  private static final double[] DIRECTION = Seeds.stream(2).doubles(SIZE, -1, 1).toArray();

  @Test
  void aSumOfTwoPatternSetsIsTheObjectiveOfTheirUnion() {
    Objective sum = SumObjective.of(onPatterns(0, 2), onPatterns(2, 3));
    assertThat(sum.patternCount()).isEqualTo(5);
    Evaluator parts = bound(sum, POINT);
    Evaluator whole = bound(onPatterns(0, 5), POINT);
    assertThat(parts.positiveCurvature(DIRECTION))
        .isCloseTo(whole.positiveCurvature(DIRECTION), ROUNDING);
    assertThat(product(parts, DIRECTION)).containsExactly(product(whole, DIRECTION), ROUNDING);
    assertThat(matrix(parts, SIZE)).containsExactly(matrix(whole, SIZE), ROUNDING);
    for (int[] range : new int[][] {{0, 2}, {1, 4}, {2, 5}, {3, 4}}) {
      double[] found = new double[SIZE];
      double[] expected = new double[SIZE];
      assertThat(parts.rangeGradient(POINT, range[0], range[1], found))
          .isCloseTo(whole.rangeGradient(POINT, range[0], range[1], expected), ROUNDING);
      assertThat(found).containsExactly(expected, ROUNDING);
    }
  }

  @Test
  void aRestrictionPicksRowsAndColumnsInItsOwnOrder() {
    RestrictedObjective restricted = RestrictedObjective.of(onPatterns(0, 5), POINT, 5, 1);
    Evaluator part = bound(restricted, restricted.select(POINT));
    Evaluator whole = bound(onPatterns(0, 5), POINT);
    double[] all = matrix(whole, SIZE);
    assertThat(matrix(part, 2))
        .containsExactly(all[5 * SIZE + 5], all[5 * SIZE + 1], all[SIZE + 5], all[SIZE + 1]);
    assertThat(product(part, new double[] {2, 3}))
        .containsExactly(restricted.select(product(whole, new double[] {0, 3, 0, 0, 0, 2, 0})));
    double[] found = new double[2];
    double[] expected = new double[SIZE];
    part.rangeGradient(restricted.select(POINT), 1, 3, found);
    whole.rangeGradient(POINT, 1, 3, expected);
    assertThat(found).containsExactly(expected[5], expected[1]);
  }

  @Test
  void bpqTrainsTheOutputLayerAgainstHiddenNoiseOnUnlabelledInputs() {
    Objective sum =
        SumObjective.of(
            onPatterns(0, 5),
            onPatterns(5, 4).withNoise(WeightNoise.perLayer(0.3, 0)).withoutError());
    assertThat(sum.capabilities())
        .containsExactlyInAnyOrder(
            Capability.CURVATURE, Capability.NORMAL_MATRIX, Capability.PATTERN_RANGE);
    RestrictedObjective outputs = RestrictedObjective.of(sum, POINT, 4, 5, 6);
    Result result = Bpq.original().minimize(outputs, outputs.select(POINT), StoppingRule.DEFAULT);
    // It is a quadratic in three weights, which exact steps finish in three.
    assertThat(result.converged()).isTrue();
    assertThat(result.iterations()).isLessThan(10);
    assertThat(outputs.expand(result.point())).startsWith(POINT[0], POINT[1], POINT[2], POINT[3]);
  }

  @Test
  void refusesPartsThatDoNotFit() {
    Objective whole = onPatterns(0, 2);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> RestrictedObjective.of(whole, POINT, 1, 1))
        .withMessageContaining("twice");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> RestrictedObjective.of(whole, POINT, SIZE))
        .withMessageContaining("[0, 7)");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> SumObjective.of(whole, RestrictedObjective.of(whole, POINT, 0)))
        .withMessageContaining("7 and 1");
  }

  private static NetworkObjective onPatterns(int first, int count) {
    Patterns patterns =
        Patterns.of(count, 1, 1, (p, i) -> first + p - 3, (p, m) -> Math.sin(first + p));
    return NetworkObjective.of(NETWORK, patterns).withKernel(KernelKind.SCALAR);
  }

  private static Evaluator bound(Objective objective, double[] point) {
    Evaluator evaluator = objective.newEvaluator();
    evaluator.value(point);
    return evaluator;
  }

  private static double[] product(Evaluator evaluator, double[] direction) {
    double[] product = new double[direction.length];
    evaluator.hessianVector(direction, product);
    return product;
  }

  private static double[] matrix(Evaluator evaluator, int size) {
    double[] matrix = new double[size * size];
    evaluator.normalMatrix(matrix);
    return matrix;
  }
}
