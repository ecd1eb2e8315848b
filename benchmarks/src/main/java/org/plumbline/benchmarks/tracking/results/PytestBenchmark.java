package org.plumbline.benchmarks.tracking.results;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;

/**
 * Reads pytest-benchmark's JSON. Its rounds share a process, so a file is one sample. It leaves out
 * a test that failed or was skipped, which is then missing.
 */
final class PytestBenchmark {
  private PytestBenchmark() {}

  static List<BenchmarkResult> read(JsonNode file) {
    return ResultJson.list(file.path("benchmarks"), "benchmarks")
        .valueStream()
        .map(
            row ->
                BenchmarkResult.of(
                    BenchmarkId.of(ResultJson.text(row, "fullname")),
                    Measurement.ofSamples("s/op", ResultJson.number(row.path("stats"), "mean"))))
        .toList();
  }
}
