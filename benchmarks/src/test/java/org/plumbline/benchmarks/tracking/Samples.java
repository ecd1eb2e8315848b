package org.plumbline.benchmarks.tracking;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.statistics.distribution.BinomialDistribution;
import org.plumbline.benchmarks.tracking.results.BenchmarkId;
import org.plumbline.benchmarks.tracking.results.BenchmarkResult;
import org.plumbline.benchmarks.tracking.results.Fork;
import org.plumbline.benchmarks.tracking.results.Measurement;
import org.plumbline.benchmarks.tracking.results.Mode;
import org.plumbline.benchmarks.tracking.results.ResultSet;

/** Made-up results. */
public final class Samples {
  /** Whether the rates are measured in full, as for the manual. */
  public static final boolean EXHAUSTIVE = Boolean.getBoolean("plumbline.exhaustive");

  private Samples() {}

  /** Returns a benchmark in average time on one thread. */
  public static BenchmarkId id(String name) {
    return new BenchmarkId(name, Map.of(), Mode.AVERAGE_TIME, 1);
  }

  /** Returns forks of one iteration each. */
  public static List<Fork> forks(double... means) {
    return Arrays.stream(means).mapToObj(Fork::of).toList();
  }

  /** Returns five forks within 0.2% of the mean. */
  public static List<Fork> quiet(double mean) {
    return forks(mean, mean * 1.001, mean * 0.999, mean * 1.002, mean * 0.998);
  }

  /** Returns a result in nanoseconds. */
  public static BenchmarkResult timed(BenchmarkId id, List<Fork> forks) {
    return BenchmarkResult.of(id, Measurement.of("ns/op", forks));
  }

  /** Returns a result in nanoseconds. */
  public static BenchmarkResult timed(String name, List<Fork> forks) {
    return timed(id(name), forks);
  }

  /** Returns the result with forks of bytes per operation. */
  public static BenchmarkResult allocating(BenchmarkResult result, List<Fork> bytes) {
    return result.with(BenchmarkResult.ALLOCATION, Measurement.of("B/op", bytes));
  }

  /** Returns the results as a set, as they are. */
  public static ResultSet set(List<BenchmarkResult> results) {
    return new ResultSet("made up", results, List.of());
  }

  /** Returns the count that so many trials at this rate exceed once in a thousand times. */
  public static long mostOf(int trials, double rate) {
    return BinomialDistribution.of(trials, rate).inverseCumulativeProbability(0.999);
  }

  /** Prints a measured rate for the manual, and returns it. */
  public static double rate(String what, double count, double of) {
    System.out.printf(Locale.ROOT, "%s: %.3f%% of %.0f%n", what, 100 * count / of, of);
    return count / of;
  }
}
