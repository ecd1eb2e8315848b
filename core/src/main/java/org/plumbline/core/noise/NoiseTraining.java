package org.plumbline.core.noise;

import java.util.function.ObjIntConsumer;
import org.plumbline.core.internal.Require;
import org.plumbline.core.objective.NetworkObjective;
import org.plumbline.core.objective.WeightNoise;

/**
 * Gradient descent on the expected error under weight noise, by sampling or by the closed form.
 *
 * <pre>{@code
 * NoiseTraining.Result result =
 *     NoiseTraining.of(objective.withNoise(WeightNoise.additive(0.2)), schedule)
 *         .withMethod(NoiseTraining.Method.STOCHASTIC)
 *         .run(start, seed);
 * }</pre>
 *
 * <p>Source: Ruiz de Angulo and Torras, "Averaging over networks", sections 4 to 6. The update is W
 * - λ ∇E; section 4 prints a plus sign, which climbs.
 */
public final class NoiseTraining {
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

  record DescentSettings(
      Method method, Step step, int samples, NoiseDistribution distribution, int plainEpochs) {}

  private final NetworkObjective objective;
  private final RateSchedule schedule;
  private final DescentSettings settings;

  private NoiseTraining(
      NetworkObjective objective, RateSchedule schedule, DescentSettings settings) {
    this.objective = objective;
    this.schedule = schedule;
    this.settings = settings;
  }

  /**
   * Returns the on-line deterministic algorithm. The objective's {@link WeightNoise} says which
   * weights are noisy and how much, for every method.
   */
  public static NoiseTraining of(NetworkObjective objective, RateSchedule schedule) {
    return new NoiseTraining(
        objective,
        schedule,
        new DescentSettings(
            Method.DETERMINISTIC, Step.PER_PATTERN, 1, NoiseDistribution.GAUSSIAN, 0));
  }

  /** Returns this training with another method. */
  public NoiseTraining withMethod(Method method) {
    DescentSettings s = settings;
    return with(new DescentSettings(method, s.step, s.samples, s.distribution, s.plainEpochs));
  }

  /** Returns this training with another kind of step. */
  public NoiseTraining withStep(Step step) {
    DescentSettings s = settings;
    return with(new DescentSettings(s.method, step, s.samples, s.distribution, s.plainEpochs));
  }

  /**
   * Returns this training with the draws that a stochastic method averages in each step. The
   * default is one Gaussian draw.
   */
  public NoiseTraining withSamples(int samples, NoiseDistribution distribution) {
    Require.atLeast("samples", samples, 1);
    DescentSettings s = settings;
    return with(new DescentSettings(s.method, s.step, samples, distribution, s.plainEpochs));
  }

  /**
   * Returns this training with its first epochs spent on the objective without noise, which leads
   * away from the origin, where the noise term would hold the weights (section 6).
   */
  public NoiseTraining withPlainEpochs(int epochs) {
    Require.atLeast("epochs", epochs, 0);
    DescentSettings s = settings;
    return with(new DescentSettings(s.method, s.step, s.samples, s.distribution, epochs));
  }

  /** Trains a copy of {@code start}. One seed gives every method the same order of patterns. */
  public Result run(double[] start, long seed) {
    return run(start, seed, (weights, epochs) -> {});
  }

  /** As {@link #run(double[], long)}; after each epoch, reports the weights and the epochs done. */
  public Result run(double[] start, long seed, ObjIntConsumer<double[]> listener) {
    double[] weights = Require.finite("start", start, objective.dimension()).clone();
    NoiseEpochs epochs = new NoiseEpochs(objective, settings, seed);
    for (int epoch = 0; epoch < schedule.epochs(); epoch++) {
      double[] next = weights.clone();
      if (!epochs.advance(next, schedule.rate(epoch), epoch >= settings.plainEpochs)) {
        return new Result(weights, epoch, true);
      }
      weights = next;
      listener.accept(weights.clone(), epoch + 1);
    }
    return new Result(weights, schedule.epochs(), false);
  }

  private NoiseTraining with(DescentSettings changed) {
    return new NoiseTraining(objective, schedule, changed);
  }
}
