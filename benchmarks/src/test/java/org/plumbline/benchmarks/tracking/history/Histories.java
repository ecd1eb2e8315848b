package org.plumbline.benchmarks.tracking.history;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.commons.rng.sampling.distribution.ContinuousSampler;
import org.apache.commons.rng.sampling.distribution.ZigguratSampler;
import org.plumbline.benchmarks.tracking.Samples;
import org.plumbline.benchmarks.tracking.compare.CompareOptions;
import org.plumbline.benchmarks.tracking.results.BenchmarkResult;
import org.plumbline.core.Seeds;

/** Made-up histories on one machine. */
final class Histories {
  static final String MACHINE = "ci";

  private Histories() {}

  /** Returns 100 times the shape times normal noise, with a lag-one correlation. */
  static double[] noisy(
      long seed, int runs, double noise, double correlation, IntToDoubleFunction shape) {
    ContinuousSampler normal = ZigguratSampler.NormalizedGaussian.of(Seeds.stream(seed));
    double[] scores = new double[runs];
    double state = normal.sample();
    for (int k = 0; k < runs; k++) {
      state = correlation * state + Math.sqrt(1 - correlation * correlation) * normal.sample();
      scores[k] = 100 * shape.applyAsDouble(k) * (1 + noise * state);
    }
    return scores;
  }

  static HistoryRun run(int index, String machine, String jdk, List<BenchmarkResult> results) {
    Instant date = Instant.EPOCH.plus(Duration.ofDays(index));
    return new HistoryRun("c" + index, date, date, machine, jdk, results);
  }

  /** Returns runs of benchmarks b0, b1 and so on, one for each series. */
  static List<HistoryRun> runs(double[]... series) {
    return IntStream.range(0, series[0].length)
        .mapToObj(
            k ->
                run(
                    k,
                    MACHINE,
                    "17",
                    IntStream.range(0, series.length)
                        .mapToObj(b -> Samples.timed("b" + b, Samples.forks(series[b][k])))
                        .toList()))
        .toList();
  }

  static HistoryCheck check(List<HistoryRun> runs, Acceptance... acceptances) {
    return HistoryCheck.of(
        new History(runs, List.of(acceptances)), MACHINE, CompareOptions.DEFAULT);
  }

  static Trend trend(double[] scores) {
    return check(runs(scores)).trends().get(0);
  }
}
