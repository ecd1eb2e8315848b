package org.plumbline.benchmarks.tracking.bisect;

import static java.util.Objects.requireNonNull;

import java.util.Optional;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;
import org.plumbline.benchmarks.tracking.compare.Change;
import org.plumbline.benchmarks.tracking.compare.Metric;
import org.plumbline.benchmarks.tracking.forks.ForkResult;
import org.plumbline.benchmarks.tracking.internal.Costs;
import org.plumbline.benchmarks.tracking.results.BenchmarkId;
import org.plumbline.benchmarks.tracking.results.BenchmarkResult;
import org.plumbline.benchmarks.tracking.results.Fork;
import org.plumbline.benchmarks.tracking.results.Interval;
import org.plumbline.benchmarks.tracking.results.Measurement;

/**
 * The regressed row that a bisection follows through other commits.
 *
 * @param source the case that measures it
 * @param longestIteration the seconds to which its iterations are cut
 */
record FollowedRow(Change change, BenchmarkId source, double longestIteration) {
  /** Returns the logarithm of the row's cost in a fork, or NaN if the fork lacks it. */
  double logCost(ForkResult fork) {
    Measurement scale = requireNonNull(change.after());
    Measurement found =
        find(fork)
            .filter(result -> !result.hasCrashed())
            .map(Metric::all)
            .map(all -> all.get(change.metric()))
            .orElse(null);
    if (found == null || found.forks().isEmpty()) {
      return Double.NaN;
    }
    Fork only = found.in(scale.unit()).forks().get(0);
    double log =
        isAmount()
            ? Math.log1p(only.mean())
            : showsInTypical() ? Costs.typicalLog(only) : Math.log(only.mean());
    boolean falls = change.metric().higherIsBetter(change.id(), scale.unit());
    return Double.isFinite(log) ? (falls ? -log : log) : Double.NaN;
  }

  /** Returns why a fork lacks the row. */
  String whyNot(ForkResult fork) {
    return fork.hasFailed()
        ? fork.failure()
        : find(fork)
            .filter(BenchmarkResult::hasCrashed)
            .map(BenchmarkResult::failure)
            .orElse("it has no result for " + change.id().label());
  }

  /** Returns the rise of {@link #logCost} from the good commit to the bad one. */
  Interval rise() {
    Interval ratio = change.slowdown();
    return isAmount()
        ? Interval.point(Math.abs(shift(fork -> Math.log1p(fork.mean()))))
        : new Interval(Math.log(ratio.estimate()), Math.log(ratio.low()), Math.log(ratio.high()));
  }

  private Optional<BenchmarkResult> find(ForkResult fork) {
    return fork.results().stream().filter(result -> result.id().equals(change.id())).findFirst();
  }

  /** Bytes and counts may be zero, which has no logarithm. */
  private boolean isAmount() {
    return change.metric().equals(Metric.ALLOCATION)
        || shift(fork -> Math.log(fork.mean())) == Double.POSITIVE_INFINITY;
  }

  /** Trimmed means are the steadier, but miss a slowdown that hits few iterations. */
  private boolean showsInTypical() {
    return shift(Costs::typicalLog) / shift(fork -> Math.log(fork.mean())) > 2.0 / 3;
  }

  private double shift(ToDoubleFunction<Fork> summary) {
    return level(change.after(), summary) - level(change.before(), summary);
  }

  private static double level(@Nullable Measurement side, ToDoubleFunction<Fork> summary) {
    return requireNonNull(side).forks().stream().mapToDouble(summary).average().orElseThrow();
  }
}
