package org.plumbline.core.train;

import static org.plumbline.core.optimize.StoppingRule.PAPER_B;

import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import org.apache.commons.rng.UniformRandomProvider;
import org.plumbline.core.Progress;
import org.plumbline.core.Seeds;
import org.plumbline.core.kernel.KernelKind;
import org.plumbline.core.network.Activation;
import org.plumbline.core.network.Network;
import org.plumbline.core.network.Patterns;
import org.plumbline.core.noise.ExpectedError;
import org.plumbline.core.noise.NoiseDistribution;
import org.plumbline.core.noise.RoundedWeights;
import org.plumbline.core.objective.NetworkObjective;
import org.plumbline.core.objective.WeightNoise;
import org.plumbline.core.optimize.Bpq;
import org.plumbline.core.optimize.Observer;
import org.plumbline.core.optimize.Optimizer;
import org.plumbline.core.optimize.Result;
import org.plumbline.core.optimize.StopReason;
import org.plumbline.core.optimize.StoppingRule;

/** Trains and scores one network at a time, for the noise and the rounding of a fit. */
record Learner(Trainer settings, Network network, KernelKind kernel) {
  private static final int NOISE_PAIRS = 32;
  private static final int STRETCH = 20;
  private static final int STEP_ROUNDS = 8;
  private static final int ITERATIONS_PER_ROUND = 60;
  private static final int EVALUATIONS_PER_ITERATION = 3;

  /** The relative change of a rounding step below which it counts as settled. */
  private static final double SETTLED = 0.05;

  /** The rows up to which the final run keeps Saito and Nakano's bound on the gradient. */
  private static final double FULL_PRECISION_ROWS = 1000;

  /** Beyond this, a short run ends before BPQ's matrix repays its cost. */
  private static final int MATRIX_WEIGHTS = 256;

  /**
   * How far a run goes. Looser plateaus cost accuracy on tables with little noise, and tighter ones
   * gained none.
   *
   * @param bound on the mean square gradient
   * @param plateau the share of the objective for {@link #plateau}
   * @param steps for {@link NoiseInjection}
   */
  record Effort(double bound, long iterations, double plateau, long steps) {
    static final Effort SEARCH = new Effort(1e-6, 1000, 2e-3, 1000);
    static final Effort START = new Effort(1e-6, 1000, 1e-4, 1000);
    static final Effort FINAL =
        new Effort(PAPER_B.meanSquareGradient(), Long.MAX_VALUE, 1e-5, 8000);
  }

  /** Without a model, weights are uniform within ±1/√(fan-in), so that no unit is saturated. */
  double[] start(int number) {
    if (settings.start != null) {
      return settings.start.weights();
    }
    UniformRandomProvider random = Seeds.stream(settings.seed, Streams.START, number);
    double[] weights = new double[network.weightCount()];
    Arrays.setAll(
        weights,
        k -> (2 * random.nextDouble() - 1) / Math.sqrt(1 + network.fanIn(network.layerOf(k))));
    return weights;
  }

  boolean hasKinks() {
    return network.hiddenLayers().stream().anyMatch(layer -> layer.activation() == Activation.RELU);
  }

  boolean isNoisy() {
    return !settings.noise.isNone() || settings.bits != null;
  }

  /** Returns whether it trains by {@link NoiseInjection}, and not on the regularizer. */
  boolean injectsNoise() {
    return isNoisy() && hasKinks() && settings.optimizer == null;
  }

  Optimizer optimizer() {
    return Objects.requireNonNullElseGet(settings.optimizer, Bpq::standard);
  }

  /** Returns the shape of the drawn noise. That of rounding alone is uniform. */
  NoiseDistribution distribution() {
    return settings.noise.isNone() ? NoiseDistribution.UNIFORM : settings.distribution;
  }

  private WeightNoise givenNoise() {
    return settings.start == null ? settings.noise : settings.start.onWeights(settings.noise);
  }

  /** Returns the objective before any allowance for rounding. */
  NetworkObjective objective(Patterns patterns, double mu) {
    return NetworkObjective.of(network, patterns)
        .withPenalty(settings.penalty, mu)
        .withNoise(givenNoise())
        .withKernel(kernel);
  }

  /** Returns the given noise, plus that of rounding these weights. */
  WeightNoise noiseAt(double[] weights) {
    return rounded(weights).map(r -> r.noiseWith(givenNoise())).orElseGet(this::givenNoise);
  }

  private Optional<RoundedWeights> rounded(double[] weights) {
    return Optional.ofNullable(settings.bits).map(b -> RoundedWeights.of(network, weights, b));
  }

  /**
   * Minimizes from the start. Rounding steps follow the largest weights, which follow the noise
   * that the steps make, so short runs first let the two settle.
   */
  Result train(NetworkObjective objective, double[] start, Effort effort) {
    boolean last = effort.equals(Effort.FINAL);
    int rows = objective.patternCount();
    if (injectsNoise()) {
      long steps = Math.min(Math.max(effort.steps, last ? rows / 4 : 0), settings.maxIterations);
      return uninterrupted(
          new NoiseInjection(this, objective).minimize(start, steps, plateau(0, effort)));
    }
    boolean window = !last && settings.optimizer == null && start.length > MATRIX_WEIGHTS;
    Optimizer method = window ? Bpq.sliding(20) : optimizer();
    // Slower methods than BPQ creep along slopes that would pass for a plateau.
    double share = (last ? hasKinks() : method instanceof Bpq) ? effort.plateau : 0;
    // The gradient is a sum over rows, so on a long table its bound grows with them.
    double growth = Math.max(1, rows / FULL_PRECISION_ROWS);
    long most = Math.min(effort.iterations, settings.maxIterations);
    StoppingRule rule =
        PAPER_B
            .withMeanSquareGradient(effort.bound * growth * growth)
            .withMaxEvaluations((long) (EVALUATIONS_PER_ITERATION * (most + 30.0)));
    double[] weights = start;
    boolean settled = settings.bits == null;
    for (int round = 1; ; round++) {
      WeightNoise noise = noiseAt(weights);
      rule = rule.withMaxIterations(settled ? most : Math.min(most, ITERATIONS_PER_ROUND));
      Result run =
          method.minimize(objective.withNoise(noise), weights, rule, plateau(share, effort));
      if (diverged(uninterrupted(run)) || settled) {
        return run;
      }
      weights = run.point();
      settled = round == STEP_ROUNDS || isSettled(noise, noiseAt(weights));
    }
  }

  /** Ends a run once a stretch of iterations has changed the objective by less than a share. */
  private Observer plateau(double share, Effort effort) {
    Progress progress = effort.equals(Effort.SEARCH) ? Progress.NONE : settings.progress;
    double[] latest = new double[STRETCH];
    return (iteration, point, value) -> {
      progress.update("training, iteration", iteration, 0);
      int place = (int) (iteration % STRETCH);
      // A method with momentum may rise for a while, which is no plateau.
      boolean flat = iteration >= STRETCH && Math.abs(latest[place] - value) < share * value;
      latest[place] = value;
      return !flat;
    };
  }

  /** Returns the result, unless an interrupt cut the run short and left nothing worth scoring. */
  private static Result uninterrupted(Result result) {
    if (result.reason() == StopReason.INTERRUPTED) {
      throw new CancellationException("interrupted");
    }
    return result;
  }

  private boolean isSettled(WeightNoise old, WeightNoise now) {
    return IntStream.range(0, network.layerCount())
        .map(network::offset)
        .allMatch(
            k -> Math.abs(now.sigma(network, k, 1) / old.sigma(network, k, 1) - 1) <= SETTLED);
  }

  static boolean diverged(Result result) {
    return result.reason() == StopReason.NOT_FINITE || !Model.isBounded(result.point());
  }

  /** Returns the objective at the weights that the model would have: the rounded ones, if any. */
  double merit(NetworkObjective objective, Result result) {
    if (diverged(result)) {
      return Double.POSITIVE_INFINITY;
    }
    Optional<double[]> weights = rounded(result.point()).map(RoundedWeights::weights);
    return weights.map(w -> objective.newEvaluator().value(w)).orElse(result.value());
  }

  /** Returns E for each row and output, or its mean over the same draws for every μ of a fold. */
  double error(Patterns patterns, double[] weights, int fold) {
    NetworkObjective objective = objective(patterns, 0).withNoise(noiseAt(weights));
    long seed = Seeds.derive(settings.seed, Streams.NOISE, fold);
    ExpectedError drawn =
        new ExpectedError(objective, distribution(), NOISE_PAIRS, 1, Progress.NONE);
    double sum =
        isNoisy() ? drawn.error(weights, seed).mean() : objective.newEvaluator().value(weights);
    return sum / patterns.count() / patterns.outputs();
  }
}
