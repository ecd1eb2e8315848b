package org.plumbline.benchmarks.tracking.compare;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.plumbline.benchmarks.tracking.compare.Change.Basis;
import org.plumbline.benchmarks.tracking.internal.Costs;
import org.plumbline.benchmarks.tracking.results.BenchmarkId;
import org.plumbline.benchmarks.tracking.results.Fork;
import org.plumbline.benchmarks.tracking.results.Interval;
import org.plumbline.benchmarks.tracking.results.Measurement;

/** One metric of one benchmark in both versions, in one unit, before any verdict. */
record Sides(BenchmarkId id, Metric metric, Measurement before, Measurement after) {
  /**
   * Drops the screening forks where there are fresh ones: they chose the suspect, so are biased.
   */
  static Sides of(BenchmarkId id, Metric metric, Measurement before, Measurement after) {
    return new Sides(id, metric, confirming(before), confirming(after));
  }

  private static Measurement confirming(Measurement all) {
    List<Fork> fresh = all.forks().stream().filter(fork -> !fork.isScreening()).toList();
    return fresh.isEmpty() || fresh.size() == all.forks().size()
        ? all
        : Measurement.of(all.unit(), fresh);
  }

  /** Tells whether the k-th old fork ran next to the k-th new one, for every k. */
  boolean paired() {
    List<String> labels = before.forks().stream().map(Fork::pair).toList();
    return !labels.isEmpty()
        && !labels.contains("")
        && labels.equals(after.forks().stream().map(Fork::pair).toList());
  }

  boolean screeningOnly() {
    return forks().anyMatch(Fork::isScreening);
  }

  /** Returns the new cost over the old from the scores alone, or NaN. */
  double ratio() {
    if (!isUsable(before.score()) || !isUsable(after.score())) {
      return Double.NaN;
    }
    if (metric == Metric.ALLOCATION) {
      return Costs.bytes(after.score()) / Costs.bytes(before.score());
    }
    return id.mode().higherIsBetter()
        ? before.score() / after.score()
        : after.score() / before.score();
  }

  /** Returns why no test can be made, if none can. */
  Optional<Basis> weakness() {
    int forks = Math.min(before.forks().size(), after.forks().size());
    if (Double.isNaN(ratio()) || !forks().allMatch(fork -> isUsable(fork.mean()))) {
      return Optional.of(Basis.UNUSABLE_SCORE);
    }
    if (forks == 0) {
      // Below 1% the rounding is no more than the usual noise.
      boolean coarse = metric == Metric.PRIMARY && before.rounding() + after.rounding() > 0.01;
      return Optional.of(coarse ? Basis.ROUNDED : Basis.NO_RAW_DATA);
    }
    if (forks == 1) {
      return Optional.of(screeningOnly() ? Basis.SCREENING : Basis.ONE_FORK);
    }
    return Optional.empty();
  }

  /** Returns the new forks' statistic less the old forks', pair by pair if they are paired. */
  Difference difference(ToDoubleFunction<Fork> statistic) {
    return paired()
        ? Difference.ofPairs(values(before, statistic), values(after, statistic))
        : differenceOfGroups(statistic);
  }

  /** Returns the same with any pairing set aside. */
  Difference differenceOfGroups(ToDoubleFunction<Fork> statistic) {
    return Difference.ofGroups(values(before, statistic), values(after, statistic));
  }

  /** Returns a change that shows the plain ratio and has no verdict. */
  Change open() {
    return new Change(
        id,
        metric,
        before,
        after,
        Verdict.INCONCLUSIVE,
        weakness().orElse(screeningOnly() ? Basis.SCREENING : Basis.FORKS),
        Interval.point(ratio()),
        OptionalInt.empty());
  }

  private static double[] values(Measurement side, ToDoubleFunction<Fork> statistic) {
    return side.forks().stream().mapToDouble(statistic).toArray();
  }

  private Stream<Fork> forks() {
    return Stream.concat(before.forks().stream(), after.forks().stream());
  }

  /** The upper limit keeps squares finite; no real score comes near it. */
  private boolean isUsable(double score) {
    return metric == Metric.ALLOCATION ? Math.abs(score) < 1e100 : Costs.isUsable(score);
  }
}
