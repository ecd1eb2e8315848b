package org.plumbline.benchmarks.tracking.compare;

import java.util.Collections;
import java.util.EnumMap;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.plumbline.benchmarks.tracking.internal.Costs;
import org.plumbline.benchmarks.tracking.results.BenchmarkId;
import org.plumbline.benchmarks.tracking.results.BenchmarkResult;
import org.plumbline.benchmarks.tracking.results.Fork;
import org.plumbline.benchmarks.tracking.results.Interval;
import org.plumbline.benchmarks.tracking.results.Measurement;

/**
 * The verdict on one metric of one benchmark.
 *
 * @param before the old measurement, in the new one's unit; null if the benchmark was added
 * @param after the new measurement; null if the benchmark is missing
 * @param slowdown new cost over old cost, so above 1 is worse in every mode, with its own 95%
 *     interval; NaN where there is no ratio
 * @param forksNeeded where undecided, the forks a side that would decide it 4 times in 5, if the
 *     ratio and the noise are as measured
 * @param problems what is unsound about the benchmark, each with what was seen
 * @param suspect whether it is undecided, and yet looks too bad to pass
 */
public record Change(
    BenchmarkId id,
    Metric metric,
    @Nullable Measurement before,
    @Nullable Measurement after,
    BenchmarkVerdict verdict,
    Basis basis,
    Interval slowdown,
    OptionalInt forksNeeded,
    Map<BenchmarkProblem, String> problems,
    boolean suspect)
    implements Judgement {

  /** What a verdict, or the lack of one, rests on. */
  public enum Basis {
    /** A test on the forks' means. */
    FORKS,
    /** A test on the forks' trimmed means, where stray iterations blur the plain means. */
    TYPICAL_ITERATIONS,
    /** Nearly all of the suite moved together, which the machine may have caused. */
    COMMON_MOVE,
    /** The allocation is the same in every iteration, so it needs no test. */
    CONSTANT,
    /** Both versions count none, as of code that allocates nothing. */
    NO_ALLOCATION,
    /** The ratio is above the plain limit; no test was asked for. */
    PLAIN_LIMIT,
    /** One side has a single fork. */
    ONE_FORK,
    /** One side is a summary without raw data. */
    NO_RAW_DATA,
    /** A score was printed with too few digits to tell a change from rounding. */
    ROUNDED,
    /** A score is zero, negative or not finite. */
    UNUSABLE_SCORE,
    /** A side crashed. */
    CRASH,
    /** Only one version has the benchmark. */
    ONE_SIDE
  }

  /** Copies the problems. */
  public Change {
    problems = problems.isEmpty() ? Map.of() : Collections.unmodifiableMap(new EnumMap<>(problems));
  }

  /**
   * Returns the old score that the slowdown refers to. A test compares the geometric means of the
   * forks, which differ from a harness's arithmetic mean where the forks scatter.
   */
  public double oldLevel() {
    if (before == null || !isTestOfLogs()) {
      return before == null ? Double.NaN : before.score();
    }
    ToDoubleFunction<Fork> log =
        basis == Basis.TYPICAL_ITERATIONS ? Costs::typicalLog : fork -> Math.log(fork.mean());
    return Math.exp(Difference.mean(Sides.values(before, log)));
  }

  /** Returns the new score that the slowdown refers to. */
  public double newLevel() {
    if (after == null || !isTestOfLogs()) {
      return after == null ? Double.NaN : after.score();
    }
    return oldLevel()
        * Math.pow(slowdown.estimate(), metric.higherIsBetter(id, after.unit()) ? -1 : 1);
  }

  @Override
  public boolean involvesNone() {
    double ratio = slowdown.estimate();
    double shown = newLevel() / oldLevel();
    return basis != Basis.NO_ALLOCATION
        && !Double.isNaN(ratio)
        && !(Math.abs(Math.abs(Math.log(shown)) - Math.abs(Math.log(ratio))) < 1e-6);
  }

  /** Returns a row that shows a plain ratio, which may be NaN, and has no verdict yet. */
  static Change open(
      BenchmarkId id,
      Metric metric,
      @Nullable Measurement before,
      @Nullable Measurement after,
      Basis basis,
      double ratio) {
    BenchmarkVerdict verdict =
        after == null
            ? BenchmarkVerdict.MISSING
            : before == null ? BenchmarkVerdict.ADDED : BenchmarkVerdict.INCONCLUSIVE;
    OptionalInt unknown = OptionalInt.empty();
    return new Change(
        id, metric, before, after, verdict, basis, Interval.point(ratio), unknown, Map.of(), false);
  }

  /** Returns the row of a benchmark that crashed, or that one version lacks. */
  static Change untested(
      BenchmarkId id, @Nullable BenchmarkResult before, @Nullable BenchmarkResult after) {
    Measurement old = before == null ? null : before.primary();
    Measurement now = after == null ? null : after.primary();
    Change row = open(id, Metric.PRIMARY, old, now, Basis.ONE_SIDE, Double.NaN);
    if (after != null && after.hasCrashed()) {
      return row.crashed(BenchmarkVerdict.MISSING, after.failure());
    }
    return before == null || after == null
        ? row
        : row.crashed(BenchmarkVerdict.INCONCLUSIVE, "on the old side, " + before.failure());
  }

  /** Shows the plain means' ratio, unless only the trimmed means' interval excludes 1. */
  Change changed(int sign, Difference mean, Difference typical) {
    Interval byMean = mean.ratio();
    return byMean.low() > 1 || byMean.high() < 1
        ? judged(BenchmarkVerdict.ofChange(sign), Basis.FORKS, byMean)
        : judged(BenchmarkVerdict.ofChange(sign), Basis.TYPICAL_ITERATIONS, typical.ratio());
  }

  Change judged(BenchmarkVerdict newVerdict, Basis newBasis, Interval newSlowdown) {
    return with(newVerdict, newBasis, newSlowdown, OptionalInt.empty());
  }

  Change undecided(Basis newBasis, Interval newSlowdown, OptionalInt needed) {
    return with(BenchmarkVerdict.INCONCLUSIVE, newBasis, newSlowdown, needed);
  }

  Change reviewed(Map<BenchmarkProblem, String> found, boolean isSuspect) {
    return new Change(
        id, metric, before, after, verdict, basis, slowdown, forksNeeded, found, isSuspect);
  }

  private Change crashed(BenchmarkVerdict newVerdict, String how) {
    return judged(newVerdict, Basis.CRASH, slowdown)
        .reviewed(Map.of(BenchmarkProblem.CRASHED, how), false);
  }

  private Change with(BenchmarkVerdict outcome, Basis grounds, Interval ratio, OptionalInt needed) {
    return new Change(id, metric, before, after, outcome, grounds, ratio, needed, problems, false);
  }

  private boolean isTestOfLogs() {
    return slowdown.isBounded()
        && !metric.equals(Metric.ALLOCATION)
        && before != null
        && after != null
        && Stream.concat(before.forks().stream(), after.forks().stream())
            .allMatch(fork -> Costs.isUsable(fork.mean()))
        && !before.forks().isEmpty();
  }
}
