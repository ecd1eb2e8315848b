package org.plumbline.benchmarks.tracking.results;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads hyperfine's JSON. Each run is a process, and so a sample. */
final class Hyperfine {
  private Hyperfine() {}

  static List<BenchmarkResult> read(JsonNode file) {
    return ResultJson.list(file.path("results"), "results")
        .valueStream()
        .map(Hyperfine::command)
        .toList();
  }

  private static BenchmarkResult command(JsonNode row) {
    BenchmarkId id =
        new BenchmarkId(
            ResultJson.text(row, "command"),
            ResultJson.texts(row.path("parameters")),
            Mode.AVERAGE_TIME,
            1);
    Measurement time =
        row.has("times")
            ? Measurement.ofSamples("s/op", ResultJson.numbers(row.path("times"), "times"))
            : new Measurement(ResultJson.number(row, "mean"), "s/op", List.of(), 0);
    Map<String, Measurement> others = new LinkedHashMap<>();
    if (row.has("user") && row.has("system")) {
      double seconds = ResultJson.number(row, "user") + ResultJson.number(row, "system");
      others.put("cpu_time", new Measurement(seconds, "s/op", List.of(), 0));
    }
    String memory = "memory_usage_byte";
    if (row.has(memory)) {
      others.put(memory, Measurement.ofSamples("B", ResultJson.numbers(row.path(memory), memory)));
    }
    // With --ignore-failure a run that failed is timed too. One that a signal ended has no code.
    JsonNode codes = row.path("exit_codes");
    long failed = codes.valueStream().filter(code -> code.isNull() || code.asInt() != 0).count();
    String failure = failed == 0 ? "" : failed + " of " + codes.size() + " runs failed";
    return new BenchmarkResult(id, time, others, Map.of(), failure);
  }
}
