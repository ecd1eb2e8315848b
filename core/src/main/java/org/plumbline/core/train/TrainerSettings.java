package org.plumbline.core.train;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.plumbline.core.Progress;
import org.plumbline.core.kernel.KernelKind;
import org.plumbline.core.network.Activation;
import org.plumbline.core.network.OutputKind;
import org.plumbline.core.noise.NoiseDistribution;
import org.plumbline.core.objective.Penalty;
import org.plumbline.core.objective.WeightNoise;
import org.plumbline.core.optimize.Optimizer;

/** A {@link Trainer}'s choices, with their defaults. Null or empty leaves a choice to the data. */
final class TrainerSettings implements Cloneable {
  List<Integer> hidden = List.of();
  @Nullable Model start;
  Activation activation = Activation.TANH;
  @Nullable OutputKind output;
  Penalty penalty = Penalty.SQUARED;
  @Nullable Double mu;
  WeightNoise noise = WeightNoise.NONE;
  NoiseDistribution distribution = NoiseDistribution.GAUSSIAN;
  @Nullable Integer bits;
  @Nullable Optimizer optimizer;
  long maxIterations = 20_000;
  int folds = 5;
  int starts = 4;
  @Nullable KernelKind kernel;
  long seed = 1;
  int threads = Runtime.getRuntime().availableProcessors();
  Progress progress = Progress.NONE;

  TrainerSettings copy() {
    try {
      return (TrainerSettings) clone();
    } catch (CloneNotSupportedException e) {
      throw new AssertionError(e);
    }
  }
}
