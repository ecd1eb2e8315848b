package org.plumbline.core.problems;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.plumbline.core.network.Network;
import org.plumbline.core.network.Patterns;

class ProblemsTest {
  private static final List<LongFunction<Problem>> ALL =
      List.of(
          Problems::paperB,
          Problems::paperA1x3,
          Problems::paperA2x7,
          Problems::paperA6x20,
          Problems::medium,
          Problems::large);

  @Test
  void shapesAreThePapers() {
    assertThat(ALL.stream().map(each -> shape(each.apply(1))))
        .containsExactly(
            "1-5-1x30 LOGISTIC",
            "1-3-1x5 TANH",
            "2-7-1x12 TANH",
            "6-20-1x80 TANH",
            "8-16-1x1000 LOGISTIC",
            "16-64-1x2000 TANH");
  }

  @Test
  void seedsDecidePatternsAndStarts() {
    for (LongFunction<Problem> each : ALL) {
      Problem problem = each.apply(1);
      assertThat(problem.training().inputRow(4))
          .isEqualTo(each.apply(1).training().inputRow(4))
          .isNotEqualTo(each.apply(2).training().inputRow(4))
          .isNotEqualTo(problem.test().inputRow(4));
      assertThat(problem.start(1)).isEqualTo(problem.start(1)).isNotEqualTo(problem.start(2));
    }
  }

  @Test
  void paperBsTargetsAreItsFunctionPlusNoise() {
    Patterns test = Problems.paperB(1).test();
    double meanSquare =
        mean(
            test,
            p -> {
              double x = test.input(p, 0);
              return Math.pow(test.target(p, 0) - (1 - x + 2 * x * x) * Math.exp(-x * x / 2), 2);
            });
    // Four standard errors: 0.2 / √(2 · 5000), and (4 / √12) / √5000.
    assertThat(Math.sqrt(meanSquare)).isCloseTo(0.2, within(0.008));
    assertThat(mean(test, p -> Math.abs(test.input(p, 0)))).isCloseTo(2, within(0.066));
  }

  @Test
  void paperAsTargetsAreTheSineOfTheSum() {
    Patterns patterns = Problems.paperA2x7(1).training();
    for (int p = 0; p < patterns.count(); p++) {
      assertThat(patterns.target(p, 0))
          .isEqualTo(StrictMath.sin(patterns.input(p, 0) + patterns.input(p, 1)));
    }
  }

  @Test
  void paperBsStartPredictsTheMean() {
    Problem problem = Problems.paperB(1);
    Patterns patterns = problem.training();
    double mean = mean(patterns, p -> patterns.target(p, 0));
    double variance = mean(patterns, p -> Math.pow(patterns.target(p, 0) - mean, 2));
    assertThat(problem.trainingRmse(problem.start(3)))
        .isCloseTo(Math.sqrt(variance), within(1e-14));
  }

  @Test
  void uniformStartFillsEachLayersRange() {
    double[] start = Problems.large(1).withStartRange(3).start(1);
    double hidden = Arrays.stream(start, 0, 17 * 64).map(Math::abs).max().orElseThrow();
    double output = Arrays.stream(start, 17 * 64, start.length).map(Math::abs).max().orElseThrow();
    // All 65 output weights fall short of 0.85 with a chance of 3e-5.
    assertThat(hidden * Math.sqrt(17) / 3).isBetween(0.99, 1.0);
    assertThat(output * Math.sqrt(65) / 3).isBetween(0.85, 1.0);
  }

  @Test
  void patternsOfAnotherShapeAreRefused() {
    Patterns patterns = Problems.paperB(1).training();
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Problem.of(Network.of(2, 3, 1), patterns, patterns))
        .withMessageContaining("2 inputs and 1 outputs, but the patterns have 1 and 1");
  }

  private static double mean(Patterns patterns, IntToDoubleFunction term) {
    return IntStream.range(0, patterns.count()).mapToDouble(term).average().orElseThrow();
  }

  private static String shape(Problem problem) {
    Network network = problem.network();
    return (network.inputs() + "-" + network.hidden() + "-" + network.outputs())
        + ("x" + problem.training().count() + " " + network.activation());
  }
}
