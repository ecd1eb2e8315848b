package org.plumbline.core.train;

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
import org.plumbline.core.objective.Objective;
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

  /** The relative change of a rounding step below which it counts as settled. */
  private static final double SETTLED = 0.05;

  /**
   * How far a run goes.
   *
   * @param plateau the share of the objective for {@link #plateau}, or 0
   * @param steps for {@link NoiseInjection}
   */
  record Effort(Optimizer optimizer, StoppingRule rule, double plateau, long steps) {}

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
  Result train(NetworkObjective objective, double[] start, Effort effort, Observer observer) {
    if (injectsNoise()) {
      return uninterrupted(
          new NoiseInjection(this, objective).minimize(start, effort.steps, observer));
    }
    StoppingRule brief =
        effort.rule.withMaxIterations(Math.min(effort.rule.maxIterations(), ITERATIONS_PER_ROUND));
    double[] weights = start;
    boolean settled = settings.bits == null;
    for (int round = 1; ; round++) {
      Objective noisy = objective.withNoise(noiseAt(weights));
      Observer watcher = plateau(effort.plateau, observer);
      Result result =
          effort.optimizer.minimize(noisy, weights, settled ? effort.rule : brief, watcher);
      if (diverged(uninterrupted(result)) || settled) {
        return result;
      }
      settled = round == STEP_ROUNDS || isSettled(noiseAt(weights), noiseAt(result.point()));
      weights = result.point();
    }
  }

  /** Ends a run once a stretch of iterations has changed the objective by less than a share. */
  private static Observer plateau(double share, Observer listener) {
    double[] latest = new double[STRETCH];
    return (iteration, point, value) -> {
      int place = (int) (iteration % STRETCH);
      // A method with momentum may rise for a while, which is no plateau.
      boolean flat = iteration >= STRETCH && Math.abs(latest[place] - value) < share * value;
      latest[place] = value;
      return listener.proceed(iteration, point, value) && !flat;
    };
  }

  /** Returns the result, unless an interrupt cut the run short and left nothing worth scoring. */
  static Result uninterrupted(Result result) {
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

  /** Returns E on the patterns, or its expectation over the same draws for every μ of a fold. */
  double error(Patterns patterns, double[] weights, int fold) {
    NetworkObjective objective = objective(patterns, 0).withNoise(noiseAt(weights));
    if (!isNoisy()) {
      return objective.newEvaluator().value(weights);
    }
    return new ExpectedError(objective, distribution(), NOISE_PAIRS, 1, Progress.NONE)
        .error(weights, Seeds.derive(settings.seed, Streams.NOISE, fold))
        .mean();
  }
}
