package org.plumbline.core.noise;

import java.util.Arrays;
import java.util.function.DoubleSupplier;
import java.util.stream.IntStream;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.rng.sampling.ArraySampler;
import org.plumbline.core.Seeds;
import org.plumbline.core.noise.NoiseTraining.DescentSettings;
import org.plumbline.core.noise.NoiseTraining.Method;
import org.plumbline.core.noise.NoiseTraining.Step;
import org.plumbline.core.objective.Evaluator;
import org.plumbline.core.objective.NetworkObjective;
import org.plumbline.core.objective.WeightNoise;

/** The epochs of one run of {@link NoiseTraining}, with their random streams and scratch arrays. */
final class NoiseEpochs {
  private final NetworkObjective objective;
  private final DescentSettings settings;
  private final Evaluator plain;
  private final Evaluator regularized;
  private final UniformRandomProvider shuffling;
  private final DoubleSupplier draws;
  private final int[] order;
  private final double[] gradient;
  private final double[] sample;
  private final double[] perturbed;

  NoiseEpochs(NetworkObjective objective, DescentSettings settings, long seed) {
    this.objective = objective;
    this.settings = settings;
    plain = objective.withNoise(WeightNoise.NONE).newEvaluator();
    regularized = objective.newEvaluator();
    shuffling = Seeds.stream(seed, 0);
    draws = settings.distribution().sampler(Seeds.stream(seed, 1));
    order = IntStream.range(0, objective.patternCount()).toArray();
    gradient = new double[objective.dimension()];
    sample = new double[gradient.length];
    perturbed = new double[gradient.length];
  }

  /** Moves the weights through one epoch, and returns false as soon as one is not finite. */
  boolean advance(double[] weights, double rate, boolean noisy) {
    if (settings.step() == Step.PER_BATCH) {
      return step(weights, 0, order.length, rate, noisy);
    }
    for (int pattern : ArraySampler.shuffle(shuffling, order)) {
      if (!step(weights, pattern, pattern + 1, rate, noisy)) {
        return false;
      }
    }
    return true;
  }

  private boolean step(double[] weights, int from, int to, double rate, boolean noisy) {
    if (!noisy || settings.method() == Method.DETERMINISTIC) {
      (noisy ? regularized : plain).rangeGradient(weights, from, to, gradient);
    } else if (!sampleGradient(weights, from, to)) {
      return false;
    }
    boolean finite = true;
    for (int k = 0; k < weights.length; k++) {
      weights[k] -= rate * gradient[k];
      finite &= Double.isFinite(weights[k]);
    }
    return finite;
  }

  private boolean sampleGradient(double[] weights, int from, int to) {
    Arrays.fill(gradient, 0);
    for (int s = 0; s < settings.samples(); s++) {
      // Restoring by leaving the weights alone is exact; subtracting R again would round.
      double[] noisy = settings.method() == Method.STOCHASTIC ? perturbed : weights;
      for (int k = 0; k < weights.length; k++) {
        double sigma = objective.noise().sigma(objective.network(), k, weights[k]);
        noisy[k] = weights[k] + sigma * draws.getAsDouble();
        if (!Double.isFinite(noisy[k])) {
          return false;
        }
      }
      plain.rangeGradient(noisy, from, to, sample);
      for (int k = 0; k < weights.length; k++) {
        gradient[k] += sample[k] / settings.samples();
      }
    }
    return true;
  }
}
