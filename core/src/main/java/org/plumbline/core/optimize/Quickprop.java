package org.plumbline.core.optimize;

import org.plumbline.core.objective.Objective;

/**
 * Fahlman's Quickprop: each weight jumps to the minimum of the parabola through its last two
 * slopes, Δ = Δ' g / (g' - g), growing by at most 1.75, plus a gradient step while the slope keeps
 * its sign.
 *
 * <p>As published it often diverges, so it has BP's safeguard: a step is halved until F falls. A
 * jump that does not lead down gives way to a gradient step.
 */
public final class Quickprop extends RateMethod {
  private static final double MAX_GROWTH = 1.75;

  private Quickprop(double rate) {
    super("quickprop", rate, Quickprop::new);
  }

  /** Returns the method with a rate of 0.01. */
  public static Quickprop standard() {
    return withRate(0.01);
  }

  /** Returns the method with this rate at the start. */
  public static Quickprop withRate(double rate) {
    return new Quickprop(rate);
  }

  @Override
  public Result minimize(
      Objective objective, double[] start, StoppingRule rule, Observer observer) {
    Run run = Run.start(this, objective, start, rule, observer);
    double[] previous = new double[start.length];
    double[] step = new double[start.length];
    while (run.isActive()) {
      double[] gradient = run.gradient();
      for (int k = 0; k < step.length; k++) {
        step[k] = jump(gradient[k], previous[k], step[k]);
        previous[k] = gradient[k];
      }
      if (!(Vectors.dot(gradient, step) < 0)) {
        Vectors.scale(-rate, gradient, step);
      }
      Vectors.scale(Backtracking.halve(run, step), step, step);
    }
    return run.result();
  }

  private double jump(double slope, double lastSlope, double lastStep) {
    if (lastStep == 0 || lastSlope * lastStep >= 0) {
      return -rate * slope;
    }
    double ratio = slope / lastSlope;
    double growth = ratio < MAX_GROWTH / (1 + MAX_GROWTH) ? ratio / (1 - ratio) : MAX_GROWTH;
    return growth * lastStep - (ratio > 0 ? rate * slope : 0);
  }
}
