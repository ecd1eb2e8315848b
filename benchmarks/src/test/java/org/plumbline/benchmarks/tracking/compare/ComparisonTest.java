package org.plumbline.benchmarks.tracking.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;
import static org.plumbline.benchmarks.tracking.Samples.allocating;
import static org.plumbline.benchmarks.tracking.Samples.quiet;
import static org.plumbline.benchmarks.tracking.Samples.timed;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.rng.sampling.distribution.ContinuousSampler;
import org.apache.commons.rng.sampling.distribution.ZigguratSampler;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.plumbline.benchmarks.tracking.Samples;
import org.plumbline.benchmarks.tracking.compare.Change.Basis;
import org.plumbline.benchmarks.tracking.results.BenchmarkId;
import org.plumbline.benchmarks.tracking.results.BenchmarkResult;
import org.plumbline.benchmarks.tracking.results.Fork;
import org.plumbline.benchmarks.tracking.results.Interval;
import org.plumbline.benchmarks.tracking.results.JmhResults;
import org.plumbline.benchmarks.tracking.results.Measurement;
import org.plumbline.benchmarks.tracking.results.Mode;
import org.plumbline.core.Seeds;

class ComparisonTest {
  private static final CompareOptions USUAL = CompareOptions.DEFAULT;

  @ParameterizedTest
  @CsvSource({
    "avgt, ns/op, 120, ns/op, REGRESSED, 1.2",
    "avgt, ns/op, 0.08, us/op, IMPROVED, 0.8",
    "sample, ms/op, 0.12, s/op, REGRESSED, 1.2",
    "ss, s/op, 102, s/op, SAME, 1.02",
    "thrpt, ops/s, 80, ops/s, REGRESSED, 1.25",
    "thrpt, ops/s, 7500, ops/min, IMPROVED, 0.8"
  })
  void directionAndUnitsAreRightFromAScoreOf100(
      String mode,
      String oldUnit,
      double score,
      String unit,
      BenchmarkVerdict verdict,
      double slowdown) {
    BenchmarkId id = new BenchmarkId("a", Map.of(), Mode.of(mode), 1);
    Change change =
        first(
            new BenchmarkResult(id, Measurement.of(oldUnit, quiet(100)), Map.of(), Map.of(), ""),
            new BenchmarkResult(id, Measurement.of(unit, quiet(score)), Map.of(), Map.of(), ""),
            USUAL);
    assertThat(change.verdict()).isEqualTo(verdict);
    assertThat(change.slowdown().estimate()).isCloseTo(slowdown, within(1e-12));
  }

  /** From SciPy's ttest_ind and ttest_rel on the logarithms, printed to six decimals. */
  @ParameterizedTest
  @CsvSource({"false, 0.943796, 1.116417", "true, 1.006166, 1.047213"})
  void theIntervalIsStudents(boolean paired, double low, double high) {
    List<Fork> old = Samples.forks(100, 104, 97, 110, 93);
    List<Fork> now = Samples.forks(103, 105, 101, 111, 97);
    Change change =
        first(
            timed("a", paired ? paired(old) : old), timed("a", paired ? paired(now) : now), USUAL);
    assertThat(change.slowdown().low()).isCloseTo(low, within(1e-6));
    assertThat(change.slowdown().high()).isCloseTo(high, within(1e-6));
  }

  @Test
  void pairingSeesThroughADriftingMachine() {
    List<Fork> old = Samples.forks(100, 130, 160, 120, 90);
    List<Fork> now = Samples.forks(110, 143.5, 175, 132.5, 99);
    assertThat(first(timed("a", old), timed("a", now), USUAL).verdict())
        .isEqualTo(BenchmarkVerdict.INCONCLUSIVE);
    assertThat(first(timed("a", paired(old)), timed("a", paired(now)), USUAL).verdict())
        .isEqualTo(BenchmarkVerdict.REGRESSED);
  }

  /** As pairs these have one degree of freedom and p = 0.025. */
  @Test
  void pairingCostsLittleOnASteadyMachine() {
    Change change =
        first(
            timed("a", paired(Samples.forks(100, 102))),
            timed("a", paired(Samples.forks(151, 145))),
            USUAL);
    assertThat(change.verdict()).isEqualTo(BenchmarkVerdict.REGRESSED);
    assertThat(change.slowdown().low()).isGreaterThan(1);
  }

  @Test
  void manyIterationsDoNotStandInForForks() {
    Fork fast = Fork.of(DoubleStream.generate(() -> 100).limit(500).toArray());
    Change change = first(timed("a", List.of(fast)), timed("a", List.of(fast.times(2))), USUAL);
    assertThat(change)
        .extracting(Change::verdict, Change::basis, Change::slowdown)
        .containsExactly(BenchmarkVerdict.INCONCLUSIVE, Basis.ONE_FORK, Interval.point(2));
  }

  @Test
  void aSlowdownOfFewIterationsIsFound() {
    List<Fork> stalled =
        quiet(100).stream().map(Fork::mean).map(x -> Fork.of(x, x, x, x, 3 * x)).toList();
    assertThat(first(timed("a", quiet(100)), timed("a", stalled), USUAL).verdict())
        .isEqualTo(BenchmarkVerdict.REGRESSED);
  }

  @Test
  void theCorrectionCoversTheSuite() {
    List<Fork> old = Samples.forks(100, 104, 96, 102, 98);
    List<BenchmarkResult> before =
        IntStream.range(0, 200).mapToObj(k -> timed("b" + k, old)).toList();
    List<BenchmarkResult> after = new ArrayList<>(before);
    after.set(0, timed("b0", old.stream().map(fork -> fork.times(1.07)).toList()));
    assertThat(first(before.get(0), after.get(0), USUAL).verdict())
        .isEqualTo(BenchmarkVerdict.REGRESSED);
    assertThat(compare(before, after, USUAL).count(BenchmarkVerdict.REGRESSED)).isZero();
  }

  /** The five forks' logarithms have a standard deviation of 0.0793. */
  @ParameterizedTest
  @ValueSource(doubles = {1, 1.02, 1.035, 1.08})
  void theForksProposedDecideFourTimesInFive(double slowdown) {
    List<Fork> five = Samples.forks(100, 110, 90, 105, 95);
    List<Fork> slower = five.stream().map(fork -> fork.times(slowdown)).toList();
    int needed = first(timed("a", five), timed("a", slower), USUAL).forksNeeded().orElseThrow();
    ContinuousSampler normal = ZigguratSampler.NormalizedGaussian.of(Seeds.stream(1));
    Function<Double, BenchmarkResult> draw =
        mean ->
            timed(
                "a",
                Samples.forks(
                    DoubleStream.generate(() -> mean * Math.exp(0.0793 * normal.sample()))
                        .limit(needed)
                        .toArray()));
    long decided =
        IntStream.range(0, 500)
            .filter(
                k ->
                    first(draw.apply(1.0), draw.apply(slowdown), USUAL).verdict()
                        != BenchmarkVerdict.INCONCLUSIVE)
            .count();
    // Three standard errors are 27, and rounding up to a whole fork adds up to 15.
    assertThat(decided).isBetween(400L - 27, 400L + 27 + 15);
  }

  @ParameterizedTest
  @CsvSource({
    "0.001, 24, REGRESSED",
    "0.001, 12, REGRESSED",
    "0.001, 0.004, SAME",
    "1000, 1100, REGRESSED",
    "1000, 1008, SAME",
    "48, 0.01, IMPROVED"
  })
  void allocationIsGatedInBytes(double old, double now, BenchmarkVerdict verdict) {
    BenchmarkResult time = timed("a", quiet(100));
    assertThat(
            compare(
                    List.of(allocating(time, quiet(old))),
                    List.of(allocating(time, quiet(now))),
                    USUAL)
                .changes())
        .extracting(Change::metric, Change::verdict)
        .containsExactlyInAnyOrder(
            tuple(Metric.PRIMARY, BenchmarkVerdict.SAME), tuple(Metric.ALLOCATION, verdict));
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, -1, Double.NaN, Double.POSITIVE_INFINITY})
  void anUnusableScoreIsNeverTheSame(double score) {
    Change change = first(timed("a", quiet(100)), timed("a", quiet(score)), USUAL);
    assertThat(change)
        .extracting(Change::verdict, Change::basis)
        .containsExactly(BenchmarkVerdict.INCONCLUSIVE, Basis.UNUSABLE_SCORE);
  }

  @ParameterizedTest
  @CsvSource({
    "1.000, 1.200, REGRESSED",
    "1.000, 1.050, INCONCLUSIVE",
    "0.001, 0.002, INCONCLUSIVE",
    "0.001, 0.004, REGRESSED"
  })
  void thePlainGateAllowsForRounding(String old, String now, BenchmarkVerdict verdict) {
    Function<String, BenchmarkResult> row =
        score ->
            JmhResults.parse("", "Benchmark Mode Score Units\nA.b avgt " + score + " s/op").get(0);
    assertThat(first(row.apply(old), row.apply(now), USUAL.withFailAbove(0.1)).verdict())
        .isEqualTo(verdict);
  }

  @Test
  void aVanishedBenchmarkFailsUnlessIgnoredOrRenamed() {
    List<BenchmarkResult> before = List.of(timed("p.A.old", quiet(100)));
    List<BenchmarkResult> after = List.of(timed("p.A.fresh", quiet(100)));
    assertThat(compare(before, after, USUAL).changes())
        .extracting(Change::verdict)
        .containsExactly(BenchmarkVerdict.MISSING, BenchmarkVerdict.ADDED);
    assertThat(
            compare(before, after, USUAL.withIgnored(List.of(Pattern.compile("old$")))).changes())
        .extracting(Change::verdict)
        .containsExactly(BenchmarkVerdict.ADDED);
    assertThat(compare(before, after, USUAL.withRenames(Map.of("old", "fresh"))).changes())
        .extracting(Change::verdict)
        .containsExactly(BenchmarkVerdict.SAME);
    assertThat(compare(before, after, USUAL.withRenames(Map.of("x", "y"))).warnings())
        .containsExactly("Renaming x to y pairs up no benchmark.");
  }

  @Test
  void aTextTablesShortNameMatchesButAnotherPackageDoesNot() {
    BenchmarkResult full = timed("p.A.run", quiet(100));
    BenchmarkResult text =
        new BenchmarkResult(
            new BenchmarkId("A.run", Map.of(), Mode.AVERAGE_TIME, BenchmarkId.UNKNOWN_THREADS),
            full.primary(),
            Map.of(),
            full.settings(),
            "");
    assertThat(first(full, text, USUAL).id()).isEqualTo(full.id());
    assertThat(first(full, text, USUAL).verdict()).isEqualTo(BenchmarkVerdict.SAME);
    assertThat(first(full, timed("q.A.run", quiet(100)), USUAL).verdict())
        .isEqualTo(BenchmarkVerdict.MISSING);
  }

  @ParameterizedTest
  @CsvSource({
    "jdkVersion, The JDK differs",
    "jvmArgs, The JVM flags differ",
    "warmupTime, settings differ"
  })
  void differentSettingsAreWarnedOf(String key, String warning) {
    Function<String, List<BenchmarkResult>> run =
        value ->
            List.of(
                new BenchmarkResult(
                    Samples.id("a"),
                    Measurement.of("ns/op", quiet(1)),
                    Map.of(),
                    Map.of(key, value),
                    ""));
    assertThat(compare(run.apply("1"), run.apply("2"), USUAL).warnings())
        .singleElement()
        .asString()
        .contains(warning);
    assertThat(compare(run.apply("1"), run.apply("1"), USUAL).warnings()).isEmpty();
  }

  /**
   * The harness's own bytes grow with the time of an operation, and so does what counts as none.
   */
  @ParameterizedTest
  @CsvSource({
    "10, 0.0001, 12, REGRESSED",
    "10, 12, 15, REGRESSED",
    "1e5, 2.4, 7, SAME",
    "1e5, 2.4, 24, REGRESSED"
  })
  void theFloorOfAllocationFollowsTheTime(
      double nanoseconds, double old, double now, BenchmarkVerdict verdict) {
    BenchmarkResult time = timed("a", quiet(nanoseconds));
    CompareOptions bytes = USUAL.withMetrics(List.of(Pattern.compile("alloc")));
    assertThat(first(allocating(time, quiet(old)), allocating(time, quiet(now)), bytes).verdict())
        .isEqualTo(verdict);
  }

  @ParameterizedTest
  @CsvSource({"1.3, 1.3, 1.3, false", "1.7, 1.4, 1.3, true", "1.8, 1, 2, false"})
  void anUndecidedRowIsSuspectUnlessItsOwnIntervalDoubts(
      double slowdown, double ofFastest, double spread, boolean suspect) {
    List<Fork> old = Samples.forks(100 / spread, 100, 100 * spread, 95, 105);
    List<BenchmarkResult> before =
        IntStream.range(0, 50).mapToObj(k -> timed("b" + k, k == 0 ? old : quiet(100))).toList();
    List<BenchmarkResult> after = new ArrayList<>(before);
    after.set(
        0,
        timed(
            "b0",
            IntStream.range(0, 5)
                .mapToObj(k -> old.get(k).times(k == 0 ? ofFastest : slowdown))
                .toList()));
    assertThat(compare(before, after, USUAL).gate().outcome())
        .isEqualTo(suspect ? Gate.Outcome.SUSPECT : Gate.Outcome.PASS);
  }

  @ParameterizedTest
  @CsvSource({"2, true", "1.2, false"})
  void aSlowerFastestForkIsSuspectWhateverTheInterval(double factor, boolean suspect) {
    List<Fork> after =
        Samples.forks(100, 104, 107, 155, 103).stream().map(fork -> fork.times(factor)).toList();
    Change change =
        first(timed("a", Samples.forks(110, 1240, 102, 1830, 290)), timed("a", after), USUAL);
    assertThat(change.slowdown().estimate()).isLessThan(1);
    assertThat(change.suspect()).isEqualTo(suspect);
  }

  @ParameterizedTest
  @CsvSource({"10, 10, true", "1, 10, true", "2.1, 2.1, true", "1, 1.5, false"})
  void aSlowdownOfOnlySomeForksIsSuspect(double fourth, double fifth, boolean suspect) {
    List<Fork> after = Samples.forks(100, 101, 99, 100 * fourth, 100 * fifth);
    assertThat(first(timed("a", quiet(100)), timed("a", after), USUAL).suspect())
        .isEqualTo(suspect);
  }

  @ParameterizedTest
  @CsvSource({"0, 5000, true", "-10, -5, true", "0, 0, false", "-5, -10, false"})
  void aScoreWithoutARatioIsSuspectIfItGotWorse(double before, double after, boolean suspect) {
    Function<Double, BenchmarkResult> size =
        score -> BenchmarkResult.of(Samples.id("a"), Measurement.ofSamples("bytes", score, score));
    assertThat(first(size.apply(before), size.apply(after), USUAL).suspect()).isEqualTo(suspect);
  }

  @Test
  void pairsAreNeverBlamedOnTheMachine() {
    Function<Double, List<BenchmarkResult>> suite =
        mean -> IntStream.range(0, 6).mapToObj(k -> timed("b" + k, paired(quiet(mean)))).toList();
    assertThat(
            compare(suite.apply(100.0), suite.apply(110.0), USUAL)
                .count(BenchmarkVerdict.REGRESSED))
        .isEqualTo(6);
  }

  private static List<Fork> paired(List<Fork> forks) {
    return IntStream.range(0, forks.size()).mapToObj(k -> forks.get(k).pairedAs("" + k)).toList();
  }

  private static Change first(
      BenchmarkResult before, BenchmarkResult after, CompareOptions options) {
    return compare(List.of(before), List.of(after), options).changes().get(0);
  }

  private static Comparison compare(
      List<BenchmarkResult> before, List<BenchmarkResult> after, CompareOptions options) {
    return Comparison.of(Samples.set(before), Samples.set(after), options);
  }
}
