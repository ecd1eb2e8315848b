package org.plumbline.reports.reproduce;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.plumbline.core.kernel.KernelKind;
import org.plumbline.reports.cli.ExitStatus;
import org.plumbline.reports.cli.OutputOptions;
import org.plumbline.reports.cli.SeedOption;
import org.plumbline.reports.cli.ThreadsOption;
import org.plumbline.verification.papers.experiments.Lab;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Reruns the papers' experiments. A claim that fails is a result, so the status stays 0. */
@Command(
    name = "reproduce",
    description = {
      "Reruns the papers' experiments and gives a verdict on each claim.",
      "A claim that fails is a result, not a fault: the exit status stays 0."
    },
    footer = {"%nExample:", "  plumbline reproduce --html papers.html"})
public final class ReproduceCommand implements Callable<Integer> {
  enum Paper {
    A,
    B
  }

  @Parameters(
      arity = "0..1",
      paramLabel = "A|B",
      description = "A: weight noise. B: BPQ and the penalties. Default: both.")
  private @Nullable Paper paper;

  @Option(
      names = "--quick",
      description = "Use few seeds and small budgets: a preview, not a test of the claims.")
  private boolean quick;

  @Mixin private OutputOptions output;
  @Mixin private SeedOption seed;
  @Mixin private ThreadsOption threads;

  @Override
  public Integer call() throws IOException {
    // A quick run is over before the vector kernel would have repaid its warm-up.
    KernelKind kernel = quick ? KernelKind.SCALAR : KernelKind.preferred();
    Lab lab = new Lab(seed.value(), threads.value(), kernel, quick, output.progress());
    List<Rerun> reruns =
        (paper == null ? Stream.of(Paper.values()) : Stream.of(paper))
            .map(one -> one == Paper.A ? PaperA.rerun(lab) : PaperB.rerun(lab))
            .toList();
    ReproduceReport report = new ReproduceReport(lab, reruns);
    output.emit(report.document(), report::json);
    return ExitStatus.OK;
  }
}
