package org.plumbline.benchmarks.tracking.history;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.plumbline.benchmarks.tracking.Samples;
import org.plumbline.benchmarks.tracking.compare.BenchmarkVerdict;
import org.plumbline.benchmarks.tracking.compare.Gate;
import org.plumbline.core.Seeds;

/** The error rates of the check on simulated series of 50 runs with 3% noise. */
class HistoryRatesTest {
  private static final int RUNS = 50;
  private static final double NOISE = 0.03;
  private static final int SERIES = Samples.EXHAUSTIVE ? 4_000 : 200;

  @ParameterizedTest
  @ValueSource(ints = {45, 25, 10})
  void aStepOfTenPerCentIsPlacedWithinOneRun(int at) {
    double placed =
        share(
            "step placed, " + (RUNS - at) + " runs on",
            SERIES,
            seed -> isPlaced(Histories.trend(stepped(seed, at)), at));
    assertThat(placed).isGreaterThanOrEqualTo(at == 45 ? 0.8 : 0.9);
  }

  @ParameterizedTest
  @CsvSource({"45, 0.7", "40, 0.9"})
  void theStepIsFoundAmongTwentyBenchmarks(int at, double least) {
    double placed =
        share(
            "step placed among 20 benchmarks, " + (RUNS - at) + " runs on",
            SERIES / 5,
            seed -> {
              double[][] suite = new double[20][];
              Arrays.setAll(
                  suite, b -> b == 0 ? stepped(seed, at) : flat(Seeds.derive(seed, b), 0));
              return Histories.check(Histories.runs(suite)).trends().stream()
                  .anyMatch(t -> t.id().name().equals("b0") && isPlaced(t, at));
            });
    assertThat(placed).isGreaterThanOrEqualTo(least);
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
              // The first run is the baseline, and so never a spike.
              scores[1 + (int) (seed % (RUNS - 1))] *= spike;
              BenchmarkVerdict verdict = Histories.trend(scores).verdict();
              return verdict == BenchmarkVerdict.REGRESSED || verdict == BenchmarkVerdict.IMPROVED;
            });
    assertThat(flagged).isLessThanOrEqualTo(0.02);
  }

  /** A test at 1% a look, repeated like this, fails about 22% of flat series. */
  @ParameterizedTest
  @CsvSource({"0, 0.03, 1", "0.3, 0.03, 1", "0.3, 0.1, 1", "0, 0.05, 10", "0.3, 0.05, 10"})
  void lookingAfterEveryRunStillRaisesFewAlarms(double correlation, double noise, int benchmarks) {
    int histories = SERIES / 4 / (Samples.EXHAUSTIVE ? Math.min(3, benchmarks) : benchmarks);
    int failed = 0;
    int suspect = 0;
    for (int seed = 0; seed < histories; seed++) {
      double[][] suite = new double[benchmarks][];
      for (int b = 0; b < benchmarks; b++) {
        suite[b] = Histories.noisy(Seeds.derive(seed, b), RUNS, noise, correlation, k -> 1);
      }
      List<HistoryRun> runs = Histories.runs(suite);
      List<Gate.Outcome> looks =
          IntStream.rangeClosed(1, RUNS)
              .mapToObj(n -> Histories.check(runs.subList(0, n)).gate().outcome())
              .toList();
      failed += looks.contains(Gate.Outcome.FAULT) ? 1 : 0;
      suspect +=
          Collections.frequency(looks.subList(SeriesFit.FEWEST_RUNS, RUNS), Gate.Outcome.SUSPECT);
    }
    String what = benchmarks + " flat, noise " + noise + ", correlation " + correlation;
    Samples.rate(
        what + ", looks with a suspect", suspect, histories * (RUNS - SeriesFit.FEWEST_RUNS));
    Samples.rate(what + ", failed at any of 50 looks", failed, histories);
    assertThat((long) failed)
        .isLessThanOrEqualTo(Samples.EXHAUSTIVE ? histories / 20 : Samples.mostOf(histories, 0.05));
  }

  /**
   * The steady neighbour is decided, so that only the doubling can keep the gate from passing. With
   * noise of 10%, one doubled run in 600 measures less than the √2 that makes a suspect.
   */
  @ParameterizedTest
  @CsvSource({"0.01, 0", "0.05, 0", "0.1, 0.001"})
  void aDoublingDoesNotPass(double noise, double most) {
    int looks = 0;
    int passed = 0;
    for (int seed = 0; seed < SERIES / 16; seed++) {
      int at = 1 + seed % (Samples.EXHAUSTIVE ? RUNS - 1 : 12);
      List<HistoryRun> runs =
          Histories.runs(
              Histories.noisy(seed, RUNS, noise, 0.3, k -> k < at ? 1 : 2),
              Histories.noisy(-1 - seed, RUNS, 0.01, 0, k -> 1));
      for (int count = at + 1; count <= RUNS; count++) {
        looks++;
        passed +=
            Histories.check(runs.subList(0, count)).gate().outcome() == Gate.Outcome.PASS ? 1 : 0;
      }
    }
    assertThat(Samples.rate("looks that pass a doubling, noise " + noise, passed, looks))
        .isLessThanOrEqualTo(most);
  }

  @Test
  void correlatedRunsAreSeldomFlaggedAtALook() {
    double flagged =
        share(
            "failed at a look, correlation 0.3",
            SERIES,
            seed -> Histories.trend(flat(seed, 0.3)).verdict() == BenchmarkVerdict.REGRESSED);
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
                    == BenchmarkVerdict.REGRESSED);
    assertThat(found).isGreaterThanOrEqualTo(0.9);
  }

  private static boolean isPlaced(Trend trend, int at) {
    return trend.verdict() == BenchmarkVerdict.REGRESSED
        && trend.finding() == Trend.TrendShape.STEP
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
