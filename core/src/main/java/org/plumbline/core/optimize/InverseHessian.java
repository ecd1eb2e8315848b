package org.plumbline.core.optimize;

/** A BFGS estimate H of the inverse Hessian, built from steps p and gradient changes q. */
interface InverseHessian {
  /** Forgets every pair, so that H is the identity. */
  void clear();

  boolean isEmpty();

  /**
   * Takes a pair with p·q &gt; 0. The change q must lead from the gradient last given to {@link
   * #direction} to the one given next.
   */
  void add(double[] step, double[] change, double stepDotChange);

  /** Writes -H g. */
  void direction(double[] gradient, double[] direction);

  /** Writes -H g, or clears H and writes -g if that does not lead down. Returns the slope g·d. */
  default double descend(double[] gradient, double[] direction) {
    direction(gradient, direction);
    double slope = Vectors.dot(gradient, direction);
    if (slope < 0 && Vectors.isBounded(direction)) {
      return slope;
    }
    clear();
    direction(gradient, direction);
    return Vectors.dot(gradient, direction);
  }

  /**
   * Takes the pair of the step that the run has just accepted. After a search that failed it clears
   * H instead, or ends the run if H was clear already.
   *
   * @param step scratch space, as is {@code change}
   */
  default void learn(Run run, boolean accepted, double[] step, double[] change) {
    if (accepted) {
      run.lastPair(step, change);
      offer(step, change);
    } else if (isEmpty()) {
      run.giveUp();
    } else {
      clear();
    }
  }

  /** Takes the pair unless p·q ≤ 1e-10 |p| |q|, when H would not stay safely positive definite. */
  default void offer(double[] step, double[] change) {
    double product = Vectors.dot(step, change);
    if (product > 1e-10 * Vectors.norm(step) * Vectors.norm(change)) {
      add(step, change, product);
    }
  }
}
