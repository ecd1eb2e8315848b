package org.plumbline.benchmarks.tracking.results;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * Reads the results of any harness that is known, told apart by their content.
 *
 * <pre>{@code
 * for (BenchmarkResult result : Results.read(Path.of("results.json")).results()) {
 *   Interval nanoseconds = result.primary().in("ns/op").mean();
 * }
 * }</pre>
 *
 * <p>Bad input throws an {@link IllegalArgumentException} that names the file, the line and the
 * cause.
 */
public final class Results {
  /** The largest file that is read: some 30,000 benchmarks with a profiler's metrics. */
  public static final int MAX_BYTES = 256 << 20;

  private static final String UNKNOWN =
      "no known kind of result. The kinds are JMH's JSON, CSV, SCSV and text table; the JSON of"
          + " Google Benchmark, pytest-benchmark, hyperfine and BenchmarkDotNet; the output of go"
          + " test -bench; Criterion's folder; and a JSON list of name, unit and value";

  private Results() {}

  /** Reads a file, or merges the forks of the files in and below a folder. */
  public static ResultSet read(Path path) throws IOException {
    return ResultFolder.read(path, Results::parse);
  }

  /** Returns the results in a file's text. {@code source} names it in messages. */
  public static List<BenchmarkResult> parse(String source, String text) {
    if (ResultJson.isJson(text)) {
      return ResultJson.parse(source, text, Results::fromJson);
    }
    if (GoBench.hasResults(text)) {
      return GoBench.parse(source, text);
    }
    if (text.isBlank()
        || text.contains("\0")
        || JmhCsv.hasHeader(text)
        || JmhText.hasHeader(text)) {
      return JmhResults.parse(source, text);
    }
    throw new IllegalArgumentException(source + " is truncated, or holds " + UNKNOWN);
  }

  /** Returns results as JSON under JMH's keys, from which {@link #parse} gets them back whole. */
  public static String toJson(List<BenchmarkResult> results) {
    return JmhJsonWriter.write(results);
  }

  private static List<BenchmarkResult> fromJson(JsonNode node) {
    if (node.has("benchmark") || node.has("primaryMetric")) {
      return List.of(JmhJson.read(node));
    }
    if (node.has("benchmarks")
        && (node.has("machine_info") || node.at("/benchmarks/0").has("stats"))) {
      return PytestBenchmark.read(node);
    }
    if (node.has("benchmarks")
        && (node.has("context") || node.at("/benchmarks/0").has("real_time"))) {
      return GoogleBenchmark.read(node);
    }
    if (node.has("Benchmarks")) {
      return BenchmarkDotNet.read(node);
    }
    if (node.at("/results/0").has("command")) {
      return Hyperfine.read(node);
    }
    if (node.has("name") && (node.has("value") || node.has("unit"))) {
      return List.of(PlainList.read(node));
    }
    throw new IllegalArgumentException("this is " + UNKNOWN);
  }
}
