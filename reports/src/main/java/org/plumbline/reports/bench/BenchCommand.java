package org.plumbline.reports.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.plumbline.benchmarks.cost.Configuration;
import org.plumbline.benchmarks.cost.CostRunner;
import org.plumbline.benchmarks.io.AtomicFiles;
import org.plumbline.reports.cli.Environment;
import org.plumbline.reports.cli.ExitStatus;
import org.plumbline.reports.cli.OutputOptions;
import org.plumbline.reports.document.Document;
import org.plumbline.reports.document.Numbers;
import org.plumbline.reports.document.Section;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code plumbline bench}. */
@Command(
    name = "bench",
    description = {
      "Measures Plumbline's own costs with JMH.",
      "The whole grid takes about 40 minutes. --json writes JMH's own format, which compare and"
          + " history read."
    },
    footer = {
      "%nExample:",
      "  plumbline bench --quick -p shape=6-20-1x1024 -p kernel=vector PatternCost"
    })
public final class BenchCommand implements Callable<Integer> {
  @Parameters(
      arity = "0..1",
      paramLabel = "REGEX",
      description = "Run only the benchmarks whose name holds a match.")
  private @Nullable String regex;

  @Option(
      names = "--quick",
      description = "Use short forks and, without REGEX or -p, only the suite's benchmarks.")
  private boolean quick;

  @Option(
      names = "-p",
      paramLabel = "NAME=VALUE",
      description = "Run only the benchmarks with this parameter, at these comma-separated values.")
  private List<String> parameters = new ArrayList<>();

  @Mixin private ForksOption forks;

  @Option(
      names = "--fail-on-allocation",
      description = "Exit with 1 if a benchmark allocates once warm, and with 3 if it may.")
  private boolean failOnAllocation;

  @Option(names = "--list", description = "List what would run, and stop.")
  private boolean list;

  @Mixin private OutputOptions output;

  @Override
  public Integer call() throws IOException {
    CostRunner runner = new CostRunner(quick, forks.value());
    List<Configuration> chosen =
        quick && regex == null && parameters.isEmpty()
            ? Configuration.headlines()
            : Configuration.matching(regex == null ? "" : regex, givenValues());
    if (list) {
      chosen.forEach(configuration -> output.out().println(configuration.label()));
      return ExitStatus.OK;
    }
    output.err().println("Running " + Numbers.count(chosen.size(), "benchmark") + ".");
    List<String> failures = new ArrayList<>();
    String json = runner.run(chosen, output.progress(), failures::add);
    int status = failures.size() < chosen.size() ? report(json) : ExitStatus.BAD_INPUT;
    if (!failures.isEmpty()) {
      String others = failures.size() > 1 ? " (and " + (failures.size() - 1) + " more)" : "";
      throw new IllegalArgumentException(failures.get(0) + others);
    }
    return status;
  }

  private int report(String json) throws IOException {
    Optional<Path> jsonFile = output.jsonFile();
    if (jsonFile.isPresent()) {
      AtomicFiles.write(jsonFile.get(), json);
    }
    CostReport report = new CostReport(json);
    List<Section> sections = new ArrayList<>(report.sections());
    sections.add(
        Environment.current().section().fact("Vector kernel", CostReport.vectorKernel()).build());
    Outcome outcome = Outcome.of(report, failOnAllocation);
    output.emit(new Document("Benchmarks", outcome.tone(), outcome.verdict(), sections));
    return outcome.status();
  }

  private Map<String, List<String>> givenValues() {
    Map<String, List<String>> values = new LinkedHashMap<>();
    for (String parameter : parameters) {
      String[] parts = parameter.split("=", 2);
      if (parts.length < 2 || parts[1].isEmpty()) {
        throw new IllegalArgumentException("-p takes NAME=VALUE, but got '" + parameter + "'");
      }
      values
          .computeIfAbsent(parts[0], name -> new ArrayList<>())
          .addAll(List.of(parts[1].split(",", -1)));
    }
    return values;
  }
}
