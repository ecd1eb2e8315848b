package org.plumbline.reports.tracking;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.plumbline.benchmarks.tracking.compare.CompareOptions;
import org.plumbline.benchmarks.tracking.compare.Gate;
import org.plumbline.benchmarks.tracking.history.History;
import org.plumbline.benchmarks.tracking.history.HistoryCheck;
import org.plumbline.benchmarks.tracking.results.BenchmarkId;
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
  private static final String TITLE = "Benchmark trends";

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
    Pattern drawn = BenchmarkId.pattern("the pattern", benchmarks);
    CompareOptions options = changes.options();
    History history = folder.read();
    folder.requireBenchmark(history.runs(), drawn);
    ChangeOptions.requireMetrics(
        options, history.runs().stream().flatMap(run -> run.results().stream()));
    Path page = folder.path().resolve("index.html");
    if (!output.wantsCharts() && Files.exists(page) && !isOurs(page)) {
      throw new IllegalArgumentException(
          page
              + " was not written by this command, and stays; --html FILE draws the trends elsewhere");
    }
    List<String> machines =
        machine == null ? history.machines() : List.of(folder.known(history, machine));
    List<HistoryReport> reports =
        machines.stream()
            .map(label -> new HistoryReport(history, HistoryCheck.of(history, label, options)))
            .toList();
    List<Gate> gates = reports.stream().map(report -> report.gate().gate()).toList();
    GateReport all =
        GateReport.of(
            new Gate(
                gates.stream().flatMap(gate -> gate.rows().stream()).toList(),
                gates.stream().flatMapToDouble(gate -> gate.commonMove().stream()).findFirst(),
                false));
    List<Section> sections =
        reports.stream()
            .flatMap(report -> report.sections(id -> id.matches(drawn)).stream())
            .toList();
    Document document = new Document(TITLE, all.tone(), all.headline(), sections);
    output.emit(
        document, () -> Map.of("machines", reports.stream().map(HistoryReport::json).toList()));
    if (!output.wantsCharts()) {
      output.writeHtml(document, page);
      output.err().println("The trends are drawn in " + page);
    }
    return ExitStatus.OK;
  }

  /** Reads bytes as they are, since someone else's page may be in any encoding. */
  private static boolean isOurs(Path page) throws IOException {
    try (InputStream bytes = Files.newInputStream(page)) {
      String head = new String(bytes.readNBytes(1024), UTF_8);
      return head.contains("<title>" + TITLE + "</title>")
          && head.contains("default-src 'none'; style-src 'unsafe-inline'");
    }
  }
}
