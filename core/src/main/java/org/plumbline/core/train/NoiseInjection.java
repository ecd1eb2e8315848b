package org.plumbline.core.train;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleSupplier;
import java.util.stream.IntStream;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.rng.sampling.ArraySampler;
import org.plumbline.core.Seeds;
import org.plumbline.core.network.Network;
import org.plumbline.core.network.Patterns;
import org.plumbline.core.objective.NetworkEvaluator;
import org.plumbline.core.objective.NetworkObjective;
import org.plumbline.core.objective.WeightNoise;
import org.plumbline.core.objective.Work;
import org.plumbline.core.optimize.Observer;
import org.plumbline.core.optimize.Result;
import org.plumbline.core.optimize.StopReason;

/**
 * Minimizes ⟨E⟩ + μ Ω on drawn weight noise, by Adam (Kingma and Ba, "Adam: A Method for Stochastic
 * Optimization") on batches of rows, at a rate that falls to 0 over a fixed number of steps.
 *
 * <p>This is for ReLU units. Their regularizer R jumps wherever a unit turns on, which stops a line
 * search, and it cannot see the units that the noise turns on. The expectation ⟨E⟩ is smooth.
 */
record NoiseInjection(Learner learner, NetworkObjective objective) {
  static final int BATCH = 128;
  private static final double RATE = 0.01;
  private static final double MEAN_DECAY = 0.9;
  private static final double SQUARE_DECAY = 0.999;
  private static final int STEPS_PER_SAMPLE = 50;

  /** Returns a run whose values are means over the latest steps, scaled to all rows. */
  Result minimize(double[] start, long steps, Observer observer) {
    UniformRandomProvider random = Seeds.stream(learner.settings().seed, Streams.INJECTION);
    DoubleSupplier unit = learner.distribution().sampler(random);
    int rows = objective.patternCount();
    int batches = (rows + BATCH - 1) / BATCH;
    int[] order = ArraySampler.shuffle(random, IntStream.range(0, rows).toArray());
    Patterns shuffled = objective.patterns().select(order);
    Network network = objective.network();
    NetworkEvaluator evaluator =
        NetworkObjective.of(network, shuffled).withKernel(objective.kernel()).newEvaluator();
    int n = start.length;
    double[] w = start.clone();
    double[] floor = new double[n];
    double[] share = new double[n];
    double[] draw = new double[n];
    double[] noisy = new double[n];
    double[] gradient = new double[n];
    double[] mean = new double[n];
    double[] square = new double[n];
    List<Result.Sample> curve = new ArrayList<>();
    double sum = 0;
    for (long step = 0; step < steps; step++) {
      if (learner.settings().bits != null && step % 5 == 0) {
        clip(network, w, learner.settings().bits);
      }
      long place = step % STEPS_PER_SAMPLE;
      if (place == 0) {
        // σ = floor + share × |w|, and the floor follows the rounding steps.
        WeightNoise noise = learner.noiseAt(w);
        Arrays.setAll(floor, k -> noise.sigma(network, k, 0));
        Arrays.setAll(share, k -> noise.sigma(network, k, 1) - floor[k]);
        sum = 0;
      }
      for (int k = 0; k < n; k++) {
        draw[k] = unit.getAsDouble();
        noisy[k] = w[k] + draw[k] * (floor[k] + share[k] * w[k]);
      }
      int from = (int) (step % batches * rows / batches);
      int to = (int) ((step % batches + 1) * rows / batches);
      sum += batches * evaluator.rangeGradient(noisy, from, to, gradient);
      for (int k = 0; k < n; k++) {
        gradient[k] *= 1 + draw[k] * share[k];
      }
      objective.penalty().addGradient(w, objective.mu() / batches, gradient);
      double rate = RATE * (steps - step) / steps;
      rate *= Math.sqrt(1 - StrictMath.pow(SQUARE_DECAY, step + 1.0));
      rate /= 1 - StrictMath.pow(MEAN_DECAY, step + 1.0);
      for (int k = 0; k < n; k++) {
        mean[k] = MEAN_DECAY * mean[k] + (1 - MEAN_DECAY) * gradient[k];
        square[k] = SQUARE_DECAY * square[k] + (1 - SQUARE_DECAY) * gradient[k] * gradient[k];
        w[k] -= rate * mean[k] / (Math.sqrt(square[k]) + 1e-8);
      }
      if (place == STEPS_PER_SAMPLE - 1 || step == steps - 1) {
        double value = sum / (place + 1) + objective.mu() * objective.penalty().value(w);
        curve.add(new Result.Sample(step + 1, (step + 1) / batches, value));
        if (Thread.currentThread().isInterrupted() || !Double.isFinite(value)) {
          StopReason reason =
              Double.isFinite(value) ? StopReason.INTERRUPTED : StopReason.NOT_FINITE;
          return ended(start, curve, reason);
        }
        observer.proceed(step + 1, w, value);
      }
    }
    return ended(w, curve, StopReason.BUDGET);
  }

  /**
   * A layer's largest weight sets its rounding step, so this keeps all within c times their root
   * mean square. c = bits^0.65 is near the range that rounds a normal variable with least error.
   */
  private static void clip(Network network, double[] w, int bits) {
    for (int l = 0; l < network.layerCount(); l++) {
      int from = network.offset(l);
      int to = network.offset(l + 1);
      double squares = Arrays.stream(w, from, to).map(weight -> weight * weight).sum();
      double bound = StrictMath.pow(bits, 0.65) * Math.sqrt(squares / (to - from));
      for (int k = from; k < to; k++) {
        w[k] = Math.max(-bound, Math.min(bound, w[k]));
      }
    }
  }

  private static Result ended(double[] point, List<Result.Sample> curve, StopReason reason) {
    Result.Sample last = curve.get(curve.size() - 1);
    return new Result(point, last.value(), Double.NaN, reason, last.iteration(), Work.NONE, curve);
  }
}
