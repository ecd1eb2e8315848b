package org.plumbline.reports;

import java.util.List;
import org.plumbline.reports.ab.AbCommand;
import org.plumbline.reports.ab.BisectCommand;
import org.plumbline.reports.audit.AuditCommand;
import org.plumbline.reports.bench.BenchCommand;
import org.plumbline.reports.check.CheckCommand;
import org.plumbline.reports.cli.Commands;
import org.plumbline.reports.cli.CompletionCommand;
import org.plumbline.reports.fit.FitCommand;
import org.plumbline.reports.fit.PredictCommand;
import org.plumbline.reports.fit.ToleranceCommand;
import org.plumbline.reports.race.RaceCommand;
import org.plumbline.reports.reproduce.ReproduceCommand;
import org.plumbline.reports.suite.SuiteCommand;
import org.plumbline.reports.tracking.CompareCommand;
import org.plumbline.reports.tracking.HistoryCommand;
import picocli.CommandLine.Command;

/** The {@code plumbline} command. */
@Command(
    name = "plumbline",
    description = "Verifies and benchmarks the mathematics of neural networks.",
    synopsisSubcommandLabel = "COMMAND",
    footer = {
      "%nExit status: 0 a fault is ruled out, 1 a fault found, 2 bad usage or input, 3 undecided.",
      "%nExample:",
      "  plumbline suite --out plumbline-report"
    })
public final class Plumbline implements Commands.CommandGroup {
  /** Runs one command, and exits with its status. */
  public static void main(String[] args) {
    // No option has such a type, and picocli would load their modules at every start.
    System.setProperty("picocli.converters.excludes", "java\\.sql\\..*");
    System.exit(Commands.run(new Plumbline(), args));
  }

  @Override
  public List<Class<?>> commands() {
    return List.of(
        SuiteCommand.class,
        AuditCommand.class,
        CheckCommand.class,
        BenchCommand.class,
        CompareCommand.class,
        AbCommand.class,
        BisectCommand.class,
        HistoryCommand.class,
        RaceCommand.class,
        ReproduceCommand.class,
        FitCommand.class,
        PredictCommand.class,
        ToleranceCommand.class,
        CompletionCommand.class);
  }
}
