package org.plumbline.reports.check;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Validate;
import org.jspecify.annotations.Nullable;
import org.plumbline.reports.cli.ExitStatus;
import org.plumbline.reports.cli.JunitOption;
import org.plumbline.reports.cli.OutputOptions;
import org.plumbline.reports.cli.ThreadsOption;
import org.plumbline.reports.document.Document;
import org.plumbline.reports.document.Section;
import org.plumbline.reports.document.TestCase;
import org.plumbline.reports.process.Caller;
import org.plumbline.reports.process.LineProgram;
import org.plumbline.reports.process.ProgramFunction;
import org.plumbline.reports.process.Quantity;
import org.plumbline.verification.derivative.DerivativeCheck;
import org.plumbline.verification.derivative.DerivativeReport;
import org.plumbline.verification.derivative.OptionStyle;
import org.plumbline.verification.derivative.TaylorPoint;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Checks the derivatives that someone's program claims against the same program's values. */
@Command(
    name = "check",
    description = {
      "Checks the derivatives of a program in any language, with no step or tolerance to tune.",
      "The program reads {\"x\":[...]} and prints {\"value\":1.5,\"gradient\":[...]}, one a line,"
          + " until its input closes. Outside its domain it prints {\"value\":null}."
          + " It may add \"hessian\", or \"values\" and \"jacobian\", each as rows."
          + " It gets one request at a time, whatever --threads says."
    },
    showEndOfOptionsDelimiterInUsageHelp = true,
    footer = {
      "%nExamples:",
      "  plumbline check --at -1.2,1,0.5 -- python3 examples/check/rosenbrock.py",
      "  plumbline check --at-file examples/check/point.txt -- java examples/check/LogSumExp.java"
    })
public final class CheckCommand implements Callable<Integer> {
  @Option(names = "--at", paramLabel = "X1,X2,...", description = "The point.")
  private @Nullable String at;

  @Option(
      names = "--at-file",
      paramLabel = "FILE",
      description = "Read the point from a file: one row or column of numbers, or a JSON array.")
  private @Nullable Path atFile;

  @Mixin private CheckOptions options;

  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      description = "How long each reply may take, the program's start included (default: 30).")
  private double timeout = 30;

  /** As a help option, it needs no PROGRAM. */
  @Option(names = "--session", help = true, hidden = true)
  private boolean session;

  @Parameters(
      paramLabel = "PROGRAM",
      arity = "1..*",
      description = "The program. All that follows its name is its own.")
  private List<String> command = new ArrayList<>();

  @Mixin private OutputOptions output;
  @Mixin private JunitOption junit;
  @Mixin private ThreadsOption threads;

  @Override
  public Integer call() throws IOException {
    if (session) {
      CheckSession.serve(new Caller(System.in, new FileOutputStream(FileDescriptor.out)));
      return ExitStatus.OK;
    }
    threads.value();
    DerivativeCheck check =
        options.check().withOptionStyle(OptionStyle.COMMAND).withProgress(output.progress());
    Validate.isTrue(timeout > 0, "--timeout must be above 0");
    Duration patience = Duration.ofMillis((long) Math.ceil(1e3 * timeout));
    double[] point = point();
    List<DerivativeReport> reports;
    List<Document> documents = new ArrayList<>();
    List<String> unused;
    try (LineProgram program = LineProgram.start(command, patience)) {
      ProgramFunction f = new ProgramFunction(program, point);
      unused = f.unusedKeys();
      double value = f.gives(Quantity.GRADIENT) ? f.value(point) : Double.NaN;
      reports = ProgramCheck.run(check, f, point);
      long requests = program.requests();
      for (DerivativeReport report : reports) {
        List<TaylorPoint> taylor =
            output.wantsCharts()
                    && f.gives(Quantity.GRADIENT)
                    && report.derivative().equals("gradient")
                ? check.taylorRemainder(f::value, f::gradient, point)
                : List.of();
        documents.add(
            CheckReport.document(
                new CheckOutcome(
                    command,
                    value,
                    options.tolerance(),
                    options.seed(),
                    requests,
                    report,
                    taylor)));
      }
      program.finish();
    }
    Document document = withUnused(joined(reports, documents), unused);
    output.emit(document, () -> CheckJson.of(reports, command, options));
    int status = Verdicts.status(reports.get(0).verdict());
    junit.write(status, document.verdict(), cases(reports));
    return status;
  }

  /** Makes one document of several derivatives. Each ends with the run's facts, shown once. */
  private static Document joined(List<DerivativeReport> reports, List<Document> documents) {
    Document worst = documents.get(0);
    if (documents.size() == 1) {
      return worst;
    }
    List<Section> sections = new ArrayList<>();
    for (int k = 0; k < documents.size(); k++) {
      String name = StringUtils.capitalize(reports.get(k).derivative());
      List<Section> own = documents.get(k).sections();
      for (Section part : own.subList(0, own.size() - 1)) {
        String title = name + ": " + part.title();
        sections.add(new Section(title, part.detail(), part.blocks()));
      }
    }
    sections.add(worst.sections().get(worst.sections().size() - 1));
    String verdicts = documents.stream().map(Document::verdict).collect(Collectors.joining(" "));
    return new Document("Derivative check", worst.tone(), verdicts, sections);
  }

  private static Document withUnused(Document document, List<String> keys) {
    if (keys.isEmpty()) {
      return document;
    }
    String text = "The check did not use these keys of the reply: " + String.join(", ", keys) + ".";
    List<Section> sections = new ArrayList<>(document.sections());
    sections.add(0, Section.builder("Not checked").paragraph(text).build());
    return new Document(document.title(), document.tone(), document.verdict(), sections);
  }

  private static List<TestCase> cases(List<DerivativeReport> reports) {
    return reports.stream()
        .map(r -> new TestCase(r.derivative(), Verdicts.tone(r.verdict()), r.summary()))
        .toList();
  }

  private double[] point() throws IOException {
    if (at != null && atFile == null) {
      return PointText.parse("--at", at);
    }
    if (atFile != null && at == null) {
      return PointText.read(atFile);
    }
    throw new IllegalArgumentException("give the point with one of --at and --at-file");
  }
}
