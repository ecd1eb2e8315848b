package org.plumbline.benchmarks.tracking.history;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.plumbline.benchmarks.tracking.Samples;
import org.plumbline.benchmarks.tracking.compare.Verdict;
import org.plumbline.core.Seeds;

/** The error rates of the check on simulated series of 50 runs with 3% noise. */
class HistoryRatesTest {
  private static final int RUNS = 50;
  private static final double NOISE = 0.03;
  private static final int SERIES = Samples.EXHAUSTIVE ? 10_000 : 200;

  @ParameterizedTest
  @ValueSource(ints = {45, 25, 10})
  void aStepOfTenPerCentIsPlacedWithinOneRun(int at) {
    double placed =
        share(
            "step placed, " + (RUNS - at) + " runs on",
            SERIES,
            seed -> isPlaced(Histories.trend(stepped(seed, at)), at));
    assertThat(placed).isGreaterThanOrEqualTo(0.9);
  }

  @Test
  void theCorrectionForTwentyBenchmarksCostsLittle() {
    double placed =
        share(
            "step placed among 20 benchmarks, 5 runs on",
            SERIES / 5,
            seed -> {
              double[][] suite = new double[20][];
              Arrays.setAll(
                  suite, b -> b == 0 ? stepped(seed, 45) : flat(Seeds.derive(seed, b), 0));
              return Histories.check(Histories.runs(suite)).trends().stream()
                  .anyMatch(t -> t.id().name().equals("b0") && isPlaced(t, 45));
            });
    assertThat(placed).isGreaterThanOrEqualTo(0.7);
  }

  @ParameterizedTest
  @ValueSource(doubles = {1, 1.1, 1.5, 0.7})
  void flatAndOnceSpikedSeriesAreSeldomFlagged(double spike) {
    double flagged =
        share(
            "flagged either way at a look, one run times " + spike,
            SERIES,
            seed -> {
              double[] scores = flat(seed, 0);
              scores[(int) (seed % RUNS)] *= spike;
              Verdict verdict = Histories.trend(scores).verdict();
              return verdict == Verdict.REGRESSED || verdict == Verdict.IMPROVED;
            });
    assertThat(flagged).isLessThanOrEqualTo(0.02);
  }

  /** A test at 1% a look, repeated like this, fails about 22% of flat series. */
  @ParameterizedTest
  @ValueSource(doubles = {0, 0.3})
  void lookingAfterEveryRunStillRaisesFewAlarms(double correlation) {
    double flagged =
        share(
            "failed at any of 50 looks, correlation " + correlation,
            SERIES / 4,
            seed -> {
              List<Run> runs = Histories.runs(flat(seed, correlation));
              return IntStream.rangeClosed(SeriesFit.FEWEST_RUNS, RUNS)
                  .anyMatch(n -> Histories.check(runs.subList(0, n)).count(Verdict.REGRESSED) > 0);
            });
    assertThat(flagged).isLessThan(correlation == 0 ? 0.1 : 0.22);
  }

  @Test
  void correlatedRunsAreSeldomFlaggedAtALook() {
    double flagged =
        share(
            "failed at a look, correlation 0.3",
            SERIES,
            seed -> Histories.trend(flat(seed, 0.3)).verdict() == Verdict.REGRESSED);
    assertThat(flagged).isLessThanOrEqualTo(0.03);
  }

  @Test
  void creepOfTenPerCentIsFound() {
    double found =
        share(
            "creep of 10% in 50 runs found",
            SERIES,
            seed ->
                Histories.trend(Histories.noisy(seed, RUNS, NOISE, 0, k -> 1 + 0.002 * k)).verdict()
                    == Verdict.REGRESSED);
    assertThat(found).isGreaterThanOrEqualTo(0.9);
  }

  private static boolean isPlaced(Trend trend, int at) {
    return trend.verdict() == Verdict.REGRESSED
        && trend.finding() == Trend.Finding.STEP
        && Math.abs(trend.since().orElseThrow() - at) <= 1;
  }

  private static double[] stepped(long seed, int at) {
    return Histories.noisy(seed, RUNS, NOISE, 0, k -> k < at ? 1 : 1.1);
  }

  private static double[] flat(long seed, double correlation) {
    return Histories.noisy(seed, RUNS, NOISE, correlation, k -> 1);
  }

  private static double share(String what, int series, LongPredicate event) {
    return Samples.rate(what, IntStream.range(0, series).filter(event::test).count(), series);
  }
}
