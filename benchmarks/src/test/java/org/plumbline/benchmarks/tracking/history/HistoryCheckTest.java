package org.plumbline.benchmarks.tracking.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.plumbline.benchmarks.tracking.Samples.quiet;
import static org.plumbline.benchmarks.tracking.Samples.timed;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.plumbline.benchmarks.tracking.Samples;
import org.plumbline.benchmarks.tracking.compare.BenchmarkVerdict;
import org.plumbline.benchmarks.tracking.compare.Metric;
import org.plumbline.benchmarks.tracking.history.Trend.TrendShape;
import org.plumbline.benchmarks.tracking.results.BenchmarkId;
import org.plumbline.benchmarks.tracking.results.BenchmarkResult;
import org.plumbline.benchmarks.tracking.results.Measurement;
import org.plumbline.benchmarks.tracking.results.Mode;

class HistoryCheckTest {
  @ParameterizedTest
  @CsvSource({"21, INCONCLUSIVE, SLOW_RUN, 1", "22, REGRESSED, STEP, 0", "23, REGRESSED, STEP, 0"})
  void aStepFailsFromItsSecondRun(
      int runs, BenchmarkVerdict verdict, TrendShape finding, int needed) {
    Trend trend = Histories.trend(series(runs, k -> k < 20 ? 1 : 1.3));
    assertThat(trend)
        .extracting(Trend::verdict, Trend::finding, t -> t.runsNeeded().orElse(0))
        .containsExactly(verdict, finding, needed);
  }

  @Test
  void aSpikeIsMarkedAndIgnored() {
    Trend trend = Histories.trend(series(20, k -> k == 18 ? 2 : 1));
    assertThat(trend.verdict()).isEqualTo(BenchmarkVerdict.SAME);
    assertThat(trend.points())
        .filteredOn(Trend.RunScore::spike)
        .extracting(Trend.RunScore::run)
        .containsExactly(18);
  }

  @Test
  void anEarlyStepThatTheFitTakesForNoiseIsSuspect() {
    assertThat(Histories.trend(new double[] {115, 109, 199, 239, 213, 154, 201, 232}).suspect())
        .isTrue();
  }

  @Test
  void aRunNearerToADoublingThanToNoChangeIsSuspect() {
    assertThat(
            Histories.trend(new double[] {101, 88, 112, 95, 106, 91, 114, 99, 93, 143}).suspect())
        .isTrue();
  }

  @Test
  void wholeNumbersThatRepeatUnderOtherCommitsAreOtherRuns() {
    assertThat(Histories.trend(new double[] {52, 52, 51, 52, 52, 52, 53, 52, 52}).verdict())
        .isEqualTo(BenchmarkVerdict.SAME);
    assertThat(Histories.trend(new double[] {12, 12, 12, 12, 12, 12, 24, 24}).verdict())
        .isEqualTo(BenchmarkVerdict.REGRESSED);
    assertThat(Histories.trend(new double[] {12, 12, 12, 12, 12, 12, 13, 13}).verdict())
        .isNotEqualTo(BenchmarkVerdict.REGRESSED);
  }

  @ParameterizedTest
  @CsvSource({"5000", "0.002"})
  void aSizeThatRisesFromZeroRegresses(double size) {
    List<HistoryRun> runs = new ArrayList<>();
    for (int k = 0; k < 20; k++) {
      Measurement bytes = Measurement.ofSamples("bytes", k < 10 ? 0 : size);
      runs.add(
          Histories.run(
              k, Histories.MACHINE, "17", List.of(BenchmarkResult.of(Samples.id("a"), bytes))));
    }
    assertThat(Histories.check(runs).trends().get(0))
        .extracting(
            Trend::verdict, trend -> trend.since().orElseThrow(), trend -> trend.involvesNone())
        .containsExactly(BenchmarkVerdict.REGRESSED, 10, true);
  }

  @Test
  void creepIsToldFromAStep() {
    Trend trend = Histories.trend(series(40, k -> 1 + 0.003 * k));
    assertThat(trend)
        .extracting(Trend::verdict, Trend::finding)
        .containsExactly(BenchmarkVerdict.REGRESSED, TrendShape.CREEP);
    assertThat(1.117).isBetween(trend.slowdown().low(), trend.slowdown().high());
  }

  @Test
  void aRegressionThatWasUndonePasses() {
    Trend trend = Histories.trend(series(30, k -> k >= 10 && k < 20 ? 1.3 : 1));
    assertThat(trend.verdict()).isEqualTo(BenchmarkVerdict.SAME);
    assertThat(trend.steps()).extracting(Trend.LevelChange::run).containsExactly(10, 20);
  }

  @Test
  void tooFewOrTooNoisyRunsAreUndecided() {
    assertThat(Histories.trend(series(3, k -> 1)).runsNeeded()).hasValue(5);
    assertThat(Histories.trend(Histories.noisy(1, 12, 0.2, 0, k -> 1)).finding())
        .isEqualTo(TrendShape.NOISY);
  }

  /** The run that is accepted may be the step's first, when it still looks like a spike. */
  @ParameterizedTest
  @CsvSource({"9, b0, REGRESSED", "10, b0, SAME", "15, '', SAME", "15, other, REGRESSED"})
  void anAcceptanceCoversItsBenchmarksUpToItsRun(
      int run, String pattern, BenchmarkVerdict verdict) {
    List<HistoryRun> runs = Histories.runs(series(20, k -> k < 10 ? 1 : 1.3));
    assertThat(Histories.check(runs, accept(runs.get(run), pattern)).trends().get(0).verdict())
        .isEqualTo(verdict);
  }

  @Test
  void aLaterStepFailsAgain() {
    List<HistoryRun> runs = Histories.runs(series(30, k -> k < 10 ? 1 : k < 20 ? 1.3 : 1.5));
    Trend trend = Histories.check(runs, accept(runs.get(12), "")).trends().get(0);
    assertThat(trend.verdict()).isEqualTo(BenchmarkVerdict.REGRESSED);
    assertThat(trend.since()).hasValue(20);
  }

  @Test
  void aVanishedBenchmarkFailsUntilAccepted() {
    List<HistoryRun> runs = new ArrayList<>(Histories.runs(series(10, k -> 1), series(10, k -> 1)));
    runs.add(Histories.run(10, Histories.MACHINE, "17", runs.get(0).results().subList(0, 1)));
    assertThat(Histories.check(runs).count(BenchmarkVerdict.MISSING)).isEqualTo(1);
    assertThat(Histories.check(runs, accept(runs.get(10), "")).count(BenchmarkVerdict.MISSING))
        .isZero();
  }

  @Test
  void otherMachinesDoNotCountAndANewJdkIsMarked() {
    List<HistoryRun> runs = new ArrayList<>(Histories.runs(series(10, k -> 1)));
    runs.add(Histories.run(10, Histories.MACHINE, "21", List.of(timed("b0", quiet(100)))));
    for (int k = 11; k < 16; k++) {
      runs.add(Histories.run(k, "laptop", "25", List.of(timed("b0", quiet(500)))));
    }
    HistoryCheck check = Histories.check(runs);
    assertThat(check.count(BenchmarkVerdict.SAME)).isEqualTo(1);
    assertThat(check.jdkChanges()).containsExactly(10);
  }

  @Test
  void aFallInThroughputAndNewAllocationBothFail() {
    BenchmarkId id = new BenchmarkId("a", Map.of(), Mode.THROUGHPUT, 1);
    double[] scores = series(15, k -> k < 10 ? 1 : 0.8);
    List<HistoryRun> runs = new ArrayList<>();
    for (int k = 0; k < scores.length; k++) {
      Measurement rate = Measurement.of("ops/s", quiet(scores[k])).in(k < 5 ? "ops/min" : "ops/s");
      Measurement bytes = Measurement.of("B/op", quiet(k < 10 ? 0.001 + 0.0001 * k : 24));
      runs.add(
          Histories.run(
              k,
              Histories.MACHINE,
              "17",
              List.of(BenchmarkResult.of(id, rate).with(BenchmarkResult.ALLOCATION, bytes))));
    }
    assertThat(Histories.check(runs).trends())
        .extracting(
            Trend::metric,
            Trend::verdict,
            t -> t.steps().stream().map(Trend.LevelChange::run).toList())
        .containsExactly(
            tuple(Metric.ALLOCATION, BenchmarkVerdict.REGRESSED, List.of(10)),
            tuple(Metric.PRIMARY, BenchmarkVerdict.REGRESSED, List.of(10)));
  }

  private static Acceptance accept(HistoryRun run, String pattern) {
    return Acceptance.upTo(run, "", Pattern.compile(pattern), "");
  }

  private static double[] series(int runs, IntToDoubleFunction shape) {
    return Histories.noisy(1, runs, 0.01, 0, shape);
  }
}
