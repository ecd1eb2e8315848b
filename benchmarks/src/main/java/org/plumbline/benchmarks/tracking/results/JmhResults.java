package org.plumbline.benchmarks.tracking.results;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * Reads JMH's results: JSON, CSV, SCSV or text, told apart by their content. {@link Results} reads
 * those of other harnesses as well.
 */
public final class JmhResults {

  private JmhResults() {}

  /**
   * Reads a file, or merges the forks of the files in and below a folder. A folder's CSV and text
   * files are read only when it has no JSON, since they usually repeat it.
   */
  public static ResultSet read(Path path) throws IOException {
    return ResultFolder.read(path, JmhResults::parse);
  }

  /** Returns the results in a file's text, unmerged. {@code source} names it in messages. */
  public static List<BenchmarkResult> parse(String source, String text) {
    if (text.isBlank()) {
      throw new IllegalArgumentException(
          source + " is empty; a harness fills its result file only when a run finishes");
    }
    if (text.indexOf('\0') >= 0) {
      throw new IllegalArgumentException(
          source + " is binary, or UTF-16 without a byte-order mark; save it as UTF-8");
    }
    if (ResultJson.isJson(text)) {
      return ResultJson.parse(source, text, node -> List.of(JmhJson.read(node)));
    }
    return JmhCsv.hasHeader(text) ? JmhCsv.parse(source, text) : JmhText.parse(source, text);
  }
}
