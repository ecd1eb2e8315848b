package org.plumbline.core.optimize;

import java.util.List;
import org.plumbline.core.internal.Require;
import org.plumbline.core.internal.Vectors;
import org.plumbline.core.objective.Capability;

/**
 * Kingma and Ba's Adam, with β₁ = 0.9, β₂ = 0.999 and ε = 1e-8 times the root mean square of the
 * first gradient. So that it can settle, the rate is halved whenever 100 updates bring no new
 * lowest F.
 *
 * <p>With batches, an iteration is one pass over consecutive ranges of the patterns, followed by
 * the full evaluation that the stopping rule needs. Shuffle sorted patterns beforehand.
 */
public final class Adam extends SteppingMethod {
  private static final double MEAN_DECAY = 0.9;
  private static final double SQUARE_DECAY = 0.999;
  private static final double EPSILON = 1e-8;
  private static final int PATIENCE = 100;
  private static final int ALL_PATTERNS = Integer.MAX_VALUE;

  private final double rate;

  private Adam(double rate, int batch) {
    super(
        "adam",
        "rate=" + rate + (batch == ALL_PATTERNS ? "" : " batch=" + batch),
        run -> descend(run, rate, batch));
    this.rate = rate;
  }

  /** Returns Adam on all patterns at once, with this rate at the start. */
  public static Adam withRate(double rate) {
    return new Adam(Require.positive("rate", rate), ALL_PATTERNS);
  }

  /** Returns this method with batches of so many patterns, where the objective offers ranges. */
  public Adam inBatches(int patterns) {
    return new Adam(rate, Require.atLeast("patterns", patterns, 1));
  }

  @Override
  public List<Optimizer> candidates() {
    return List.of(
        withRate(0.01),
        withRate(0.03),
        withRate(0.1),
        withRate(0.003).inBatches(128),
        withRate(0.02).inBatches(128));
  }

  private static void descend(Run run, double firstRate, int batch) {
    boolean ranges = run.objective.capabilities().contains(Capability.PATTERN_RANGE);
    int patterns = ranges ? run.objective.patternCount() : 1;
    double epsilon = EPSILON * Vectors.norm(run.gradient()) / Math.sqrt(run.dimension);
    double[] mean = new double[run.dimension];
    double[] square = new double[run.dimension];
    double[] rangeSlopes = new double[run.dimension];
    double[] point = run.point().clone();
    double rate = firstRate;
    double lowest = run.value();
    long updates = 0;
    long lastProgress = 0;
    while (run.isActive()) {
      for (long from = 0; from < patterns && Vectors.isBounded(point); from += batch) {
        if (batch < patterns) {
          int to = (int) Math.min(patterns, from + batch);
          run.evaluator().rangeGradient(point, (int) from, to, rangeSlopes);
        }
        average(batch < patterns ? rangeSlopes : run.gradient(), mean, square);
        double root = Math.sqrt(1 - Math.pow(SQUARE_DECAY, (double) ++updates));
        double factor = rate * root / (1 - Math.pow(MEAN_DECAY, (double) updates));
        for (int k = 0; k < point.length; k++) {
          point[k] -= factor * mean[k] / (Math.sqrt(square[k]) + epsilon * root);
        }
      }
      run.attempt(point);
      run.accept();
      if (run.value() < lowest + run.rounding()) {
        lowest = Math.min(lowest, run.value());
        lastProgress = updates;
      } else if (updates - lastProgress >= PATIENCE) {
        rate /= 2;
        lastProgress = updates;
      }
    }
  }

  private static void average(double[] slopes, double[] mean, double[] square) {
    for (int k = 0; k < slopes.length; k++) {
      mean[k] = MEAN_DECAY * mean[k] + (1 - MEAN_DECAY) * slopes[k];
      square[k] = SQUARE_DECAY * square[k] + (1 - SQUARE_DECAY) * slopes[k] * slopes[k];
    }
  }
}
