package org.plumbline.reports.tracking;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.plumbline.benchmarks.tracking.compare.CompareOptions;
import org.plumbline.benchmarks.tracking.results.JmhResults;
import org.plumbline.reports.cli.OutputOptions;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code compare} command. */
@Command(
    name = "compare",
    description = {
      "Gives a verdict on two JMH results.",
      "Each benchmark's time and allocation is regressed, improved, the same or undecided. The fork"
          + " is the sample, so a verdict needs JSON with several forks: run JMH with -f 5 -rf json."
    },
    footer = {
      "%nExit status: 0 no fault, 1 a regression or a missing benchmark, 2 bad input, 3 undecided.",
      "%nExample:",
      "  plumbline compare main.json branch.json --markdown comment.md"
    })
public final class CompareCommand implements Callable<Integer> {
  @Parameters(
      index = "0",
      paramLabel = "OLD",
      description = "A result file (JSON, CSV, SCSV or text), or a folder whose forks are merged.")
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
        ComparisonReport.of(JmhResults.read(before), JmhResults.read(after), options);
    output.emit(report.document(output.wantsCharts()), report::json);
    return report.exitStatus(gate.strict());
  }
}
