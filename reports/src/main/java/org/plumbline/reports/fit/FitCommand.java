package org.plumbline.reports.fit;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.plumbline.benchmarks.io.AtomicFiles;
import org.plumbline.core.noise.ExpectedError;
import org.plumbline.core.train.Dataset;
import org.plumbline.core.train.Fit;
import org.plumbline.core.train.Model;
import org.plumbline.core.train.Trainer;
import org.plumbline.reports.cli.Destination;
import org.plumbline.reports.cli.ExitStatus;
import org.plumbline.reports.cli.OutputOptions;
import org.plumbline.reports.cli.SeedOption;
import org.plumbline.reports.cli.ThreadsOption;
import org.plumbline.reports.table.CsvOutput;
import org.plumbline.reports.table.TrainingTable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code plumbline fit}: trains a network on a table and saves it. */
@Command(
    name = "fit",
    description = "Trains a network on a table, for exact, noisy or rounded weights.",
    sortOptions = false,
    abbreviateSynopsis = true,
    footer = {
      "%nExamples:",
      "  plumbline fit examples/pendulum.csv --model pendulum.json --test 0.2 --html fit.html",
      "  plumbline fit examples/pendulum.csv --model robust.json --noise 0.05",
      "  plumbline fit examples/pendulum.csv --from pendulum.json --model chip.json --bits 6"
    })
public final class FitCommand implements Callable<Integer> {
  private static final int NOISE_PAIRS = 200;

  @Parameters(paramLabel = "TABLE", description = "Rows of inputs and targets, as text.")
  private Path file;

  @Destination
  @Option(
      names = "--model",
      required = true,
      paramLabel = "FILE",
      description = "Where to save the model, as JSON.")
  private Path modelFile;

  @Mixin private TableOptions table;

  @Destination
  @Option(names = "--test-out", paramLabel = "FILE", description = "Save the held-out rows as CSV.")
  private @Nullable Path testFile;

  @Mixin private TrainingOptions training;
  @Mixin private SeedOption seed;
  @Mixin private ThreadsOption threads;
  @Mixin private OutputOptions output;

  @Override
  public Integer call() throws IOException {
    TrainingOptions.refuseIf(
        testFile != null && !table.holdsOut(), "--test-out needs --test SHARE");
    Trainer trainer =
        training
            .trainer(table)
            .withSeed(seed.value())
            .withThreads(threads.value())
            .withProgress(output.progress());
    Model start = training.from == null ? null : ModelFiles.read(training.from);
    trainer = start == null ? trainer : trainer.withStart(start);
    TrainingTable read =
        start == null ? table.read(file, output.progress()) : table.read(file, start);
    Dataset.Split split;
    Fit fit;
    long started = System.nanoTime();
    try {
      split = table.split(read, seed.value());
      table.noise().requireLayersOf(trainer.network(split.train()));
      fit = trainer.fit(split.train());
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(file + ": " + e.getMessage(), e);
    }
    double seconds = (System.nanoTime() - started) / 1e9;
    FitOutcome outcome =
        new FitOutcome(
            read,
            split,
            fit,
            method(),
            TargetSummary.of(fit.model(), split, underNoise(fit, split)),
            seconds);
    if (testFile != null) {
      AtomicFiles.write(testFile, out -> CsvOutput.write(split.test(), out));
    }
    AtomicFiles.write(modelFile, fit.model().withMissingCodes(read.missingCodes())::write);
    output.emit(FitReport.document(outcome, modelFile), () -> FitJson.of(outcome));
    return ExitStatus.OK;
  }

  private FitOutcome.Method method() {
    return new FitOutcome.Method(
        table.penalty(),
        table.noise().description(),
        training.leavesOneOut(),
        training.from,
        seed.value());
  }

  /** Draws each target's errors under the noise, on the held-out rows if there are any. */
  private List<NoisyErrors> underNoise(Fit fit, Dataset.Split split) {
    if (table.noise().value().isNone()) {
      return List.of();
    }
    Dataset rows = table.holdsOut() ? split.test() : split.train();
    ExpectedError study =
        new ExpectedError(
            NoisyErrors.objective(fit.model(), rows, fit.kernel())
                .withNoise(fit.model().onWeights(table.noise().value())),
            training.distribution(),
            NOISE_PAIRS,
            threads.value(),
            output.progress());
    return NoisyErrors.draw(study, fit.model(), rows, seed.value());
  }
}
