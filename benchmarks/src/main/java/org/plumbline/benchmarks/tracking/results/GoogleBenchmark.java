package org.plumbline.benchmarks.tracking.results;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads Google Benchmark's JSON. Each repetition is a sample, and its real time is the score. */
final class GoogleBenchmark {
  private static final Pattern AGGREGATE = Pattern.compile("(.*)_(mean|median|stddev|cv|BigO|RMS)");

  /** Every other number of a row is a counter. */
  private static final Set<String> BOOKKEEPING =
      Set.of(
          "family_index",
          "per_family_instance_index",
          "repetitions",
          "repetition_index",
          "threads",
          "iterations",
          "real_time");

  /** The memory manager watches a run of its own, of at most so many iterations. */
  private static final int MEMORY_ITERATIONS = 16;

  private GoogleBenchmark() {}

  static List<BenchmarkResult> read(JsonNode file) {
    JsonNode rows = ResultJson.list(file.path("benchmarks"), "benchmarks");
    Set<String> names =
        rows.valueStream().map(row -> ResultJson.text(row, "name")).collect(Collectors.toSet());
    List<BenchmarkResult> results = new ArrayList<>();
    for (JsonNode row : rows) {
      String name = ResultJson.text(row, "name");
      Matcher parts = AGGREGATE.matcher(name);
      boolean named = parts.matches();
      // Before version 1.5 only its name marks an aggregate.
      boolean aggregate =
          row.has("run_type")
              ? row.path("run_type").asText().equals("aggregate")
              : named
                  && (names.contains(parts.group(1) + "_stddev")
                      || names.contains(parts.group(1) + "_RMS"));
      if (!aggregate) {
        results.add(repetition(BenchmarkId.of(name), row));
      } else if (named && parts.group(2).equals("mean") && !names.contains(parts.group(1))) {
        Measurement mean =
            new Measurement(ResultJson.number(row, "real_time"), unit(row), List.of(), 0);
        results.add(BenchmarkResult.of(BenchmarkId.of(parts.group(1)), mean));
      }
    }
    return BenchmarkResult.mergeEach(results);
  }

  private static BenchmarkResult repetition(BenchmarkId id, JsonNode row) {
    if (row.path("error_occurred").asBoolean()) {
      return BenchmarkResult.crashed(id, row.path("error_message").asText(""));
    }
    if (row.path("skipped").asBoolean()) {
      return BenchmarkResult.skipped(id, row.path("skip_message").asText(""));
    }
    Map<String, Measurement> others = new LinkedHashMap<>();
    for (Map.Entry<String, JsonNode> field : row.properties()) {
      String key = field.getKey();
      double value = field.getValue().asDouble();
      if (key.equals("total_allocated_bytes")) {
        double iterations = Math.min(MEMORY_ITERATIONS, ResultJson.number(row, "iterations"));
        others.put(
            BenchmarkResult.ALLOCATION,
            Measurement.ofSamples(BenchmarkResult.BYTES, value / iterations));
      } else if (field.getValue().isNumber() && !BOOKKEEPING.contains(key)) {
        String count = key.endsWith("_per_second") ? "/s" : "";
        others.put(key, Measurement.ofSamples(key.equals("cpu_time") ? unit(row) : count, value));
      }
    }
    Measurement time = Measurement.ofSamples(unit(row), ResultJson.number(row, "real_time"));
    return new BenchmarkResult(
        id, time, others, Map.of(BenchmarkResult.SHARED_PROCESS, "true"), "");
  }

  private static String unit(JsonNode row) {
    return Units.requireTime(row.path("time_unit").asText("ns") + "/op");
  }
}
