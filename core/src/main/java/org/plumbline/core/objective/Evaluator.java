package org.plumbline.core.objective;

/**
 * Evaluates an {@link Objective} F. It owns scratch arrays and is not thread-safe.
 *
 * <p>{@link #value} and {@link #valueAndGradient} <em>bind</em> a copy of their point, and the
 * second-order methods refer to the point bound last. All vectors have the objective's dimension;
 * results overwrite the arrays given for them. Methods outside the objective's {@link
 * Objective#capabilities() capabilities} throw {@link UnsupportedOperationException}.
 */
public interface Evaluator {
  /** Binds the point, writes ∇F and returns F. Overflow shows as an infinite or NaN result. */
  double valueAndGradient(double[] point, double[] gradient);

  /** Binds the point and returns F. */
  default double value(double[] point) {
    return valueAndGradient(point, new double[point.length]);
  }

  /** Returns dᵀ(∇²F)d at the bound point. */
  default double curvature(double[] direction) {
    throw Capability.CURVATURE.missing();
  }

  /**
   * Returns a stand-in for {@link #curvature} that is never negative: the error's Gauss-Newton form
   * plus each other term's curvature where that is positive.
   */
  default double positiveCurvature(double[] direction) {
    return Math.max(0, curvature(direction));
  }

  /** Writes (∇²F)d at the bound point. */
  default void hessianVector(double[] direction, double[] product) {
    throw Capability.HESSIAN_VECTOR.missing();
  }

  /**
   * Writes a positive semi-definite model of ∇²F at the bound point: the Gauss-Newton matrix plus a
   * positive part of each other term's Hessian.
   *
   * @param matrix N × N entries, row by row; both triangles are written
   */
  default void normalMatrix(double[] matrix) {
    throw Capability.NORMAL_MATRIX.missing();
  }

  /**
   * Writes the gradient and returns the value of the share of F that belongs to the patterns from
   * {@code from} up to but excluding {@code to}. A penalty is shared equally among the patterns, so
   * the shares add up to F. Afterwards no point is bound.
   */
  default double rangeGradient(double[] point, int from, int to, double[] gradient) {
    throw Capability.PATTERN_RANGE.missing();
  }
}
