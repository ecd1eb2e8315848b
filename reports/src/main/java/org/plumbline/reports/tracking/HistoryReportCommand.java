package org.plumbline.reports.tracking;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.plumbline.benchmarks.tracking.compare.CompareOptions;
import org.plumbline.benchmarks.tracking.compare.Gate;
import org.plumbline.benchmarks.tracking.history.History;
import org.plumbline.benchmarks.tracking.history.HistoryCheck;
import org.plumbline.benchmarks.tracking.internal.Names;
import org.plumbline.reports.cli.ExitStatus;
import org.plumbline.reports.cli.OutputOptions;
import org.plumbline.reports.document.Document;
import org.plumbline.reports.document.Section;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code history report} command. */
@Command(
    name = "report",
    description = "Draws the trends: into DIR/index.html, unless --html or --figures says where.",
    footer = {"%nExample:", "  plumbline history report --dir perf --html trends.html"})
final class HistoryReportCommand implements Callable<Integer> {
  @Parameters(
      paramLabel = "REGEX",
      arity = "0..1",
      description = "The benchmarks to draw (default: all).")
  private String benchmarks = "";

  @Option(names = "--machine", paramLabel = "LABEL", description = "Default: every machine.")
  private @Nullable String machine;

  @Mixin private HistoryFolder folder;
  @Mixin private ChangeOptions changes;
  @Mixin private OutputOptions output;

  @Override
  public Integer call() throws IOException {
    Pattern drawn = ChangeOptions.pattern("the pattern", benchmarks);
    CompareOptions options = changes.options();
    History history = folder.read();
    folder.requireBenchmark(history.runs(), drawn);
    List<String> machines =
        machine == null ? history.machines() : List.of(folder.known(history, machine));
    List<HistoryReport> reports =
        machines.stream()
            .map(label -> new HistoryReport(history, HistoryCheck.of(history, label, options)))
            .toList();
    GateReport all =
        GateReport.of(
            new Gate(
                reports.stream()
                    .flatMap(report -> report.verdicts().gate().rows().stream())
                    .toList(),
                OptionalDouble.empty(),
                false));
    List<Section> sections =
        reports.stream()
            .flatMap(report -> report.sections(id -> Names.matches(drawn, id)).stream())
            .toList();
    Document document = new Document("Benchmark trends", all.tone(), all.headline(), sections);
    output.emit(
        document, () -> Map.of("machines", reports.stream().map(HistoryReport::json).toList()));
    if (!output.wantsCharts()) {
      Path page = folder.path().resolve("index.html");
      output.writeHtml(document, page);
      output.err().println("The trends are drawn in " + page);
    }
    return ExitStatus.OK;
  }
}
