package org.plumbline.benchmarks.tracking.results;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Reads BenchmarkDotNet's JSON. Its iterations share a process, so a file is one sample. */
final class BenchmarkDotNet {
  private BenchmarkDotNet() {}

  static List<BenchmarkResult> read(JsonNode file) {
    JsonNode rows = ResultJson.list(file.path("Benchmarks"), "Benchmarks");
    Map<String, Long> jobs =
        rows.valueStream()
            .collect(Collectors.groupingBy(BenchmarkDotNet::name, Collectors.counting()));
    return rows.valueStream()
        .map(row -> benchmark(row, jobs.getOrDefault(name(row), 0L) > 1))
        .toList();
  }

  private static BenchmarkResult benchmark(JsonNode row, boolean severalJobs) {
    Map<String, String> params = severalJobs ? Map.of("job", job(row)) : Map.of();
    BenchmarkId id = new BenchmarkId(name(row), params, Mode.AVERAGE_TIME, 1);
    if (!row.hasNonNull("Statistics")) {
      return BenchmarkResult.crashed(id, "it did not build or run");
    }
    BenchmarkResult result =
        BenchmarkResult.of(
            id, Measurement.ofSamples("ns/op", ResultJson.number(row.path("Statistics"), "Mean")));
    String bytes = "BytesAllocatedPerOperation";
    return row.path("Memory").hasNonNull(bytes)
        ? result.with(
            BenchmarkResult.ALLOCATION,
            Measurement.ofSamples(
                BenchmarkResult.BYTES, ResultJson.number(row.path("Memory"), bytes)))
        : result;
  }

  /** The full name holds the parameters, but not the job. */
  private static String name(JsonNode row) {
    return ResultJson.text(row, "FullName");
  }

  /** Takes it from "Type.Method: Job-ABCDEF(Runtime=...) [N=1]", without the made-up letters. */
  private static String job(JsonNode row) {
    return ResultJson.text(row, "DisplayInfo")
        .replaceFirst("^.*?: (Job-[A-Z]{6})?", "")
        .replaceFirst(" \\[.*", "");
  }
}
