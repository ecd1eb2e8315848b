package org.plumbline.reports.tracking;

import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

/** The {@code history} command, which only groups its four subcommands. */
@Command(
    name = "history",
    description = "Keeps benchmark results, and finds where they changed.",
    synopsisSubcommandLabel = "add | check | accept | report",
    subcommands = {
      HistoryAddCommand.class,
      HistoryCheckCommand.class,
      HistoryAcceptCommand.class,
      HistoryReportCommand.class
    },
    footer = {
      "%nExample:",
      "  plumbline history add --dir perf jmh-result.json",
      "  plumbline history check --dir perf"
    })
public final class HistoryCommand implements Callable<Integer> {
  @Override
  public Integer call() {
    throw new IllegalArgumentException(
        "history needs one of add, check, accept and report. See 'plumbline history --help'.");
  }
}
