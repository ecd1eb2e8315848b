package org.plumbline.benchmarks.tracking.results;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * The results of one version of the code, each benchmark once.
 *
 * @param source what to call it in a message, such as its path
 * @param warnings what the reader should know about how it was put together
 */
public record ResultSet(String source, List<BenchmarkResult> results, List<String> warnings) {
  /** Copies the lists. */
  public ResultSet {
    results = List.copyOf(results);
    warnings = List.copyOf(warnings);
  }

  /** Returns a set in which the runs of each benchmark are merged. */
  public static ResultSet of(String source, List<BenchmarkResult> runs) {
    Map<BenchmarkId, List<BenchmarkResult>> groups = new LinkedHashMap<>();
    Set<String> warnings = new LinkedHashSet<>();
    for (BenchmarkResult run : runs) {
      String skipped = run.settings().get(BenchmarkResult.SKIPPED);
      if (skipped != null) {
        warnings.add(
            run.id().label()
                + " was skipped in "
                + source
                + (skipped.isEmpty() ? "." : ": " + skipped));
        continue;
      }
      List<BenchmarkResult> group = groups.computeIfAbsent(run.id(), id -> new ArrayList<>());
      group.add(run);
      if (run.hasCrashed() || group.get(0).hasCrashed()) {
        continue;
      }
      if (group.size() > 1 && run.primary().forks().isEmpty()) {
        warnings.add(source + " lists some benchmarks more than once; their scores are averaged.");
      }
      for (String key : BenchmarkResult.SETTINGS) {
        if (!Objects.equals(group.get(0).settings().get(key), run.settings().get(key))) {
          warnings.add(source + " merges forks that differ in " + key + ".");
        }
      }
    }
    List<BenchmarkResult> merged = new ArrayList<>();
    groups.forEach(
        (id, group) -> {
          try {
            merged.add(BenchmarkResult.merge(group));
          } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(
                source + ", " + id.label() + ": " + e.getMessage(), e);
          }
        });
    return new ResultSet(source, merged, List.copyOf(warnings));
  }
}
