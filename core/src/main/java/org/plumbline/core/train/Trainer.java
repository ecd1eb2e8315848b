package org.plumbline.core.train;

import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.plumbline.core.Progress;
import org.plumbline.core.internal.Require;
import org.plumbline.core.kernel.KernelKind;
import org.plumbline.core.network.Activation;
import org.plumbline.core.network.Layer;
import org.plumbline.core.network.Network;
import org.plumbline.core.network.OutputKind;
import org.plumbline.core.noise.NoiseDistribution;
import org.plumbline.core.noise.RoundedWeights;
import org.plumbline.core.objective.Penalty;
import org.plumbline.core.objective.WeightNoise;
import org.plumbline.core.optimize.Optimizer;

/**
 * Standardizes a table, chooses the penalty's factor μ by cross-validation, and minimizes E + μ Ω
 * plus the noise regularizer.
 *
 * <pre>{@code
 * Model model =
 *     Trainer.standard().withNoise(WeightNoise.additive(0.05)).fit(Dataset.of(x, y)).model();
 * double[] prediction = model.predict(x[0]);
 * }</pre>
 *
 * <p>A trainer is immutable. Its result depends on the seed and the kernel, not on the threads.
 */
public final class Trainer implements Cloneable {
  private static final int DEFAULT_HIDDEN = 16;
  private static final int UNITS_PER_CLASS = 4;
  private static final int MOST_DEFAULT_HIDDEN = 64;
  private static final int MAX_WEIGHTS = 100_000;
  static final int MAX_FOLDS = 5_000;

  // These change only in a new copy. Null or empty leaves a choice to the data.
  private List<Integer> hidden = List.of();
  private Activation activation = Activation.TANH;
  private @Nullable OutputKind output;
  @Nullable Model start;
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

  private Trainer() {}

  /** Returns the trainer of 16 tanh units by BPQ, with the squared penalty and 5 folds. */
  public static Trainer standard() {
    return new Trainer();
  }

  private Trainer with(Consumer<Trainer> change) {
    try {
      Trainer copy = (Trainer) clone();
      change.accept(copy);
      return copy;
    } catch (CloneNotSupportedException e) {
      throw new AssertionError(e);
    }
  }

  /** Sets the units of each hidden layer. By default there is one, of 16 or of 4 for each class. */
  public Trainer withHidden(int... units) {
    Require.atLeast("hidden layers", units.length, 1);
    Arrays.stream(units).forEach(count -> Require.atLeast("hidden", count, 1));
    return with(s -> s.hidden = Arrays.stream(units).boxed().toList());
  }

  /** Goes on from a model, whose network, columns and scales replace those chosen otherwise. */
  public Trainer withStart(Model model) {
    return with(s -> s.start = model);
  }

  public Trainer withActivation(Activation activation) {
    return with(s -> s.activation = activation);
  }

  /** Sets the outputs' function: by default tanh for yes or no, and softmax for more classes. */
  public Trainer withOutput(OutputKind output) {
    return with(s -> s.output = output);
  }

  public Trainer withPenalty(Penalty penalty) {
    return with(s -> s.penalty = penalty);
  }

  /** Fixes μ, so that there is no cross-validation. E is a sum over rows, not a mean. */
  public Trainer withMu(double mu) {
    return with(s -> s.mu = Require.nonNegative("mu", mu));
  }

  /** Trains for noise on the weights of the network that works on standardized columns. */
  public Trainer withNoise(WeightNoise noise) {
    return with(s -> s.noise = noise);
  }

  /** Sets the shape of the noise that is drawn to choose μ; it is otherwise Gaussian. */
  public Trainer withDistribution(NoiseDistribution distribution) {
    return with(s -> s.distribution = distribution);
  }

  /** Trains for weights that are {@link RoundedWeights rounded} to so many bits. */
  public Trainer withBits(int bits) {
    RoundedWeights.largestInteger(bits);
    return with(s -> s.bits = bits);
  }

  public Trainer withOptimizer(Optimizer optimizer) {
    return with(s -> s.optimizer = optimizer);
  }

  /** Caps the iterations of each run of the optimizer; the default is 20,000. */
  public Trainer withMaxIterations(long iterations) {
    Require.positive("maxIterations", (double) iterations);
    return with(s -> s.maxIterations = iterations);
  }

  /** Chooses μ with so many folds, or with one for each different row if there are fewer. */
  public Trainer withFolds(int folds) {
    String message = "folds must be from 2 to %s, but is %s";
    Require.that(folds >= 2 && folds <= MAX_FOLDS, message, MAX_FOLDS, folds);
    return with(s -> s.folds = folds);
  }

  /** Chooses μ with a fold for each different row. */
  public Trainer withLeaveOneOut() {
    return with(s -> s.folds = Folds.LEAVE_ONE_OUT);
  }

  /** Sets from how many random starts the final network is trained; the best is kept. */
  public Trainer withStarts(int starts) {
    return with(s -> s.starts = Require.atLeast("starts", starts, 1));
  }

  /** Fixes the kernel, which is otherwise chosen once from the amount of work. */
  public Trainer withKernel(KernelKind kernel) {
    return with(s -> s.kernel = kernel);
  }

  /** Sets the seed of the starts, the folds and the noise; the default is 1. */
  public Trainer withSeed(long seed) {
    return with(s -> s.seed = seed);
  }

  /** Sets the number of threads; the default is one for each processor. */
  public Trainer withThreads(int threads) {
    return with(s -> s.threads = Require.atLeast("threads", threads, 1));
  }

  public Trainer withProgress(Progress progress) {
    return with(s -> s.progress = progress);
  }

  /** Returns the network that {@link #fit} would train on these rows. */
  public Network network(Dataset data) {
    if (start != null) {
      return start.network();
    }
    int classes = data.targets().get(0).categories().size();
    OutputKind usual = data.hasYesNoTargets() ? OutputKind.TANH : OutputKind.LINEAR;
    OutputKind kind = output != null ? output : classes > 2 ? OutputKind.SOFTMAX : usual;
    int units = Math.max(DEFAULT_HIDDEN, Math.min(UNITS_PER_CLASS * classes, MOST_DEFAULT_HIDDEN));
    List<Integer> sizes = hidden.isEmpty() ? List.of(units) : hidden;
    List<Layer> layers = sizes.stream().map(size -> new Layer(size, activation)).toList();
    int inputs = data.inputs().stream().mapToInt(Variable::width).sum();
    int outputs = kind == OutputKind.SOFTMAX ? Math.max(2, classes) : data.targets().size();
    Network network = new Network(inputs, layers, outputs, kind);
    String message =
        "%s inputs and hidden layers of %s are too many: a fit takes at most %s weights";
    Require.that(network.weightCount() <= MAX_WEIGHTS, message, inputs, sizes, MAX_WEIGHTS);
    return network;
  }

  /**
   * Trains on all the rows.
   *
   * @throws IllegalArgumentException if there are too few rows, or the optimizer cannot take the
   *     objective or diverges on it
   */
  public Fit fit(Dataset data) {
    Require.atLeast("the number of rows to train on", data.rows(), 2);
    return Fitting.of(this, network(data), data).run();
  }
}
