package org.plumbline.verification.montecarlo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.rng.sampling.distribution.ZigguratSampler;
import org.apache.commons.statistics.distribution.BinomialDistribution;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.plumbline.verification.Verdict;

class MonteCarloCheckTest {
  private static final MonteCarloCheck CHECK = MonteCarloCheck.defaults().withDraws(10_000);

  // A rate that is high enough to be counted in few runs.
  private static final double RATE = 0.02;
  private static final int RUNS = 2000;
  private static final BinomialDistribution ALARMS = BinomialDistribution.of(RUNS, RATE);

  enum Law {
    UNIFORM(0.5, UniformRandomProvider::nextDouble),
    EXPONENTIAL(1, r -> -Math.log1p(-r.nextDouble())),
    LOG_NORMAL(Math.exp(0.5), r -> Math.exp(ZigguratSampler.NormalizedGaussian.of(r).sample())),
    RARE_EVENT(0.02, r -> r.nextDouble() < 0.02 ? 1 : 0);

    private final double mean;
    private final ToDoubleFunction<UniformRandomProvider> draw;

    Law(double mean, ToDoubleFunction<UniformRandomProvider> draw) {
      this.mean = mean;
      this.draw = draw;
    }
  }

  @ParameterizedTest
  @EnumSource(Law.class)
  void falseAlarmsKeepToTheRate(Law law) {
    int alarms = alarms(check -> check.mean(law.mean, law.draw));
    System.out.println(law + ": " + alarms + " false alarms in " + RUNS + " at a rate of " + RATE);
    assertThat(alarms).isLessThanOrEqualTo(ALARMS.inverseSurvivalProbability(1e-3));
  }

  @Test
  void theRateIsSharedAmongEntriesAndNotWasted() {
    double[] halves = {0.5, 0.5, 0.5, 0.5};
    assertThat(alarms(check -> check.means(halves, r -> r.doubles(4).toArray())))
        .isBetween(
            ALARMS.inverseCumulativeProbability(1e-3), ALARMS.inverseSurvivalProbability(1e-3));
  }

  @ParameterizedTest
  @ValueSource(doubles = {1e-200, 1, 1e200})
  void aFaultAsLargeAsTheResolutionIsCaughtAtAnyScale(double scale) {
    ToDoubleFunction<UniformRandomProvider> draw = r -> scale * r.nextDouble();
    double resolution = CHECK.mean(scale / 2, draw).assertCorrect().resolution();
    // Twice 4.9 standard errors of 0.289 / 100, over the mean of 0.5.
    assertThat(resolution).isBetween(0.055, 0.058);
    for (double factor : new double[] {1 - resolution, 1 + resolution}) {
      assertThatThrownBy(CHECK.mean(factor * scale / 2, draw)::assertCorrect)
          .isInstanceOf(AssertionError.class)
          .hasMessageContaining("is wrong");
    }
  }

  @Test
  void theWrongEntryIsNamed() {
    MonteCarloReport report =
        CHECK.means(new double[] {0.5, 0.6, Double.NaN}, r -> r.doubles(3).toArray());
    assertThat(report.entries())
        .map(MeanEntry::verdict)
        .containsExactly(Verdict.CORRECT, Verdict.WRONG, Verdict.WRONG);
    assertThat(report.worst().index()).isEqualTo(2);
  }

  @Test
  void anAllowanceCoversAKnownBias() {
    assertThat(CHECK.mean(0.55, Law.UNIFORM.draw).verdict()).isEqualTo(Verdict.WRONG);
    assertThat(CHECK.withAllowance(0.05).mean(0.55, Law.UNIFORM.draw).verdict())
        .isEqualTo(Verdict.CORRECT);
    assertThat(CHECK.withRelativeAllowance(0.1).mean(0.55, Law.UNIFORM.draw).verdict())
        .isEqualTo(Verdict.CORRECT);
  }

  @Test
  void oneUndecidedEntryLeavesTheWholeUndecided() {
    MonteCarloReport report =
        CHECK.means(new double[] {0.5, 1e-9}, r -> new double[] {r.nextDouble(), 0});
    assertThat(report.entries().get(0).verdict()).isEqualTo(Verdict.CORRECT);
    assertThat(report.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
  }

  @Test
  void tooLittleEvidenceIsInconclusive() {
    assertThat(CHECK.withDraws(10).mean(0.5, Law.UNIFORM.draw).verdict())
        .isEqualTo(Verdict.INCONCLUSIVE);
    assertThat(CHECK.mean(1e-9, r -> r.nextDouble() < 1e-9 ? 1 : 0).verdict())
        .isEqualTo(Verdict.INCONCLUSIVE);
  }

  @Test
  void badArgumentsAreNamed() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> CHECK.mean(0, r -> Double.NaN))
        .withMessageContaining("draw[0]");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> CHECK.withFalseAlarmRate(1))
        .withMessageContaining("between 0 and 1");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> CHECK.withDraws(7))
        .withMessageContaining("at least 8");
  }

  private static int alarms(Function<MonteCarloCheck, MonteCarloReport> run) {
    MonteCarloCheck check = CHECK.withDraws(300).withFalseAlarmRate(RATE);
    return (int)
        IntStream.range(0, RUNS)
            .filter(seed -> run.apply(check.withSeed(seed)).verdict() == Verdict.WRONG)
            .count();
  }

  /** The first draws of exp(-1000 u) can be 1e-200 times those that carry its mean of 0.001. */
  @Test
  void drawsOfVeryDifferentSizesRaiseNoFalseAlarm() {
    ToDoubleFunction<UniformRandomProvider> draw = r -> Math.exp(-1000 * r.nextDouble());
    for (int seed = 0; seed < 20; seed++) {
      MeanEntry entry = CHECK.withSeed(seed).mean(0.001, draw).worst();
      assertThat(entry.verdict()).as("seed %d", seed).isNotEqualTo(Verdict.WRONG);
      assertThat(entry.standardError()).isBetween(1e-5, 1e-3);
    }
  }
}
