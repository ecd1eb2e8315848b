package org.plumbline.benchmarks.tracking.results;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What JMH measured for one benchmark.
 *
 * @param primary the time or the throughput
 * @param allocation the bytes allocated per operation, if JMH ran with {@code -prof gc}
 * @param settings those of {@link #SETTINGS} that the file records
 */
public record BenchmarkResult(
    BenchmarkId id,
    Measurement primary,
    @Nullable Measurement allocation,
    Map<String, String> settings) {
  /** JMH's name for the bytes allocated per operation. */
  public static final String ALLOCATION = "gc.alloc.rate.norm";

  /** The unit of the allocation. */
  public static final String BYTES = "B/op";

  /**
   * The smallest object, in bytes. JMH reports a few bytes a call for code that allocates nothing,
   * so anything less counts as no allocation.
   */
  public static final double SMALLEST_OBJECT = 16;

  /** The keys of JMH's JSON whose values can change a score. */
  public static final List<String> SETTINGS =
      List.of(
          "jdkVersion",
          "vmName",
          "vmVersion",
          "jvmArgs",
          "jmhVersion",
          "warmupIterations",
          "warmupTime",
          "warmupBatchSize",
          "measurementIterations",
          "measurementTime",
          "measurementBatchSize");

  /** Checks that the units fit, and copies the settings. */
  public BenchmarkResult {
    Units.check(id.mode(), primary.unit());
    if (allocation != null && !allocation.unit().equals(BYTES)) {
      throw new IllegalArgumentException(
          ALLOCATION + " must be in " + BYTES + ", but is in \"" + allocation.unit() + "\"");
    }
    settings = Collections.unmodifiableMap(new LinkedHashMap<>(settings));
  }

  /** Joins runs of one benchmark, under the name, the unit and the settings of the first. */
  static BenchmarkResult merge(List<BenchmarkResult> runs) {
    BenchmarkResult first = runs.get(0);
    if (runs.size() == 1) {
      return first;
    }
    List<Measurement> allocations =
        runs.stream().map(BenchmarkResult::allocation).filter(Objects::nonNull).toList();
    return new BenchmarkResult(
        first.id,
        Measurement.merge(runs.stream().map(BenchmarkResult::primary).toList()),
        allocations.isEmpty() ? null : Measurement.merge(allocations),
        first.settings);
  }
}
