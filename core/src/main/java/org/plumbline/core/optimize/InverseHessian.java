package org.plumbline.core.optimize;

import org.plumbline.core.internal.Vectors;

/** A BFGS estimate H of the inverse Hessian, built from steps p and gradient changes q. */
abstract class InverseHessian {
  /** After a restart, H is the identity times this multiple of p·q / q·q. */
  static final double FIRST_BOOST = 10;

  final double[] direction;
  final double[] step;
  final double[] change;

  InverseHessian(int dimension) {
    direction = new double[dimension];
    step = new double[dimension];
    change = new double[dimension];
  }

  /** Forgets every pair, so that H is the identity. */
  abstract void clear();

  abstract boolean isEmpty();

  /** Takes the pair. Its change leads from the gradient last given to turn to the next. */
  abstract void add(double stepDotChange);

  /** Sets the direction to -H g. */
  abstract void turn(double[] gradient);

  /** Turns to -H ∇F, or clears H if that does not lead down. Returns the slope ∇F·d. */
  double aim(Run run) {
    turn(run.gradient());
    if (!Vectors.leadsDown(direction, run.gradient())) {
      clear();
      turn(run.gradient());
    }
    return Vectors.dot(run.gradient(), direction);
  }

  /** Takes an accepted step's pair. A failed search clears H, or ends the run if H was clear. */
  void learn(Run run, boolean accepted) {
    if (accepted) {
      run.lastPair(step, change);
      offer();
    } else if (isEmpty()) {
      run.giveUp();
    } else {
      clear();
    }
  }

  /** Takes the pair unless p·q ≤ 1e-10 |p| |q|, when H would not stay safely positive definite. */
  void offer() {
    double product = Vectors.dot(step, change);
    if (product > 1e-10 * Vectors.norm(step) * Vectors.norm(change)) {
      add(product);
    }
  }
}
