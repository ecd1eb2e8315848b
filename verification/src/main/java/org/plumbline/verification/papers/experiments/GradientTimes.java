package org.plumbline.verification.papers.experiments;

import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleSupplier;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.plumbline.core.Seeds;
import org.plumbline.core.noise.CrossError;
import org.plumbline.core.noise.NoiseDistribution;
import org.plumbline.core.objective.Evaluator;
import org.plumbline.core.objective.Objective;

/**
 * The time of one gradient of E, of eq. 33, of one Monte Carlo draw (the noise, and E) and of
 * error(z). They take turns, and ratios are taken within a round, so a drifting speed favours none.
 */
public record GradientTimes(Time plain, Time closedForm, Time draw, Time cross) {
  /** The size of the noise does not change the cost. */
  private static final double SIGMA = 0.05;

  private static final int ROUNDS = 15;
  private static final int CALLS_BETWEEN_CLOCKS = 10;

  /** One method's time over the rounds. */
  public record Time(Spread seconds, Spread overClosedForm) {}

  static GradientTimes measure(Replicate on, long batchNanos) {
    double[] weights = on.start();
    double[] moved = new double[weights.length];
    DoubleSupplier noise = NoiseDistribution.GAUSSIAN.sampler(Seeds.stream(on.noiseSeed()));
    Runnable draw = gradientOf(on.error(), moved);
    List<Runnable> calls =
        List.of(
            gradientOf(on.error(), weights),
            gradientOf(on.regularized(SIGMA), weights),
            () -> {
              Arrays.setAll(moved, k -> weights[k] + SIGMA * noise.getAsDouble());
              draw.run();
            },
            gradientOf(on.cross(CrossError.armFor(on.network(), SIGMA)), weights));
    Supplier<double[]> round =
        () -> calls.stream().mapToDouble(c -> seconds(c, batchNanos)).toArray();
    List<double[]> warm =
        Stream.generate(round).limit(2 * ROUNDS).toList().subList(ROUNDS, 2 * ROUNDS);
    IntFunction<Time> time =
        k -> new Time(Spread.median(warm, t -> t[k]), Spread.median(warm, t -> t[k] / t[1]));
    return new GradientTimes(time.apply(0), time.apply(1), time.apply(2), time.apply(3));
  }

  private static Runnable gradientOf(Objective objective, double[] point) {
    Evaluator evaluator = objective.newEvaluator();
    double[] gradient = new double[point.length];
    return () -> evaluator.valueAndGradient(point, gradient);
  }

  private static double seconds(Runnable call, long batchNanos) {
    long start = System.nanoTime();
    long calls = 0;
    do {
      call.run();
    } while (++calls % CALLS_BETWEEN_CLOCKS != 0 || System.nanoTime() - start < batchNanos);
    return 1e-9 * (double) (System.nanoTime() - start) / (double) calls;
  }
}
