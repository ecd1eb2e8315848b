package org.plumbline.reports.tracking;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.OptionalInt;
import java.util.StringJoiner;
import java.util.function.Function;
import org.plumbline.benchmarks.tracking.compare.Metric;
import org.plumbline.benchmarks.tracking.compare.Verdict;
import org.plumbline.benchmarks.tracking.results.BenchmarkId;
import org.plumbline.benchmarks.tracking.results.Interval;
import org.plumbline.reports.document.Numbers;

/** Names benchmarks as briefly as keeps those of one report apart, and writes their figures. */
final class Labels {
  private final boolean shortNames;
  private final boolean showsMode;
  private final boolean showsThreads;

  Labels(List<BenchmarkId> ids) {
    shortNames = distinct(ids, BenchmarkId::shortName) == distinct(ids, BenchmarkId::name);
    long labels = distinct(ids, BenchmarkId::label);
    showsMode = distinct(ids, id -> List.of(id.label(), id.mode())) > labels;
    showsThreads = distinct(ids, id -> List.of(id.label(), id.threads())) > labels;
  }

  String of(BenchmarkId id, Metric metric) {
    StringJoiner details = new StringJoiner(", ", " (", ")").setEmptyValue("");
    if (!id.params().isEmpty()) {
      details.add(id.paramsText());
    }
    if (showsMode) {
      details.add(id.mode().label());
    }
    if (showsThreads && id.threads() != BenchmarkId.UNKNOWN_THREADS) {
      details.add(Numbers.count(id.threads(), "thread"));
    }
    return (shortNames ? id.shortName() : id.name())
        + details
        + (metric == Metric.ALLOCATION ? " allocation" : "");
  }

  static String score(double score, String unit) {
    return Numbers.significant(score) + " " + unit;
  }

  static String ratio(Interval ratio) {
    if (Double.isNaN(ratio.estimate())) {
      return "";
    }
    String estimate = figure(ratio.estimate());
    return ratio.isBounded()
        ? estimate + " (" + figure(ratio.low()) + " to " + figure(ratio.high()) + ")"
        : estimate;
  }

  /** Three decimals show a change of 0.1%, and line up in a column. */
  private static String figure(double ratio) {
    return ratio >= 0.1 && ratio < 10 ? Numbers.fixed(ratio, 3) : Numbers.significant(ratio);
  }

  /** Adds the keys that every tracking command gives a benchmark. */
  static ObjectNode addJson(
      ArrayNode rows, BenchmarkId id, Metric metric, Verdict verdict, Interval slowdown) {
    ObjectNode row = rows.addObject().put("name", id.name());
    ObjectNode params = row.putObject("params");
    id.params().forEach(params::put);
    row.put("mode", id.mode().label());
    if (id.threads() == BenchmarkId.UNKNOWN_THREADS) {
      row.putNull("threads");
    } else {
      row.put("threads", id.threads());
    }
    return row.put("metric", metric.label())
        .put("verdict", verdict.label())
        .put("slowdown", slowdown.estimate())
        .put("low", slowdown.low())
        .put("high", slowdown.high());
  }

  static void put(ObjectNode row, String key, OptionalInt count) {
    count.ifPresentOrElse(value -> row.put(key, value), () -> row.putNull(key));
  }

  private static long distinct(List<BenchmarkId> ids, Function<BenchmarkId, Object> key) {
    return ids.stream().map(key).distinct().count();
  }
}
