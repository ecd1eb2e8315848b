package org.plumbline.core.optimize;

import org.plumbline.core.internal.Require;

/**
 * When a run ends: at the first of these conditions to hold.
 *
 * <p>The default test of convergence does not depend on the units of F or of any parameter. With
 * s_k the size that x_k has had, the root mean square of s_k ∂F/∂x_k must be below 1e-8 |F|, or no
 * more than the rounding of x explains. Gradients a little way off then tell a minimum from a
 * {@linkplain StopReason#PLATEAU plateau}.
 *
 * @param meanSquareGradient converged once |∇F|² / N is below this; 0 for the default test
 * @param targetValue stop once F is at or below this
 * @param maxIterations the most steps to take
 * @param maxEvaluations the most evaluations of F on all patterns, the start's included
 */
public record StoppingRule(
    double meanSquareGradient, double targetValue, long maxIterations, long maxEvaluations) {
  /** Saito and Nakano's rule, |∇F|² / N &lt; 1e-12, with a budget of 20,000 evaluations. */
  public static final StoppingRule PAPER_B =
      new StoppingRule(1e-12, Double.NEGATIVE_INFINITY, Long.MAX_VALUE, 20_000);

  /** The test that does not depend on units, with a budget of 20,000 evaluations. */
  public static final StoppingRule DEFAULT = PAPER_B.withMeanSquareGradient(0);

  /** Checks that the tolerance and the budgets are not negative, and that nothing is NaN. */
  public StoppingRule {
    Require.nonNegative("meanSquareGradient", meanSquareGradient);
    Require.that(!Double.isNaN(targetValue), "targetValue must be a number, but is NaN");
    Require.nonNegative("maxIterations", (double) maxIterations);
    Require.positive("maxEvaluations", (double) maxEvaluations);
  }

  /** Returns this rule with a bound on |∇F|² / N as its test of convergence. */
  public StoppingRule withMeanSquareGradient(double bound) {
    return new StoppingRule(bound, targetValue, maxIterations, maxEvaluations);
  }

  public StoppingRule withTargetValue(double target) {
    return new StoppingRule(meanSquareGradient, target, maxIterations, maxEvaluations);
  }

  public StoppingRule withMaxIterations(long iterations) {
    return new StoppingRule(meanSquareGradient, targetValue, iterations, maxEvaluations);
  }

  public StoppingRule withMaxEvaluations(long evaluations) {
    return new StoppingRule(meanSquareGradient, targetValue, maxIterations, evaluations);
  }
}
