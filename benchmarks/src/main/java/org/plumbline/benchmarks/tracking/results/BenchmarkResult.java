package org.plumbline.benchmarks.tracking.results;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.plumbline.benchmarks.io.Excerpts;

/**
 * What a harness measured for one benchmark.
 *
 * @param primary the time or the throughput
 * @param secondaries the other metrics by name: allocation, percentiles, a group's members,
 *     counters
 * @param settings those of {@link #SETTINGS} that the file records, and {@link #SHARED_PROCESS}
 * @param failure how the benchmark crashed, or an empty string if it did not
 */
public record BenchmarkResult(
    BenchmarkId id,
    Measurement primary,
    Map<String, Measurement> secondaries,
    Map<String, String> settings,
    String failure) {
  /** JMH's name for the bytes allocated per operation, which every reader uses. */
  public static final String ALLOCATION = "gc.alloc.rate.norm";

  /** The unit of the allocation. */
  public static final String BYTES = "B/op";

  /** The setting that is present when the forks are repetitions within one process. */
  public static final String SHARED_PROCESS = "sharedProcess";

  /** The setting that holds why the harness skipped the benchmark. */
  static final String SKIPPED = "skipped";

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

  /** Checks that the units fit, and copies the maps. */
  public BenchmarkResult {
    Units.requireDirection(id.mode(), primary.unit());
    Measurement allocation = secondaries.get(ALLOCATION);
    if (allocation != null && !allocation.unit().equals(BYTES)) {
      throw new IllegalArgumentException(
          ALLOCATION + " must be in " + BYTES + ", but is in " + Excerpts.quote(allocation.unit()));
    }
    secondaries = copy(secondaries);
    settings = copy(settings);
  }

  /** Returns a result with no other metric and no settings. */
  public static BenchmarkResult of(BenchmarkId id, Measurement primary) {
    return new BenchmarkResult(id, primary, Map.of(), Map.of(), "");
  }

  /** Returns the result of a benchmark that crashed before it measured anything. */
  public static BenchmarkResult crashed(BenchmarkId id, String why) {
    Measurement none = Measurement.of(id.mode().higherIsBetter() ? "ops/s" : "s/op", List.of());
    return new BenchmarkResult(id, none, Map.of(), Map.of(), why.isBlank() ? "it failed" : why);
  }

  /** Returns a stand-in, which a {@link ResultSet} turns into a warning. */
  static BenchmarkResult skipped(BenchmarkId id, String why) {
    return new BenchmarkResult(
        id, Measurement.of("s/op", List.of()), Map.of(), Map.of(SKIPPED, why), "");
  }

  /** Tells whether any fork crashed, so that those that are left are no fair sample. */
  public boolean hasCrashed() {
    return !failure.isEmpty();
  }

  /** Returns the bytes allocated per operation, if they were measured. */
  public @Nullable Measurement allocation() {
    return secondaries.get(ALLOCATION);
  }

  /** Returns this result with one more secondary metric. */
  public BenchmarkResult with(String metric, Measurement measurement) {
    Map<String, Measurement> more = new LinkedHashMap<>(secondaries);
    more.put(metric, measurement);
    return new BenchmarkResult(id, primary, more, settings, failure);
  }

  /** Returns this result with the forks of every metric marked; the scores stay. */
  public BenchmarkResult mapForks(UnaryOperator<Fork> mark) {
    return map(
        each ->
            new Measurement(
                each.score(),
                each.unit(),
                each.forks().stream().map(mark).toList(),
                each.rounding()),
        settings);
  }

  /** Returns this result as one sample, whose iterations are the forks' means or else the score. */
  public BenchmarkResult asOneFork() {
    Map<String, String> own = new LinkedHashMap<>(settings);
    own.remove(SHARED_PROCESS);
    return hasCrashed() ? this : map(Measurement::asOneFork, own);
  }

  /** Joins the runs of each benchmark. */
  static List<BenchmarkResult> mergeEach(List<BenchmarkResult> runs) {
    return runs.stream()
        .collect(
            Collectors.groupingBy(
                run -> List.of(run.id, run.settings.containsKey(SKIPPED)),
                LinkedHashMap::new,
                Collectors.toList()))
        .values()
        .stream()
        .map(BenchmarkResult::merge)
        .toList();
  }

  /** Joins runs of one benchmark, under the name, the unit and the settings of the first. */
  static BenchmarkResult merge(List<BenchmarkResult> runs) {
    BenchmarkResult first = runs.get(0);
    if (runs.size() == 1) {
      return first;
    }
    List<Measurement> primaries = new ArrayList<>();
    Map<String, List<Measurement>> parts = new LinkedHashMap<>();
    String failure = "";
    for (BenchmarkResult run : runs) {
      failure = failure.isEmpty() ? run.failure : failure;
      if (!run.hasCrashed() || !run.primary.forks().isEmpty()) {
        primaries.add(run.primary);
      }
      run.secondaries.forEach(
          (name, part) -> parts.computeIfAbsent(name, absent -> new ArrayList<>()).add(part));
    }
    Map<String, Measurement> secondaries = new LinkedHashMap<>();
    parts.forEach((name, list) -> secondaries.put(name, Measurement.merge(list)));
    Measurement primary = primaries.isEmpty() ? first.primary : Measurement.merge(primaries);
    return new BenchmarkResult(first.id, primary, secondaries, first.settings, failure);
  }

  private BenchmarkResult map(UnaryOperator<Measurement> change, Map<String, String> newSettings) {
    Map<String, Measurement> changed = new LinkedHashMap<>(secondaries);
    changed.replaceAll((name, measurement) -> change.apply(measurement));
    return new BenchmarkResult(id, change.apply(primary), changed, newSettings, failure);
  }

  private static <T> Map<String, T> copy(Map<String, T> map) {
    return map.isEmpty() ? Map.of() : Collections.unmodifiableMap(new LinkedHashMap<>(map));
  }
}
