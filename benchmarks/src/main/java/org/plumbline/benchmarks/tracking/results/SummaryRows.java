package org.plumbline.benchmarks.tracking.results;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Collects the rows of a CSV or text table, where "name:metric" is a secondary metric. */
final class SummaryRows {
  // Before JMH 1.37 a middle dot came first, which other encodings mangle.
  private static final Pattern ALLOCATION =
      Pattern.compile("[^\\w.]{0,2}" + Pattern.quote(BenchmarkResult.ALLOCATION));

  private final List<BenchmarkResult> results = new ArrayList<>();
  private final Map<BenchmarkId, Integer> positions = new HashMap<>();

  static boolean isAllocation(String metric) {
    return ALLOCATION.matcher(metric).matches();
  }

  void add(BenchmarkId id, String score, String unit) {
    int colon = id.name().indexOf(':');
    if (colon < 0) {
      positions.put(id, results.size());
      results.add(new BenchmarkResult(id, PrintedScore.parse(score).in(unit), null, Map.of()));
    } else if (isAllocation(id.name().substring(colon + 1))) {
      Integer position = positions.get(id.withName(id.name().substring(0, colon)));
      if (position == null) {
        throw new IllegalArgumentException(id.name() + " comes before its benchmark's own row");
      }
      BenchmarkResult owner = results.get(position);
      Measurement allocation = PrintedScore.parse(score).in(unit);
      results.set(position, new BenchmarkResult(owner.id(), owner.primary(), allocation, Map.of()));
    }
  }

  List<BenchmarkResult> results() {
    return List.copyOf(results);
  }
}
