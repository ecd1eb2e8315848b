package org.plumbline.benchmarks.tracking.results;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.plumbline.benchmarks.io.TextFiles;

/**
 * Reads Criterion's folder, where each benchmark has its latest run in {@code new}, beside earlier
 * ones and a {@code change}. A run is one process, and so one sample.
 */
final class CriterionFolder {
  private static final String NAME = "benchmark.json";
  private static final String ESTIMATES = "estimates.json";

  private CriterionFolder() {}

  /** Tells whether the file belongs to a run that Criterion saved. */
  static boolean isOfRun(Path file) {
    return Stream.of(NAME, ESTIMATES, "sample.json").anyMatch(file::endsWith)
        && Files.exists(file.resolveSibling(NAME))
        && Files.exists(file.resolveSibling(ESTIMATES));
  }

  /** Returns one file of each benchmark's latest run; none if the files are not Criterion's. */
  static List<Path> latestRuns(List<Path> files) {
    List<Path> runs =
        files.stream().filter(file -> file.endsWith(ESTIMATES) && isOfRun(file)).toList();
    Set<Path> all =
        runs.stream().map(file -> file.toAbsolutePath().normalize()).collect(Collectors.toSet());
    return runs.stream()
        .filter(
            file -> {
              Path own = file.toAbsolutePath().normalize();
              Path latest = own.resolveSibling("../new").resolve(ESTIMATES).normalize();
              return own.equals(latest) || !all.contains(latest);
            })
        .toList();
  }

  static List<BenchmarkResult> read(Path file) throws IOException {
    Path names = file.resolveSibling(NAME);
    Path estimates = file.resolveSibling(ESTIMATES);
    List<String> ids =
        ResultJson.parse(
            names.toString(),
            TextFiles.read(names, Results.MAX_BYTES),
            node -> List.of(ResultJson.text(node, "full_id")));
    if (ids.size() != 1) {
      throw new IllegalArgumentException(names + " does not name one benchmark");
    }
    List<BenchmarkResult> results =
        ResultJson.parse(
            estimates.toString(),
            TextFiles.read(estimates, Results.MAX_BYTES),
            node -> {
              double mean =
                  ResultJson.number(
                      node.path(node.has("Mean") ? "Mean" : "mean"), "point_estimate");
              return List.of(
                  BenchmarkResult.of(
                      BenchmarkId.of(ids.get(0)), Measurement.ofSamples("ns/op", mean)));
            });
    if (results.isEmpty()) {
      throw new IllegalArgumentException(estimates + " is empty");
    }
    return results;
  }
}
