package org.plumbline.benchmarks.tracking.ab;

import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.apache.commons.statistics.descriptive.Variance;
import org.plumbline.benchmarks.tracking.internal.Costs;
import org.plumbline.benchmarks.tracking.results.BenchmarkResult;
import org.plumbline.benchmarks.tracking.results.Fork;
import org.plumbline.benchmarks.tracking.results.Measurement;
import org.plumbline.benchmarks.tracking.results.Mode;

/**
 * Ranks screened benchmarks by how much slower they look, against their noise. The rank decides
 * only who gets fresh forks, so it affects what is found but never the false alarms.
 */
final class Suspicion {
  /** The least noise assumed between forks, which one fork's iterations cannot show. */
  private static final double FORK_NOISE = 0.03;

  private Suspicion() {}

  /** Returns d / √(v / n + 0.03²): d the log slowdown, v the iterations' variance, n the forks. */
  static double of(BenchmarkResult before, BenchmarkResult after) {
    Mode mode = after.id().mode();
    List<Fork> old = before.primary().in(after.primary().unit()).forks();
    List<Fork> now = after.primary().forks();
    double slowdown =
        Math.max(
            rise(old, now, fork -> Costs.typical(mode, fork)),
            rise(old, now, fork -> Costs.log(mode, fork.mean())));
    double variance = (logVariance(old) + logVariance(now)) / 2 / now.size();
    double score = slowdown / Math.sqrt(variance + FORK_NOISE * FORK_NOISE);
    Measurement oldBytes = before.allocation();
    Measurement newBytes = after.allocation();
    if (oldBytes != null && newBytes != null) {
      double growth = Math.log(Costs.bytes(newBytes.score()) / Costs.bytes(oldBytes.score()));
      score = growth > FORK_NOISE ? Math.max(score, growth / FORK_NOISE) : score;
    }
    return Double.isNaN(score) ? Double.NEGATIVE_INFINITY : score;
  }

  private static double rise(List<Fork> old, List<Fork> now, ToDoubleFunction<Fork> cost) {
    return now.stream().mapToDouble(cost).average().orElse(Double.NaN)
        - old.stream().mapToDouble(cost).average().orElse(Double.NaN);
  }

  private static double logVariance(List<Fork> forks) {
    double[] logs =
        forks.stream()
            .flatMapToDouble(fork -> Arrays.stream(fork.iterations()))
            .filter(Costs::isUsable)
            .map(Math::log)
            .toArray();
    return Variance.of(logs).setBiased(true).getAsDouble();
  }
}
