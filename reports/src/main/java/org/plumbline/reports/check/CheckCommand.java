package org.plumbline.reports.check;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.plumbline.core.internal.Require;
import org.plumbline.reports.cli.OutputOptions;
import org.plumbline.reports.cli.SeedOption;
import org.plumbline.reports.cli.ThreadsOption;
import org.plumbline.reports.process.LineProgram;
import org.plumbline.reports.process.ProgramFunction;
import org.plumbline.verification.derivative.DerivativeCheck;
import org.plumbline.verification.derivative.DerivativeReport;
import org.plumbline.verification.derivative.TaylorPoint;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Checks the gradient that someone's program claims against the same program's values. */
@Command(
    name = "check",
    description = {
      "Checks the gradient of a program in any language, with no step or tolerance to tune.",
      "The program reads {\"x\":[...]} and prints {\"value\":1.5,\"gradient\":[...]}, one a line,"
          + " until its input closes. Outside its domain it prints {\"value\":null}."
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

  @Option(
      names = "--tolerance",
      paramLabel = "T",
      description =
          "Also allow each entry this relative error, as for a gradient in float32 (default: 0).")
  private double tolerance;

  @Option(
      names = "--entries",
      paramLabel = "N",
      description =
          "Check up to N entries one by one, and a longer gradient along random directions"
              + " (default: ${DEFAULT-VALUE}).")
  private int entryLimit = DerivativeCheck.DEFAULT_ENTRY_LIMIT;

  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      description = "How long each reply may take, the program's start included (default: 30).")
  private double timeout = 30;

  @Parameters(
      paramLabel = "PROGRAM",
      arity = "1..*",
      description = "After --: the program, with its arguments.")
  private List<String> command = new ArrayList<>();

  @Mixin private OutputOptions output;
  @Mixin private SeedOption seed;
  @Mixin private ThreadsOption threads;

  @Override
  public Integer call() throws IOException {
    threads.value();
    DerivativeCheck check =
        DerivativeCheck.defaults()
            .withTolerance(Require.nonNegative("--tolerance", tolerance))
            .withEntryLimit(Require.atLeast("--entries", entryLimit, 1))
            .withSeed(seed.value())
            .withProgress(output.progress());
    Duration patience =
        Duration.ofMillis((long) Math.ceil(1e3 * Require.positive("--timeout", timeout)));
    double[] point = point();
    CheckOutcome outcome;
    try (LineProgram program = LineProgram.start(command, patience)) {
      ProgramFunction function = new ProgramFunction(program, point);
      double value = function.value(point);
      DerivativeReport report = check.gradient(function::value, function::gradient, point);
      long requests = program.requests();
      List<TaylorPoint> taylor =
          output.wantsCharts()
              ? check.taylorRemainder(function::value, function::gradient, point)
              : List.of();
      program.finish();
      outcome = new CheckOutcome(command, value, tolerance, seed.value(), requests, report, taylor);
    }
    output.emit(CheckReport.document(outcome), () -> CheckJson.of(outcome));
    return Verdicts.status(outcome.report().verdict());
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
