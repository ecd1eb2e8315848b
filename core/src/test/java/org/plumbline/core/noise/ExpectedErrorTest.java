package org.plumbline.core.noise;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.plumbline.core.Progress;
import org.plumbline.core.kernel.KernelKind;
import org.plumbline.core.network.Network;
import org.plumbline.core.network.Patterns;
import org.plumbline.core.objective.NetworkObjective;
import org.plumbline.core.objective.Penalty;
import org.plumbline.core.objective.WeightNoise;

class ExpectedErrorTest {
  private static final double[] WEIGHTS = {0.2, 0.7, -0.1, 1.5, 0.3, -2};
  private static final NetworkObjective OUTPUT_NOISE =
      NetworkObjective.of(
              Network.of(1, 1, 2), Patterns.of(new double[][] {{1}}, new double[][] {{0.5, -1}}))
          .withPenalty(Penalty.SQUARED, 100)
          .withNoise(WeightNoise.perLayer(0, 0.3))
          .withKernel(KernelKind.SCALAR);

  /** The outputs are linear in their own weights, so noise there adds exactly σ² (1 + y²). */
  @ParameterizedTest
  @EnumSource
  void meetsTheExactExpectationWithinFourStandardErrors(NoiseDistribution distribution) {
    double y = Math.tanh(0.9);
    double first = Math.pow(-0.1 + 1.5 * y - 0.5, 2) + 0.09 * (1 + y * y);
    double second = Math.pow(0.3 - 2 * y + 1, 2) + 0.09 * (1 + y * y);
    ExpectedError study = new ExpectedError(OUTPUT_NOISE, distribution, 4000, 1, Progress.NONE);
    ExpectedError.Draws squares =
        study.statistics(WEIGHTS, 1, f -> new double[] {0, Math.pow(f[1] + 1, 2)}).get(1);
    assertThat(squares.standardError()).isLessThan(0.03 * second);
    assertThat(squares.mean()).isCloseTo(second, within(4 * squares.standardError()));
    ExpectedError.Draws error = study.error(WEIGHTS, 1);
    assertThat(error.mean()).isCloseTo((first + second) / 2, within(4 * error.standardError()));
  }

  @Test
  void drawsFollowTheSeedAndNotTheThreads() {
    ExpectedError study = gaussian(OUTPUT_NOISE, 1);
    assertThat(gaussian(OUTPUT_NOISE, 4).error(WEIGHTS, 1))
        .isEqualTo(study.error(WEIGHTS, 1))
        .isNotEqualTo(study.error(WEIGHTS, 2));
  }

  @Test
  void theStandardErrorComesFromPairsAndTheQuantileFromDraws() {
    ExpectedError.Draws draws = new ExpectedError.Draws(List.of(0.0, 2.0, 9.0, 1.0));
    assertThat(draws.standardError()).isCloseTo(2, within(1e-15));
    assertThat(draws.quantile(0.75)).isEqualTo(2);
    assertThat(draws.quantile(0.76)).isEqualTo(9);
  }

  @Test
  void aShareThatIsAWholeNumberOfDrawsTakesNoMore() {
    ExpectedError.Draws draws =
        new ExpectedError.Draws(IntStream.rangeClosed(1, 100).asDoubleStream().boxed().toList());
    for (int percent = 1; percent <= 100; percent++) {
      assertThat(draws.quantile(percent / 100.0)).isEqualTo(percent);
    }
  }

  @Test
  void anObjectiveWithoutItsErrorTermStillGivesTheError() {
    NetworkObjective objective =
        NetworkObjective.of(Network.of(1, 1, 2), Patterns.of(1, 1, 2, (p, i) -> 1, (p, m) -> m))
            .withNoise(WeightNoise.additive(0.1))
            .withKernel(KernelKind.SCALAR);
    assertThat(gaussian(objective.withoutError(), 1).error(WEIGHTS, 1))
        .isEqualTo(gaussian(objective, 1).error(WEIGHTS, 1));
  }

  private static ExpectedError gaussian(NetworkObjective objective, int threads) {
    return new ExpectedError(objective, NoiseDistribution.GAUSSIAN, 11, threads, Progress.NONE);
  }
}
