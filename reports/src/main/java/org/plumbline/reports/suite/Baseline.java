package org.plumbline.reports.suite;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.plumbline.benchmarks.cost.Configuration;
import org.plumbline.benchmarks.tracking.results.BenchmarkResult;
import org.plumbline.benchmarks.tracking.results.JmhResults;
import org.plumbline.benchmarks.tracking.results.ResultSet;

/** Reads the earlier results that the suite's are compared with. */
final class Baseline {
  private Baseline() {}

  /**
   * Returns the results of the benchmarks that will run. The rest of a whole grid has not vanished,
   * so it is left out.
   *
   * @param given JMH results, or the folder of an earlier suite
   * @param output where this run's results will go
   */
  static ResultSet read(Path given, Path output, List<Configuration> configurations)
      throws IOException {
    Path inReport = given.resolve(output.getFileName());
    Path path = Files.exists(inReport) ? inReport : given;
    ResultSet all = JmhResults.read(path);
    if (Files.exists(output) && Files.isSameFile(path, output)) {
      throw new IllegalArgumentException(
          "this run would overwrite its baseline " + path + "; choose another folder with --out");
    }
    List<BenchmarkResult> shared =
        all.results().stream()
            .filter(
                result ->
                    configurations.contains(
                        new Configuration(result.id().name(), result.id().params())))
            .toList();
    if (shared.isEmpty()) {
      throw new IllegalArgumentException(
          path
              + " has none of the suite's benchmarks; give the "
              + output.getFileName()
              + " of an earlier suite, or what bench --json wrote");
    }
    return new ResultSet(all.source(), shared, all.warnings());
  }
}
