package org.plumbline.core.objective;

/** What an objective's evaluators may offer beyond the value and the gradient. */
public enum Capability {
  /** {@link Evaluator#curvature} and {@link Evaluator#positiveCurvature}. */
  CURVATURE,
  /** {@link Evaluator#hessianVector}. */
  HESSIAN_VECTOR,
  /** {@link Evaluator#normalMatrix}. */
  NORMAL_MATRIX,
  /** The evaluators are {@link LeastSquares}. */
  LEAST_SQUARES,
  /** {@link Objective#patternCount} and {@link Evaluator#rangeGradient}. */
  PATTERN_RANGE;

  UnsupportedOperationException missing() {
    return new UnsupportedOperationException("this objective does not offer " + this);
  }
}
