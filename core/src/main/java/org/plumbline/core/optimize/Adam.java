package org.plumbline.core.optimize;

import java.util.Arrays;
import java.util.List;
import org.plumbline.core.internal.Require;
import org.plumbline.core.objective.Capability;
import org.plumbline.core.objective.Objective;

/**
 * Kingma and Ba's Adam, with β₁ = 0.9, β₂ = 0.999 and ε = 1e-8 times the root mean square of the
 * first gradient. So that it can settle, the rate is halved whenever 100 updates bring no new
 * lowest F.
 *
 * <p>With batches, an iteration is one pass over consecutive ranges of the patterns, followed by
 * the full evaluation that the stopping rule needs. Shuffle sorted patterns beforehand.
 */
public final class Adam implements Optimizer {
  private static final double MEAN_DECAY = 0.9;
  private static final double SQUARE_DECAY = 0.999;
  private static final double EPSILON = 1e-8;
  private static final int PATIENCE = 100;
  private static final int ALL_PATTERNS = Integer.MAX_VALUE;

  private final double rate;
  private final int batch;

  private Adam(double rate, int batch) {
    this.rate = rate;
    this.batch = batch;
  }

  /** Returns Adam on all patterns at once, with a rate of 0.01. */
  public static Adam standard() {
    return withRate(0.01);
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
  public String name() {
    return "adam";
  }

  @Override
  public String settings() {
    return "rate=" + rate + (batch == ALL_PATTERNS ? "" : " batch=" + batch);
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

  @Override
  public Result minimize(
      Objective objective, double[] start, StoppingRule rule, Observer observer) {
    Run run = Run.start(this, objective, start, rule, observer);
    int patterns = objective.patternCount();
    boolean batched =
        batch < patterns && objective.capabilities().contains(Capability.PATTERN_RANGE);
    Moments moments = new Moments(run.gradient());
    double[] step = new double[start.length];
    double[] point = new double[start.length];
    double[] gradient = new double[start.length];
    double currentRate = rate;
    double lowest = run.value();
    long lastProgress = 0;
    while (run.isActive()) {
      Arrays.fill(step, 0);
      if (batched) {
        for (long from = 0; from < patterns; from += batch) {
          Vectors.combine(run.point(), 1, step, point);
          if (!Vectors.isBounded(point)) {
            break;
          }
          int to = (int) Math.min(patterns, from + batch);
          run.evaluator().rangeGradient(point, (int) from, to, gradient);
          moments.update(gradient, currentRate, step);
        }
      } else {
        moments.update(run.gradient(), currentRate, step);
      }
      run.attempt(step, 1);
      run.accept();
      if (run.value() < lowest + run.rounding()) {
        lowest = Math.min(lowest, run.value());
        lastProgress = moments.updates;
      } else if (moments.updates - lastProgress >= PATIENCE) {
        currentRate /= 2;
        lastProgress = moments.updates;
      }
    }
    return run.result();
  }

  /** The running means of the gradient and of its square. */
  private static final class Moments {
    private final double[] mean;
    private final double[] square;
    private final double epsilon;
    private double meanBias = 1;
    private double squareBias = 1;
    private long updates;

    Moments(double[] firstGradient) {
      int dimension = firstGradient.length;
      epsilon = EPSILON * Vectors.norm(firstGradient) / Math.sqrt(dimension);
      mean = new double[dimension];
      square = new double[dimension];
    }

    /** Takes in a gradient, and adds Adam's update to the step. */
    void update(double[] gradient, double rate, double[] step) {
      updates++;
      // The floor keeps these powers from turning subnormal, which is slow.
      meanBias = Math.max(meanBias * MEAN_DECAY, 1e-30);
      squareBias = Math.max(squareBias * SQUARE_DECAY, 1e-30);
      double root = Math.sqrt(1 - squareBias);
      double factor = rate * root / (1 - meanBias);
      double floor = epsilon * root;
      for (int k = 0; k < step.length; k++) {
        mean[k] = MEAN_DECAY * mean[k] + (1 - MEAN_DECAY) * gradient[k];
      }
      for (int k = 0; k < step.length; k++) {
        square[k] = SQUARE_DECAY * square[k] + (1 - SQUARE_DECAY) * gradient[k] * gradient[k];
      }
      for (int k = 0; k < step.length; k++) {
        step[k] -= factor * mean[k] / (Math.sqrt(square[k]) + floor);
      }
    }
  }
}
