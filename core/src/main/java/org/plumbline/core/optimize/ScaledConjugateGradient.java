package org.plumbline.core.optimize;

import org.plumbline.core.internal.Vectors;

/**
 * SCG, Møller's scaled conjugate gradients: the step along a conjugate direction d is -∇F·d / (c +
 * λ |d|²), with c the {@link Curvature} and a damping λ that follows the quality of that model.
 */
final class ScaledConjugateGradient {
  private static final int MAX_FAILURES = 100;

  private ScaledConjugateGradient() {}

  static void descend(Run run) {
    Curvature source = new Curvature(run);
    double[] direction = new double[run.dimension];
    double[] step = new double[run.dimension];
    double[] change = new double[run.dimension];
    // This damping would by itself allow a step a million times as long as a first one.
    double damping = 1e-6 * Vectors.norm(run.gradient()) / Vectors.firstStep(run.point());
    double beta = 0;
    while (run.isActive()) {
      Vectors.scale(beta, direction, direction);
      Vectors.add(-1, run.gradient(), direction);
      if (!Vectors.leadsDown(direction, run.gradient())) {
        Vectors.scale(-1, run.gradient(), direction);
      }
      double slope = Vectors.dot(run.gradient(), direction);
      damping = step(run, direction, slope, source.along(direction), damping);
      run.lastPair(step, change);
      beta = Math.max(0, Vectors.dot(run.gradient(), change) / -slope);
    }
  }

  /** Raises the damping until a step lowers F, takes that step, and returns the next damping. */
  private static double step(Run run, double[] direction, double slope, double c, double last) {
    double squaredLength = Vectors.dot(direction, direction);
    double damping = c + last * squaredLength <= 0 ? -2 * c / squaredLength : last;
    for (int failures = 0; failures < MAX_FAILURES; failures++) {
      double damped = c + damping * squaredLength;
      double length = -slope / damped;
      run.attempt(direction, length);
      double gain = 2 * run.rise() / (length * slope);
      if (gain >= 0.75) {
        damping = Math.max(damping / 4, 1e-30 * damped / squaredLength);
      } else if (!(gain >= 0.25)) {
        damping += damped * (gain > -9 ? 1 - gain : 10) / squaredLength;
      }
      if (gain > 0) {
        run.accept();
        return damping;
      }
      if (run.isSearchOver()) {
        break;
      }
    }
    run.giveUp();
    return damping;
  }
}
