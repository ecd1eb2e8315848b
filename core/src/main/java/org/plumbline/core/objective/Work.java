package org.plumbline.core.objective;

/**
 * Counts of an evaluator's calls.
 *
 * @param values evaluations of the value alone
 * @param gradients evaluations of the value with its gradient
 * @param curvatures directional curvature passes, of either form
 * @param hessianVectors Hessian-vector products
 * @param normalMatrices normal matrices built
 * @param rangePatterns patterns visited by evaluations on a range
 */
public record Work(
    long values,
    long gradients,
    long curvatures,
    long hessianVectors,
    long normalMatrices,
    long rangePatterns) {
  /** No work. */
  public static final Work NONE = new Work(0, 0, 0, 0, 0, 0);

  /** Returns the number of evaluations on all patterns, with or without the gradient. */
  public long evaluations() {
    return values + gradients;
  }
}
