package org.plumbline.core.noise;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.plumbline.core.kernel.KernelKind;
import org.plumbline.core.network.Network;
import org.plumbline.core.network.Patterns;
import org.plumbline.core.noise.NoiseTraining.Method;
import org.plumbline.core.noise.NoiseTraining.Result;
import org.plumbline.core.noise.NoiseTraining.Step;
import org.plumbline.core.objective.NetworkObjective;
import org.plumbline.core.objective.WeightNoise;

class NoiseTrainingTest {
  private static final NetworkObjective PLAIN =
      NetworkObjective.of(
              Network.of(1, 1, 1), Patterns.of(3, 1, 1, (p, i) -> p - 1, (p, m) -> 0.5 * p))
          .withKernel(KernelKind.SCALAR);
  private static final NetworkObjective NOISY = PLAIN.withNoise(WeightNoise.additive(0.3));
  private static final double[] START = {0.2, 0.9, -0.1, 0.7};

  @Test
  void theRateIsHeldAndThenFallsByAFactorEachEpoch() {
    RateSchedule schedule = new RateSchedule(0.8, 2, 0.5, 4);
    assertThat(List.of(0, 1, 2, 3)).map(schedule::rate).containsExactly(0.8, 0.8, 0.4, 0.2);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new RateSchedule(0.1, 1, 1.5, 4))
        .withMessageContaining("decay");
  }

  @Test
  void eachEpochUsesItsOwnRate() {
    double[] first = batch(RateSchedule.constant(0.1, 1)).run(START, 1).weights();
    assertThat(batch(new RateSchedule(0.1, 1, 0.5, 2)).run(START, 1).weights())
        .containsExactly(batch(RateSchedule.constant(0.05, 1)).run(first, 1).weights());
  }

  @ParameterizedTest
  @EnumSource(NoiseDistribution.class)
  void manySamplesFollowTheGradientOfTheExpectedError(NoiseDistribution distribution) {
    // E is quadratic in the output layer, so with noise there alone E + R is the exact mean.
    // A draw's gradient varies by under 2, so 40,000 draws at rate 0.1 are good to 0.001.
    NoiseTraining training =
        NoiseTraining.of(
                PLAIN.withNoise(WeightNoise.perLayer(0, 0.6)), RateSchedule.constant(0.1, 1))
            .withStep(Step.PER_BATCH);
    double[] sampled =
        training
            .withMethod(Method.STOCHASTIC)
            .withSamples(40_000, distribution)
            .run(START, 5)
            .weights();
    assertThat(sampled).containsExactly(training.run(START, 5).weights(), within(0.004));
    double[] withoutNoise = training.withPlainEpochs(1).run(START, 5).weights();
    assertThat(Math.abs(sampled[1] - withoutNoise[1])).isGreaterThan(0.01);
  }

  @ParameterizedTest
  @EnumSource(Method.class)
  void startsOnThePlainErrorAndThenSwitches(Method method) {
    RateSchedule schedule = RateSchedule.constant(0.05, 3);
    List<double[]> plain = new ArrayList<>();
    List<double[]> switched = new ArrayList<>();
    NoiseTraining.of(PLAIN, schedule).run(START, 7, (weights, epochs) -> plain.add(weights));
    NoiseTraining.of(NOISY, schedule)
        .withMethod(method)
        .withPlainEpochs(2)
        .run(START, 7, (weights, epochs) -> switched.add(weights));
    assertThat(switched.get(1)).isEqualTo(plain.get(1));
    assertThat(switched.get(2)).isNotEqualTo(plain.get(2));
  }

  @Test
  void theSeedAloneDecidesARun() {
    NoiseTraining training =
        NoiseTraining.of(NOISY, RateSchedule.constant(0.05, 5)).withMethod(Method.STOCHASTIC);
    assertThat(training.run(START, 1).weights())
        .isEqualTo(training.run(START, 1).weights())
        .isNotEqualTo(training.run(START, 2).weights());
  }

  @ParameterizedTest
  @EnumSource(Method.class)
  void aDivergenceEndsTheRunOnFiniteWeights(Method method) {
    Result result =
        NoiseTraining.of(NOISY, RateSchedule.constant(50, 1000)).withMethod(method).run(START, 1);
    assertThat(result.diverged()).isTrue();
    assertThat(result.epochs()).isLessThan(1000);
    assertThat(Arrays.stream(result.weights()).allMatch(Double::isFinite)).isTrue();
  }

  private static NoiseTraining batch(RateSchedule schedule) {
    return NoiseTraining.of(NOISY, schedule).withStep(Step.PER_BATCH);
  }
}
