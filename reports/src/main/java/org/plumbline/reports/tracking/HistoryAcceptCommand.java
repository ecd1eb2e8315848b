package org.plumbline.reports.tracking;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.plumbline.benchmarks.tracking.history.Acceptance;
import org.plumbline.benchmarks.tracking.history.History;
import org.plumbline.benchmarks.tracking.history.HistoryRun;
import org.plumbline.benchmarks.tracking.results.BenchmarkId;
import org.plumbline.reports.cli.ExitStatus;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The {@code history accept} command. */
@Command(
    name = "accept",
    description = "Records that the changes up to a run were intended, so that check passes again.",
    footer = {
      "%nExample:",
      "  plumbline history accept --dir perf Parser --reason \"checks UTF-8 now\""
    })
final class HistoryAcceptCommand implements Callable<Integer> {
  @Spec private CommandSpec command;

  @Parameters(paramLabel = "REGEX", arity = "0..1", description = "The benchmarks (default: all).")
  private String benchmarks = "";

  @Option(
      names = "--commit",
      paramLabel = "ID",
      description = "The last commit accepted (default: the latest run's).")
  private @Nullable String commit;

  @Option(names = "--machine", paramLabel = "LABEL", description = "Default: every machine.")
  private String machine = "";

  @Option(names = "--reason", paramLabel = "TEXT", description = "Why; it is kept and reported.")
  private String reason = "";

  @Mixin private HistoryFolder folder;

  @Override
  public Integer call() throws IOException {
    Pattern pattern = BenchmarkId.pattern("the pattern", benchmarks);
    History history = folder.read();
    List<HistoryRun> runs =
        machine.isEmpty() ? history.runs() : history.runsOn(folder.known(history, machine));
    folder.requireBenchmark(runs, pattern);
    List<HistoryRun> chosen = commit == null ? runs : runsOf(commit, runs);
    HistoryRun last = chosen.get(chosen.size() - 1);
    Path file = History.add(folder.path(), Acceptance.upTo(last, machine, pattern, reason));
    command
        .commandLine()
        .getOut()
        .println("Accepted the changes up to commit " + last.shortCommit() + ": " + file);
    return ExitStatus.OK;
  }

  private List<HistoryRun> runsOf(String id, List<HistoryRun> runs) {
    List<HistoryRun> exact = runs.stream().filter(run -> run.commit().equals(id)).toList();
    List<HistoryRun> found =
        exact.isEmpty() ? runs.stream().filter(run -> run.commit().startsWith(id)).toList() : exact;
    long commits = found.stream().map(HistoryRun::commit).distinct().count();
    if (commits != 1) {
      throw new IllegalArgumentException(
          folder.path()
              + " has "
              + (commits == 0 ? "no commit" : commits + " commits")
              + " starting with \""
              + id
              + "\"");
    }
    return found;
  }
}
