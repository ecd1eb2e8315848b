package org.plumbline.reports.fit;

import java.nio.file.Path;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;
import org.plumbline.core.noise.NoiseDistribution;
import org.plumbline.core.optimize.Optimizers;
import org.plumbline.core.train.Trainer;
import org.plumbline.reports.document.Constants;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The options of {@code fit} that say how to train, beyond those that it shares with a race. */
final class TrainingOptions {
  private static final int MAX_STARTS = 1000;

  @Option(
      names = "--from",
      paramLabel = "MODEL",
      description = "Go on from this saved or imported model, with its network and columns.")
  @Nullable Path from;

  @Option(
      names = "--bits",
      paramLabel = "B",
      description = "Train for weights rounded to B bits (2 to 32), and store the integers.")
  private @Nullable Integer bits;

  @Option(
      names = "--distribution",
      paramLabel = "NAME",
      converter = DistributionName.class,
      description = "The shape of the noise: gaussian (default), uniform or two-point.")
  private @Nullable NoiseDistribution distribution;

  @Option(
      names = "--optimizer",
      paramLabel = "NAME",
      completionCandidates = OptimizerNames.class,
      description =
          "One of ${COMPLETION-CANDIDATES} (default: bpq; ReLU units under noise are trained on drawn noise).")
  private @Nullable String optimizer;

  @Option(names = "--folds", paramLabel = "K", description = "Folds that choose mu (default: 5).")
  private @Nullable Integer folds;

  @Option(names = "--leave-one-out", description = "Choose mu with a fold for each row.")
  private boolean leaveOneOut;

  @Option(
      names = "--starts",
      paramLabel = "N",
      description = "Random starts, of which the best is kept (default: 4).")
  private @Nullable Integer starts;

  @Option(
      names = "--max-iterations",
      paramLabel = "N",
      description = "The most iterations of each run (default: 20000).")
  private @Nullable Integer maxIterations;

  @Mixin private KernelOption kernel = new KernelOption();

  static final class OptimizerNames implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return Optimizers.names().iterator();
    }
  }

  static final class DistributionName implements ITypeConverter<NoiseDistribution> {
    @Override
    public NoiseDistribution convert(String name) {
      for (NoiseDistribution distribution : NoiseDistribution.values()) {
        if (Constants.word(distribution).equalsIgnoreCase(name.replace('_', '-'))) {
          return distribution;
        }
      }
      throw new TypeConversionException("'" + name + "' is not gaussian, uniform or two-point");
    }
  }

  /**
   * Returns the shared options' trainer with these added, and refuses one that would do nothing.
   */
  Trainer trainer(TableOptions table) {
    refuseIf(folds != null && leaveOneOut, "give --folds or --leave-one-out, not both");
    refuseIf(
        table.mu().isPresent() && (folds != null || leaveOneOut),
        "--folds and --leave-one-out choose mu, so they cannot go with --mu");
    refuseIf(
        distribution != null && table.noise().value().isNone(), "--distribution needs --noise");
    refuseIf(
        starts != null && (starts < 1 || starts > MAX_STARTS),
        "--starts must be from 1 to " + MAX_STARTS);
    refuseIf(
        starts != null && from != null, "--from is the one start, so it cannot go with --starts");
    refuseIf(maxIterations != null && maxIterations < 1, "--max-iterations must be at least 1");
    Trainer trainer = table.trainer().withDistribution(distribution());
    trainer = optimizer == null ? trainer : trainer.withOptimizer(Optimizers.named(optimizer));
    trainer = kernel.forced().map(trainer::withKernel).orElse(trainer);
    trainer = bits == null ? trainer : trainer.withBits(bits);
    trainer = folds == null ? trainer : trainer.withFolds(folds);
    trainer = leaveOneOut ? trainer.withLeaveOneOut() : trainer;
    trainer = starts == null ? trainer : trainer.withStarts(starts);
    return maxIterations == null ? trainer : trainer.withMaxIterations(maxIterations);
  }

  static void refuseIf(boolean fault, String message) {
    if (fault) {
      throw new IllegalArgumentException(message);
    }
  }

  NoiseDistribution distribution() {
    return distribution == null ? NoiseDistribution.GAUSSIAN : distribution;
  }

  boolean leavesOneOut() {
    return leaveOneOut;
  }
}
