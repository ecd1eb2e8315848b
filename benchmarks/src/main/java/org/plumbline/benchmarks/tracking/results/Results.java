package org.plumbline.benchmarks.tracking.results;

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
  private Results() {}

  /** Reads a file, or merges the forks of the files in and below a folder. */
  public static ResultSet read(Path path) throws IOException {
    return ResultFolder.read(path, Results::parse);
  }

  /** Returns the results in a file's text, unmerged. {@code source} names it in messages. */
  public static List<BenchmarkResult> parse(String source, String text) {
    return JmhResults.parse(source, text);
  }

  /** Returns results as JSON under JMH's keys, from which {@link #parse} gets them back whole. */
  public static String toJson(List<BenchmarkResult> results) {
    return JmhJsonWriter.write(results);
  }
}
