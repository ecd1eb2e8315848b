package org.plumbline.benchmarks.tracking.history;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.plumbline.benchmarks.tracking.compare.Metric;
import org.plumbline.benchmarks.tracking.internal.Costs;
import org.plumbline.benchmarks.tracking.results.BenchmarkId;
import org.plumbline.benchmarks.tracking.results.BenchmarkResult;
import org.plumbline.benchmarks.tracking.results.Measurement;

/**
 * The usable scores of one metric of one benchmark, in its latest unit.
 *
 * @param runs the index of the run that each score is from
 * @param lastListed the last run that lists the benchmark, with a usable score or not
 */
record Series(
    BenchmarkId id, Metric metric, String unit, int[] runs, double[] scores, int lastListed) {
  private record Key(BenchmarkId id, Metric metric) {}

  static List<Series> of(List<Run> runs) {
    Map<Key, Map<Integer, Measurement>> all = new LinkedHashMap<>();
    for (int run = 0; run < runs.size(); run++) {
      for (BenchmarkResult result : runs.get(run).results()) {
        put(all, new Key(result.id(), Metric.PRIMARY), run, result.primary());
        put(all, new Key(result.id(), Metric.ALLOCATION), run, result.allocation());
      }
    }
    List<Series> series = new ArrayList<>();
    all.forEach((key, byRun) -> series.add(of(key, List.copyOf(byRun.entrySet()))));
    return series;
  }

  /** Returns the log costs, in which higher is worse. */
  double[] costs() {
    double[] costs = new double[scores.length];
    for (int k = 0; k < costs.length; k++) {
      costs[k] =
          metric.equals(Metric.ALLOCATION)
              ? Math.log(Costs.bytes(scores[k]))
              : Costs.log(id.mode(), scores[k]);
    }
    return costs;
  }

  /** Returns the score that has this log cost. */
  double score(double cost) {
    if (metric.equals(Metric.ALLOCATION)) {
      return cost == 0 ? 0 : Math.exp(cost);
    }
    return Math.exp(id.mode().higherIsBetter() ? -cost : cost);
  }

  private static void put(
      Map<Key, Map<Integer, Measurement>> all, Key key, int run, @Nullable Measurement value) {
    if (value != null) {
      all.computeIfAbsent(key, absent -> new LinkedHashMap<>()).put(run, value);
    }
  }

  private static Series of(Key key, List<Map.Entry<Integer, Measurement>> listed) {
    Map.Entry<Integer, Measurement> last = listed.get(listed.size() - 1);
    String unit = last.getValue().unit();
    List<Map.Entry<Integer, Double>> usable =
        listed.stream()
            .map(entry -> Map.entry(entry.getKey(), entry.getValue().in(unit).score()))
            .filter(
                entry ->
                    key.metric.equals(Metric.ALLOCATION)
                        ? Double.isFinite(entry.getValue())
                        : Costs.isUsable(entry.getValue()))
            .toList();
    return new Series(
        key.id,
        key.metric,
        unit,
        usable.stream().mapToInt(Map.Entry::getKey).toArray(),
        usable.stream().mapToDouble(Map.Entry::getValue).toArray(),
        last.getKey());
  }
}
