package org.plumbline.reports.tracking;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes small JMH results. */
final class ResultFiles {
  private ResultFiles() {}

  /** Returns one result in JSON, whose forks are within 1% of the score. */
  static String result(String name, double score, int forks) {
    String raw =
        IntStream.range(0, forks)
            .mapToObj(k -> "[" + score * (1 + 0.002 * (2 * k - forks + 1)) + "]")
            .collect(Collectors.joining(","));
    return String.format(
        Locale.ROOT,
        """
        {"benchmark": "%s", "mode": "avgt", "threads": 1, "jdkVersion": "17", "params": {"n": "1"},
         "primaryMetric": {"score": %s, "scoreUnit": "ns/op", "rawData": [%s]}}
        """,
        name,
        score,
        raw);
  }

  static Path resource(String name) throws URISyntaxException {
    return Path.of(ResultFiles.class.getResource(name).toURI());
  }

  static Path write(Path file, String... results) throws IOException {
    return Files.writeString(file, "[" + String.join(",", results) + "]");
  }
}
