package org.plumbline.benchmarks.tracking.compare;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import org.plumbline.benchmarks.tracking.compare.Change.Basis;
import org.plumbline.benchmarks.tracking.results.BenchmarkId;
import org.plumbline.benchmarks.tracking.results.BenchmarkResult;
import org.plumbline.benchmarks.tracking.results.Interval;
import org.plumbline.benchmarks.tracking.results.Measurement;
import org.plumbline.benchmarks.tracking.results.ResultSet;

/**
 * The verdicts on two versions of a JMH suite.
 *
 * <pre>{@code
 * Comparison comparison =
 *     Comparison.of(JmhResults.read(before), JmhResults.read(after), CompareOptions.DEFAULT);
 * boolean fails = comparison.count(Verdict.REGRESSED) > 0;
 * }</pre>
 *
 * <p>The fork is the sample, and Holm's correction covers the suite. docs/tracking-rates.md gives
 * the rule and its error rates.
 *
 * @param changes the most urgent first
 * @param ignored the benchmarks that were left out on request
 * @param paired whether the forks were run in interleaved pairs and compared as such
 */
public record Comparison(
    List<Change> changes,
    List<BenchmarkId> ignored,
    boolean paired,
    CompareOptions options,
    List<String> warnings) {
  private static final Comparator<Change> URGENCY =
      Comparator.comparing(Change::verdict).thenComparingDouble(Comparison::rank);

  /** Copies the lists. */
  public Comparison {
    changes = List.copyOf(changes);
    ignored = List.copyOf(ignored);
    warnings = List.copyOf(warnings);
  }

  /** Compares two versions. If they share no benchmark, all are missing or added. */
  public static Comparison of(ResultSet before, ResultSet after, CompareOptions options) {
    Matching matching = new Matching(before.results(), after.results(), options);
    List<Sides> timings = new ArrayList<>();
    List<Sides> allocations = new ArrayList<>();
    for (Matching.Match match : matching.matches()) {
      Measurement primary = match.after().primary();
      timings.add(
          Sides.of(
              match.id(), Metric.PRIMARY, match.before().primary().in(primary.unit()), primary));
      Measurement oldBytes = match.before().allocation();
      Measurement newBytes = match.after().allocation();
      if (oldBytes != null && newBytes != null) {
        allocations.add(Sides.of(match.id(), Metric.ALLOCATION, oldBytes, newBytes));
      }
    }
    List<Change> changes = new ArrayList<>(TimingRule.judge(timings, options));
    changes.addAll(AllocationRule.judge(allocations, options));
    options.failAbove().ifPresent(limit -> changes.replaceAll(c -> PlainGate.apply(c, limit)));
    for (BenchmarkResult gone : matching.missing()) {
      changes.add(oneSided(gone.id(), gone.primary(), null, Verdict.MISSING));
    }
    for (BenchmarkResult added : matching.added()) {
      changes.add(oneSided(added.id(), null, added.primary(), Verdict.ADDED));
    }
    changes.sort(URGENCY);

    boolean paired = !timings.isEmpty() && timings.stream().allMatch(Sides::paired);
    List<String> warnings = new ArrayList<>(before.warnings());
    warnings.addAll(after.warnings());
    warnings.addAll(matching.warnings());
    warnings.addAll(Caveats.ofSettings(matching.matches()));
    if (!paired) {
      Caveats.ofCommonShift(timings, options).ifPresent(warnings::add);
    }
    return new Comparison(
        changes, matching.ignored(), paired, options, warnings.stream().distinct().toList());
  }

  /** Returns the number of changes with this verdict. */
  public int count(Verdict verdict) {
    return (int) changes.stream().filter(change -> change.verdict() == verdict).count();
  }

  /** Tells whether any benchmark is in both versions. */
  public boolean hasCommonBenchmarks() {
    return changes.stream().anyMatch(change -> change.basis() != Basis.ONE_SIDE);
  }

  private static Change oneSided(
      BenchmarkId id, @Nullable Measurement before, @Nullable Measurement after, Verdict verdict) {
    Interval none = Interval.point(Double.NaN);
    return new Change(
        id, Metric.PRIMARY, before, after, verdict, Basis.ONE_SIDE, none, OptionalInt.empty());
  }

  /** Puts the largest gain first among the improved, and the largest loss first elsewhere. */
  private static double rank(Change change) {
    double slowdown = change.slowdown().estimate();
    return change.verdict() == Verdict.IMPROVED ? slowdown : -slowdown;
  }
}
