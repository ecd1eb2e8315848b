package org.plumbline.benchmarks.tracking.results;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Collects the rows of a CSV or text table, where "name:metric" is a secondary metric. */
final class SummaryRows {

  private final List<BenchmarkResult> results = new ArrayList<>();
  private final Map<BenchmarkId, Integer> positions = new HashMap<>();

  void add(BenchmarkId id, String score, String unit) {
    int colon = id.name().indexOf(':');
    if (colon < 0) {
      positions.put(id, results.size());
      results.add(BenchmarkResult.of(id, PrintedScore.parse(score).in(Units.requireTime(unit))));
    } else {
      Integer position = positions.get(id.withName(id.name().substring(0, colon)));
      if (position == null) {
        throw new IllegalArgumentException(id.name() + " comes before its benchmark's own row");
      }
      BenchmarkResult owner = results.get(position);
      String metric = JmhJson.metricName(owner.id().name(), id.name().substring(colon + 1));
      results.set(position, owner.with(metric, PrintedScore.parse(score).in(unit)));
    }
  }

  List<BenchmarkResult> results() {
    return List.copyOf(results);
  }
}
