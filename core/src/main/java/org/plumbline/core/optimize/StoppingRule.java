package org.plumbline.core.optimize;

import org.plumbline.core.internal.Require;

/**
 * When a run ends: at the first of these conditions to hold.
 *
 * @param meanSquareGradient converged once |∇F|² / N is below this, or is 0
 * @param targetValue stop once F is at or below this
 * @param maxIterations the most steps to take
 * @param maxEvaluations the most evaluations of F on all patterns, the start's included
 */
public record StoppingRule(
    double meanSquareGradient, double targetValue, long maxIterations, long maxEvaluations) {
  /** Saito and Nakano's rule, |∇F|² / N &lt; 1e-12, with a budget of 20,000 evaluations. */
  public static final StoppingRule PAPER_B =
      new StoppingRule(1e-12, Double.NEGATIVE_INFINITY, Long.MAX_VALUE, 20_000);

  /** The rule for general use. */
  public static final StoppingRule DEFAULT = PAPER_B;

  /** Checks that the tolerance and the budgets are not negative, and that nothing is NaN. */
  public StoppingRule {
    Require.nonNegative("meanSquareGradient", meanSquareGradient);
    if (Double.isNaN(targetValue)) {
      throw new IllegalArgumentException("targetValue must be a number, but is NaN");
    }
    if (maxIterations < 0) {
      throw new IllegalArgumentException(
          "maxIterations must be at least 0, but is " + maxIterations);
    }
    if (maxEvaluations < 1) {
      throw new IllegalArgumentException(
          "maxEvaluations must be at least 1, but is " + maxEvaluations);
    }
  }

  /** Returns this rule with another bound on |∇F|² / N. */
  public StoppingRule withMeanSquareGradient(double bound) {
    return new StoppingRule(bound, targetValue, maxIterations, maxEvaluations);
  }

  /** Returns this rule with a value at which to stop. */
  public StoppingRule withTargetValue(double target) {
    return new StoppingRule(meanSquareGradient, target, maxIterations, maxEvaluations);
  }

  /** Returns this rule with another budget of iterations. */
  public StoppingRule withMaxIterations(long iterations) {
    return new StoppingRule(meanSquareGradient, targetValue, iterations, maxEvaluations);
  }

  /** Returns this rule with another budget of evaluations. */
  public StoppingRule withMaxEvaluations(long evaluations) {
    return new StoppingRule(meanSquareGradient, targetValue, maxIterations, evaluations);
  }
}
