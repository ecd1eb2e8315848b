package org.plumbline.reports.tracking;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.plumbline.benchmarks.io.Excerpts;
import org.plumbline.benchmarks.tracking.compare.CompareOptions;
import org.plumbline.benchmarks.tracking.history.History;
import org.plumbline.benchmarks.tracking.history.HistoryCheck;
import org.plumbline.benchmarks.tracking.history.HistoryRun;
import org.plumbline.benchmarks.tracking.results.ResultSet;
import org.plumbline.benchmarks.tracking.results.Results;
import org.plumbline.reports.cli.OutputOptions;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** The {@code history check} command. */
@Command(
    name = "check",
    description = {
      "Judges the latest run against the noise between runs on the same machine.",
      "It finds steps and slow creep, and ignores a lone spike: a jump is undecided at once, and a regression on its second run."
    },
    footer = {
      "%nExit status: 0 no fault, 1 regressed, crashed or missing, 2 bad input, 3 undecided.",
      "%nExample:",
      "  plumbline history check --dir perf --markdown summary.md"
    })
final class HistoryCheckCommand implements Callable<Integer> {
  @Parameters(
      paramLabel = "RESULTS",
      arity = "0..1",
      description = "A run to judge without recording it (default: the latest one recorded).")
  private @Nullable Path results;

  @Mixin private HistoryFolder folder;
  @Mixin private RunOptions details;
  @Mixin private GateOptions gate;
  @Mixin private OutputOptions output;

  @Override
  public Integer call() throws IOException, InterruptedException {
    CompareOptions options = gate.options();
    History history;
    String machine;
    if (results == null) {
      details.requireMachineOnly();
      history = folder.read();
      HistoryRun last = Collections.max(history.runs(), Comparator.comparing(HistoryRun::added));
      machine = folder.known(history, details.machine().orElse(last.machine()));
    } else {
      ResultSet read = Results.read(results);
      read.warnings().forEach(output::warn);
      HistoryRun run = details.run(read);
      machine = run.machine();
      history = including(run, History.read(folder.path()));
    }
    ChangeOptions.requireMetrics(
        options, history.runs().stream().flatMap(run -> run.results().stream()));
    HistoryReport report = new HistoryReport(history, HistoryCheck.of(history, machine, options));
    output.emit(report.document(output.wantsCharts()), report::json);
    int status = report.gate().exitStatus(gate.strict());
    return gate.finish(status, report.gate().headline(), report.testCases());
  }

  private History including(HistoryRun run, History history) {
    List<HistoryRun> earlier = history.runsOn(run.machine());
    if (earlier.isEmpty() && !history.runs().isEmpty()) {
      output.warn(
          "the history has no run on "
              + Excerpts.quote(run.machine())
              + "; --machine picks one of "
              + HistoryFolder.listed(history.machines()));
    }
    if (earlier.isEmpty()) {
      return history.with(run);
    }
    HistoryRun latest = earlier.get(earlier.size() - 1);
    return run.hasScoresOf(latest) ? history : history.with(after(latest, run));
  }

  /** Only the latest run is judged, so one with an earlier date would pass unseen. */
  private static HistoryRun after(HistoryRun latest, HistoryRun run) {
    return new HistoryRun(
        run.commit(),
        Collections.max(List.of(run.date(), latest.date())),
        Collections.max(List.of(run.added(), latest.added().plusNanos(1))),
        run.machine(),
        run.jdk(),
        run.results());
  }
}
