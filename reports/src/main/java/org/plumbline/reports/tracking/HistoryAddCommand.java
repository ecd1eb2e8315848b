package org.plumbline.reports.tracking;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.plumbline.benchmarks.tracking.history.History;
import org.plumbline.benchmarks.tracking.history.HistoryRun;
import org.plumbline.benchmarks.tracking.results.ResultSet;
import org.plumbline.benchmarks.tracking.results.Results;
import org.plumbline.reports.cli.ExitStatus;
import org.plumbline.reports.document.Numbers;
import org.plumbline.reports.document.PlainText;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The {@code history add} command. */
@Command(
    name = "add",
    description = "Records a run, with its commit, date, machine and JDK.",
    footer = {
      "%nExample:",
      "  plumbline history add --dir perf jmh-result.json --machine ci-large"
    })
final class HistoryAddCommand implements Callable<Integer> {
  @Spec private CommandSpec command;

  @Parameters(
      paramLabel = "RESULTS",
      description = "A result file, or a folder of one run's files.")
  private Path results;

  @Mixin private HistoryFolder folder;
  @Mixin private RunOptions details;

  @Override
  public Integer call() throws IOException, InterruptedException {
    ResultSet read = Results.read(results);
    read.warnings()
        .forEach(
            text -> command.commandLine().getErr().println("warning: " + PlainText.line(text)));
    HistoryRun run = details.run(read);
    Path file = History.add(folder.path(), run);
    command
        .commandLine()
        .getOut()
        .println(
            "Added "
                + Numbers.count(run.results().size(), "benchmark")
                + " of commit "
                + run.shortCommit()
                + " on \""
                + run.machine()
                + "\": "
                + file);
    return ExitStatus.OK;
  }
}
