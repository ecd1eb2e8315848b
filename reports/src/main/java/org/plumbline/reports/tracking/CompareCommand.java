package org.plumbline.reports.tracking;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.plumbline.benchmarks.tracking.compare.CompareOptions;
import org.plumbline.benchmarks.tracking.results.Results;
import org.plumbline.reports.cli.OutputOptions;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code compare} command. */
@Command(
    name = "compare",
    description = {
      "Gives a verdict on two benchmark results.",
      "Each benchmark's time and allocation is regressed, improved, the same or undecided. It reads JMH, Google Benchmark, pytest-benchmark, hyperfine, BenchmarkDotNet, go test -bench, Criterion and plain JSON. A verdict needs several samples: run JMH with -f 5 -rf json."
    },
    footer = {
      "%nExit status: 0 no fault, 1 regressed, crashed or missing, 2 bad input, 3 undecided.",
      "%nExample:",
      "  plumbline compare main.json branch.json --markdown comment.md"
    })
public final class CompareCommand implements Callable<Integer> {
  @Parameters(
      index = "0",
      paramLabel = "OLD",
      description = "A result file, or a folder whose forks are merged.")
  private Path before;

  @Parameters(index = "1", paramLabel = "NEW", description = "The same for the new version.")
  private Path after;

  @Option(
      names = "--fail-above",
      paramLabel = "PERCENT",
      description = "Also fail any slowdown above this, without a test: for one fork, CSV or text.")
  private @Nullable String failAbove;

  @Mixin private GateOptions gate;
  @Mixin private RenameOption renames;
  @Mixin private OutputOptions output;

  @Override
  public Integer call() throws IOException {
    CompareOptions options = renames.applyTo(gate.options());
    if (failAbove != null) {
      options = options.withFailAbove(ChangeOptions.share("--fail-above", failAbove));
    }
    ComparisonReport report =
        ComparisonReport.of(Results.read(before), Results.read(after), options);
    output.emit(report.document(output.wantsCharts()), report::json);
    return gate.finish(report.exitStatus(gate.strict()), report.verdict(), report.testCases());
  }
}
