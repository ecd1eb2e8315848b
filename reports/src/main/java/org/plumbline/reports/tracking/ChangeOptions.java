package org.plumbline.reports.tracking;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.plumbline.benchmarks.tracking.compare.CompareOptions;
import org.plumbline.benchmarks.tracking.compare.Metric;
import org.plumbline.benchmarks.tracking.results.BenchmarkId;
import org.plumbline.benchmarks.tracking.results.BenchmarkResult;
import picocli.CommandLine.Option;

/** What counts as a change, for every tracking command, as a picocli mixin. */
final class ChangeOptions {
  @Option(
      names = "--threshold",
      paramLabel = "PERCENT",
      description = "The least change that counts (default: 3).")
  private @Nullable String threshold;

  @Option(
      names = "--ignore",
      paramLabel = "REGEX",
      description = "Leave out benchmarks whose name, or \"name (param=value, ...)\", holds this.")
  private List<String> ignored = new ArrayList<>();

  @Option(
      names = "--metric",
      paramLabel = "REGEX",
      description =
          "Gate the metrics that match, such as primary, alloc or instructions, instead of the usual ones.")
  private List<String> metrics = new ArrayList<>();

  CompareOptions options() {
    CompareOptions options =
        CompareOptions.DEFAULT
            .withIgnored(
                ignored.stream().map(regex -> BenchmarkId.pattern("--ignore", regex)).toList())
            .withMetrics(
                metrics.stream().map(regex -> BenchmarkId.pattern("--metric", regex)).toList());
    return threshold == null ? options : options.withThreshold(share("--threshold", threshold));
  }

  /** Refuses a mistyped metric, which would otherwise go ungated. */
  static void requireMetrics(CompareOptions options, Stream<BenchmarkResult> results) {
    if (options.metrics().isEmpty()) {
      return;
    }
    List<Metric> known =
        results.flatMap(result -> Metric.all(result).keySet().stream()).distinct().toList();
    for (Pattern pattern : options.metrics()) {
      if (known.stream().noneMatch(metric -> metric.matches(pattern))) {
        throw new IllegalArgumentException(
            "--metric "
                + pattern
                + " matches none of the metrics: "
                + known.stream()
                    .map(Metric::label)
                    .distinct()
                    .limit(40)
                    .collect(Collectors.joining(", ")));
      }
    }
  }

  /** Reads 10, 2.5 or 10% as a share. */
  static double share(String option, String percent) {
    if (!percent.matches("(\\d{1,9}(\\.\\d*)?|\\.\\d+)%?")) {
      throw new IllegalArgumentException(
          option + " must be a percentage such as 10 or 2.5, but is \"" + percent + "\"");
    }
    return Double.parseDouble(percent.replace("%", "")) / 100;
  }
}
