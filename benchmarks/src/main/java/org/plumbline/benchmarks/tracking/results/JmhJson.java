package org.plumbline.benchmarks.tracking.results;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** Reads one result of JMH's JSON, or of what {@link JmhJsonWriter} made of any harness's. */
final class JmhJson {
  /** The key under which an interleaved run marks each fork of a metric. */
  static final String MARKS = "plumblineForks";

  /** The key under which a written result says how it crashed. */
  static final String FAILURE = "plumblineFailure";

  private static final String RAW = "rawData";
  private static final String HISTOGRAM = "rawDataHistogram";

  private JmhJson() {}

  static BenchmarkResult read(JsonNode node) {
    String name = ResultJson.text(node, "benchmark");
    Map<String, String> params = ResultJson.texts(node.path("params"));
    int threads = node.has("threads") ? node.path("threads").asInt(-1) : 1;
    if (threads < 0) {
      throw new IllegalArgumentException("\"threads\" is not a count: " + node.path("threads"));
    }
    BenchmarkId id = new BenchmarkId(name, params, Mode.of(ResultJson.text(node, "mode")), threads);
    JsonNode metric = node.path("primaryMetric");
    if (!metric.isObject()) {
      throw new IllegalArgumentException(name + " has no \"primaryMetric\"");
    }
    Map<String, Measurement> secondaries = new LinkedHashMap<>();
    for (Map.Entry<String, JsonNode> secondary : node.path("secondaryMetrics").properties()) {
      secondaries.put(metricName(name, secondary.getKey()), measurement(secondary.getValue()));
    }
    Measurement primary = measurement(metric);
    boolean ours = metric.has(MARKS);
    if (!ours) {
      Units.requireTime(primary.unit());
    }
    String failure = ours ? node.path(FAILURE).asText("") : failure(node, rows(metric));
    return new BenchmarkResult(id, primary, secondaries, settings(node), failure);
  }

  /** Returns the name that JMH 1.37 gives: {@code run·p0.99} of the method run is {@code p0.99}. */
  static String metricName(String benchmark, String metric) {
    String own = benchmark.substring(benchmark.lastIndexOf('.') + 1) + "·";
    String name = metric.startsWith(own) ? metric.substring(own.length()) : metric;
    return (name.startsWith("·") ? name.substring(1) : name).replace('·', ':');
  }

  /** JMH keeps what a fork measured before it threw, and goes on with the next fork. */
  private static String failure(JsonNode node, JsonNode rows) {
    int forks = node.path("forks").asInt();
    int iterations = node.path("measurementIterations").asInt();
    if (!rows.isEmpty() && rows.size() < forks) {
      return "only " + rows.size() + " of " + forks + " forks gave a result";
    }
    long cut = rows.valueStream().filter(row -> row.size() < iterations).count();
    return cut == 0
        ? ""
        : cut + " of " + rows.size() + " forks ended before iteration " + iterations;
  }

  private static Map<String, String> settings(JsonNode node) {
    Map<String, String> settings = new LinkedHashMap<>();
    for (String key : BenchmarkResult.SETTINGS) {
      JsonNode value = node.path(key);
      if (value.isArray()) {
        StringJoiner words = new StringJoiner(" ");
        value.forEach(word -> words.add(word.asText()));
        settings.put(key, words.toString().intern());
      } else if (node.hasNonNull(key)) {
        settings.put(key, value.asText().intern());
      }
    }
    if (node.has(BenchmarkResult.SHARED_PROCESS)) {
      settings.put(BenchmarkResult.SHARED_PROCESS, "true");
    }
    return settings;
  }

  private static JsonNode rows(JsonNode metric) {
    String key = isHistogram(metric) ? HISTOGRAM : RAW;
    return metric.has(key) ? ResultJson.list(metric.path(key), key) : metric.path(key);
  }

  private static boolean isHistogram(JsonNode metric) {
    return metric.path(RAW).isEmpty() && metric.has(HISTOGRAM);
  }

  private static Measurement measurement(JsonNode metric) {
    JsonNode rows = rows(metric);
    List<Fork> forks = new ArrayList<>();
    for (int row = 0; row < rows.size(); row++) {
      double[] scores =
          isHistogram(metric)
              ? histogramMeans(rows.get(row))
              : ResultJson.numbers(rows.get(row), RAW);
      if (scores.length > 0) {
        JsonNode mark = metric.path(MARKS).path(row);
        Fork fork = Fork.of(scores).pairedAs(mark.path("pair").asText(""));
        forks.add(mark.path("sequential").asBoolean() ? fork.sequential() : fork);
      }
    }
    return new Measurement(
        ResultJson.number(metric, "score"),
        ResultJson.text(metric, "scoreUnit").intern(),
        forks,
        0);
  }

  private static double[] histogramMeans(JsonNode iterations) {
    return ResultJson.list(iterations, HISTOGRAM)
        .valueStream()
        .filter(bins -> !ResultJson.list(bins, HISTOGRAM).isEmpty())
        .mapToDouble(JmhJson::histogramMean)
        .toArray();
  }

  private static double histogramMean(JsonNode bins) {
    double sum = 0;
    double count = 0;
    for (JsonNode bin : bins) {
      double[] pair = ResultJson.numbers(bin, HISTOGRAM);
      if (pair.length != 2) {
        throw new IllegalArgumentException("a bin of \"" + HISTOGRAM + "\" is not [value, count]");
      }
      sum += pair[0] * pair[1];
      count += pair[1];
    }
    return sum / count;
  }
}
