package org.plumbline.reports.suite;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.plumbline.benchmarks.cost.Configuration;
import org.plumbline.benchmarks.cost.CostRunner;
import org.plumbline.benchmarks.io.AtomicFiles;
import org.plumbline.benchmarks.tracking.compare.CompareOptions;
import org.plumbline.benchmarks.tracking.results.JmhResults;
import org.plumbline.benchmarks.tracking.results.ResultSet;
import org.plumbline.core.kernel.KernelKind;
import org.plumbline.reports.bench.CostReport;
import org.plumbline.reports.bench.ForksOption;
import org.plumbline.reports.cli.Destination;
import org.plumbline.reports.cli.OutputOptions;
import org.plumbline.reports.cli.SeedOption;
import org.plumbline.reports.cli.ThreadsOption;
import org.plumbline.reports.document.Document;
import org.plumbline.reports.race.RaceReport;
import org.plumbline.reports.tracking.ComparisonReport;
import org.plumbline.verification.audit.Audit;
import org.plumbline.verification.audit.AuditReport;
import org.plumbline.verification.audit.NoiseSweep;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code plumbline suite}. */
@Command(
    name = "suite",
    description = {
      "Audits the mathematics, measures it, races optimizers and writes one report.",
      "It takes about three minutes. Timings need an otherwise idle machine."
    },
    footer = {
      "%nExamples:",
      "  plumbline suite",
      "  plumbline suite --baseline plumbline-report --out after"
    })
public final class SuiteCommand implements Callable<Integer> {
  @Destination(folder = true)
  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "Where index.html and benchmarks.json go (default: plumbline-report).")
  private Path folder = Path.of("plumbline-report");

  @Option(
      names = "--baseline",
      paramLabel = "FILE",
      description = "Compare the benchmarks with these JMH results, or an earlier suite's folder.")
  private @Nullable Path baselineFile;

  @Mixin private ForksOption forks;
  @Mixin private SeedOption seed;
  @Mixin private ThreadsOption threads;
  @Mixin private OutputOptions output;

  @Override
  public Integer call() throws IOException {
    Path resultsFile = folder.resolve("benchmarks.json");
    Path page = folder.resolve("index.html");
    output.reserve(resultsFile);
    List<Configuration> configurations = Configuration.headlines();
    CostRunner runner = new CostRunner(true, forks.value());
    ResultSet baseline =
        baselineFile == null ? null : Baseline.read(baselineFile, resultsFile, configurations);
    KernelKind kernel = KernelKind.preferred();
    Audit checks = Audit.of(kernel).withSeed(seed.value()).withThreads(threads.value());

    // The race comes before the audit, whose many shapes would leave the JIT a mixed profile.
    String results =
        runner.run(
            configurations,
            output.progress(),
            failure -> {
              throw new IllegalArgumentException(failure);
            });
    AtomicFiles.write(resultsFile, results);
    RaceReport race = RaceReport.shortRace(seed.value(), output.progress());
    AuditReport audit = checks.run(output.progress());

    ComparisonReport comparison =
        baseline == null
            ? null
            : ComparisonReport.of(baseline, JmhResults.read(resultsFile), CompareOptions.DEFAULT);
    SuiteReport report =
        new SuiteReport(
            audit, NoiseSweep.of(kernel, seed.value()), new CostReport(results), race, comparison);
    Document document = report.document();
    output.writeHtml(document, page);
    output.emit(document, report::json);
    output.out().println("\nThe report is in " + page);
    return report.exitStatus();
  }
}
