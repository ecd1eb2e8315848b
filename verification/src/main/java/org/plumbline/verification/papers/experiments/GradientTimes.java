package org.plumbline.verification.papers.experiments;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleSupplier;
import org.plumbline.core.Seeds;
import org.plumbline.core.noise.CrossError;
import org.plumbline.core.noise.NoiseDistribution;
import org.plumbline.core.objective.Evaluator;
import org.plumbline.core.objective.WeightNoise;
import org.plumbline.core.problems.Problem;
import org.plumbline.verification.papers.claims.Spread;

/**
 * The time of one gradient by each method. The methods take turns, and ratios are taken within a
 * round, so a machine whose speed drifts favours none of them.
 *
 * @param plain that of E
 * @param closedForm that of eq. 33
 * @param draw that of one Monte Carlo draw: the noise, and a gradient of E
 * @param cross that of error(z), by {@link CrossError}
 */
public record GradientTimes(Time plain, Time closedForm, Time draw, Time cross) {
  /** The size of the noise does not change the cost. */
  private static final double SIGMA = 0.05;

  private static final int ROUNDS = 15;
  private static final int CALLS_BETWEEN_CLOCKS = 10;

  /** One method's time over the rounds. */
  public record Time(Spread seconds, Spread overClosedForm) {}

  static GradientTimes measure(Lab lab, Problem problem) {
    double[] weights = lab.start(problem, 0);
    double[] gradient = new double[weights.length];
    double[] moved = new double[weights.length];
    double z = CrossError.armFor(problem.network(), SIGMA);
    Evaluator plain = lab.error(problem).newEvaluator();
    Evaluator closed = lab.error(problem).withNoise(WeightNoise.additive(SIGMA)).newEvaluator();
    Evaluator cross = CrossError.of(problem.network(), problem.training(), z).newEvaluator();
    DoubleSupplier noise = NoiseDistribution.GAUSSIAN.sampler(Seeds.stream(lab.noiseSeed(0)));
    List<Runnable> calls =
        List.of(
            () -> plain.valueAndGradient(weights, gradient),
            () -> closed.valueAndGradient(weights, gradient),
            () -> {
              Arrays.setAll(moved, k -> weights[k] + SIGMA * noise.getAsDouble());
              plain.valueAndGradient(moved, gradient);
            },
            () -> cross.valueAndGradient(weights, gradient));
    long batchNanos = lab.size(15_000_000, 500_000);
    List<double[]> rounds = new ArrayList<>();
    for (int round = 0; round < 2 * ROUNDS; round++) {
      rounds.add(calls.stream().mapToDouble(call -> seconds(call, batchNanos)).toArray());
    }
    List<double[]> warm = rounds.subList(ROUNDS, rounds.size());
    return new GradientTimes(time(warm, 0), time(warm, 1), time(warm, 2), time(warm, 3));
  }

  private static Time time(List<double[]> rounds, int method) {
    return new Time(
        Spread.median(rounds, round -> round[method]),
        Spread.median(rounds, round -> round[method] / round[1]));
  }

  private static double seconds(Runnable call, long batchNanos) {
    long start = System.nanoTime();
    long calls = 0;
    do {
      for (int repeat = 0; repeat < CALLS_BETWEEN_CLOCKS; repeat++, calls++) {
        call.run();
      }
    } while (System.nanoTime() - start < batchNanos);
    return 1e-9 * (double) (System.nanoTime() - start) / (double) calls;
  }
}
