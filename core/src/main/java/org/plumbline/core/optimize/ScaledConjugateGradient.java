package org.plumbline.core.optimize;

import org.plumbline.core.objective.Objective;

/**
 * SCG, Møller's scaled conjugate gradients: the step along a conjugate direction d is -∇F·d / (c +
 * λ |d|²), with c = dᵀ(∇²F)d and a damping λ that follows the quality of that model.
 *
 * <p>Møller takes c from a difference of gradients. So does this class, unless the objective offers
 * the exact form or a Jacobian.
 */
public final class ScaledConjugateGradient implements Optimizer {
  private static final int MAX_FAILURES = 100;

  private ScaledConjugateGradient() {}

  /** Returns the method, which has no settings. */
  public static ScaledConjugateGradient standard() {
    return new ScaledConjugateGradient();
  }

  @Override
  public String name() {
    return "scg";
  }

  @Override
  public Result minimize(
      Objective objective, double[] start, StoppingRule rule, Observer observer) {
    Run run = Run.start(this, objective, start, rule, observer);
    Curvature source = new Curvature(run, objective);
    double[] direction = new double[start.length];
    double[] step = new double[start.length];
    double[] change = new double[start.length];
    // This damping would by itself allow a step a million times as long as a first one.
    double damping = 1e-6 * Vectors.norm(run.gradient()) / Vectors.firstStep(start);
    double beta = 0;
    while (run.isActive()) {
      double slope = turn(direction, beta, run.gradient());
      double curvature = source.along(direction);
      damping = step(run, direction, slope, Double.isFinite(curvature) ? curvature : 0, damping);
      run.lastPair(step, change);
      beta = Math.max(0, Vectors.dot(run.gradient(), change) / -slope);
    }
    return run.result();
  }

  /** Sets d = βd - ∇F, or -∇F if that does not lead down, and returns the slope. */
  private static double turn(double[] direction, double beta, double[] gradient) {
    Vectors.scale(beta, direction, direction);
    Vectors.add(-1, gradient, direction);
    if (!(Vectors.dot(gradient, direction) < 0 && Vectors.isBounded(direction))) {
      Vectors.scale(-1, gradient, direction);
    }
    return Vectors.dot(gradient, direction);
  }

  /** Raises the damping until a step lowers F, takes that step, and returns the next damping. */
  private static double step(
      Run run, double[] direction, double slope, double curvature, double lastDamping) {
    double squaredLength = Vectors.dot(direction, direction);
    double damping = lastDamping;
    if (curvature + damping * squaredLength <= 0) {
      damping = -2 * curvature / squaredLength;
    }
    for (int failures = 0; failures < MAX_FAILURES && run.isActive(); failures++) {
      double damped = curvature + damping * squaredLength;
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
      if (run.isTrialNegligible()) {
        break;
      }
    }
    run.giveUp();
    return damping;
  }
}
