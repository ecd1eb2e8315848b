package org.plumbline.core.noise;

import java.util.Arrays;
import java.util.function.DoubleSupplier;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.rng.sampling.ArraySampler;
import org.plumbline.core.Seeds;
import org.plumbline.core.internal.Require;
import org.plumbline.core.internal.Vectors;
import org.plumbline.core.objective.Evaluator;
import org.plumbline.core.objective.NetworkObjective;
import org.plumbline.core.objective.WeightNoise;

/**
 * Gradient descent on the expected error under weight noise, by sampling or by the closed form.
 *
 * <p>Source: Ruiz de Angulo and Torras, "Averaging over networks", sections 4 to 6. The update is W
 * - λ ∇E; section 4 prints a plus sign, which climbs.
 */
public record NoiseTraining(
    NetworkObjective objective,
    RateSchedule schedule,
    Method method,
    Step step,
    int samples,
    NoiseDistribution distribution,
    int plainEpochs) {
  /** Where the gradient of the expected error comes from. */
  public enum Method {
    /** The gradient of the objective with its noise term, eq. 33. */
    DETERMINISTIC,
    /** ∇E(W + R) for random R, which is taken out of the weights again. */
    STOCHASTIC,
    /** As {@link #STOCHASTIC}, but each R stays in the weights, which therefore walk at random. */
    STOCHASTIC_UNRESTORED
  }

  /** How many patterns one step sees. */
  public enum Step {
    /** One pattern; every epoch visits them in a new random order. */
    PER_PATTERN,
    /** All patterns. The rate multiplies the sum of their gradients, not the mean. */
    PER_BATCH
  }

  /**
   * The end of a run.
   *
   * @param weights the last finite weights; the array belongs to the caller
   * @param epochs the epochs completed
   * @param diverged whether the run ended early because a weight overflowed
   */
  public record Result(double[] weights, int epochs, boolean diverged) {}

  public NoiseTraining {
    Require.atLeast("samples", samples, 1);
    Require.atLeast("epochs", plainEpochs, 0);
  }

  /** Returns the on-line deterministic algorithm. The objective's noise serves every method. */
  public static NoiseTraining of(NetworkObjective noisy, RateSchedule schedule) {
    return new NoiseTraining(
        noisy, schedule, Method.DETERMINISTIC, Step.PER_PATTERN, 1, NoiseDistribution.GAUSSIAN, 0);
  }

  public NoiseTraining withMethod(Method other) {
    return new NoiseTraining(objective, schedule, other, step, samples, distribution, plainEpochs);
  }

  public NoiseTraining withStep(Step kind) {
    return new NoiseTraining(objective, schedule, method, kind, samples, distribution, plainEpochs);
  }

  /** Returns this training with the draws that a stochastic method averages in each step. */
  public NoiseTraining withSamples(int count, NoiseDistribution shape) {
    return new NoiseTraining(objective, schedule, method, step, count, shape, plainEpochs);
  }

  /**
   * Returns this training with its first epochs spent on the objective without noise, which leads
   * away from the origin, where the noise term would hold the weights (section 6).
   */
  public NoiseTraining withPlainEpochs(int epochs) {
    return new NoiseTraining(objective, schedule, method, step, samples, distribution, epochs);
  }

  /** Trains a copy of {@code start}. One seed gives every method the same order of patterns. */
  public Result run(double[] start, long seed) {
    return run(start, seed, (weights, epochs) -> {});
  }

  /** As {@link #run(double[], long)}; after each epoch, reports the weights and the epochs done. */
  public Result run(double[] start, long seed, ObjIntConsumer<double[]> listener) {
    double[] weights = Require.finite("start", start, objective.dimension()).clone();
    Evaluator plain = objective.withNoise(WeightNoise.NONE).newEvaluator();
    Evaluator closedForm = objective.newEvaluator();
    UniformRandomProvider shuffling = Seeds.stream(seed, 0);
    DoubleSupplier draws = distribution.sampler(Seeds.stream(seed, 1));
    int batch = step == Step.PER_BATCH ? objective.patternCount() : 1;
    int[] firsts = IntStream.range(0, objective.patternCount() / batch).toArray();
    double[] gradient = new double[weights.length];
    for (int epoch = 0; epoch < schedule.epochs(); epoch++) {
      double[] before = weights.clone();
      double rate = schedule.rate(epoch);
      for (int from : ArraySampler.shuffle(shuffling, firsts)) {
        if (epoch < plainEpochs) {
          plain.rangeGradient(weights, from, from + batch, gradient);
        } else if (method == Method.DETERMINISTIC) {
          closedForm.rangeGradient(weights, from, from + batch, gradient);
        } else {
          sample(plain, draws, weights, from, from + batch, gradient);
        }
        Arrays.setAll(weights, k -> weights[k] - rate * gradient[k]);
        if (!Vectors.isBounded(weights)) {
          return new Result(before, epoch, true);
        }
      }
      listener.accept(weights.clone(), epoch + 1);
    }
    return new Result(weights, schedule.epochs(), false);
  }

  /** Writes the mean of the gradients at noisy weights, or NaN if the noise overflows. */
  private void sample(
      Evaluator plain, DoubleSupplier draws, double[] weights, int from, int to, double[] mean) {
    // Restoring by leaving the weights alone is exact; subtracting R again would round.
    double[] noisy = method == Method.STOCHASTIC ? new double[weights.length] : weights;
    double[] gradient = new double[weights.length];
    Arrays.fill(mean, 0);
    for (int s = 0; s < samples; s++) {
      for (int k = 0; k < weights.length; k++) {
        double sigma = objective.noise().sigma(objective.network(), k, weights[k]);
        noisy[k] = weights[k] + sigma * draws.getAsDouble();
      }
      if (!Vectors.isBounded(noisy)) {
        Arrays.fill(mean, Double.NaN);
        return;
      }
      plain.rangeGradient(noisy, from, to, gradient);
      Arrays.setAll(mean, k -> mean[k] + gradient[k] / samples);
    }
  }
}
