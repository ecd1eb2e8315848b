package org.plumbline.core.optimize;

import java.util.Arrays;
import org.plumbline.core.objective.Objective;

/**
 * Tollenaere's SuperSAB: gradient descent with momentum and one rate per weight. A rate grows by
 * 1.05 while its slope keeps its sign. When the sign changes the rate is halved, the weight's
 * momentum is dropped, and its rate rests for one step.
 *
 * <p>BP's safeguard stands in for the published undoing of single weights' steps, which can raise F
 * without bound: all rates are halved until F falls.
 */
public final class SuperSab extends RateMethod {
  private static final double GROWTH = 1.05;
  private static final double MOMENTUM = 0.9;

  private SuperSab(double rate) {
    super("supersab", rate, SuperSab::new);
  }

  /** Returns the method with a rate of 0.01. */
  public static SuperSab standard() {
    return withRate(0.01);
  }

  /** Returns the method with this rate at the start. */
  public static SuperSab withRate(double rate) {
    return new SuperSab(rate);
  }

  @Override
  public Result minimize(
      Objective objective, double[] start, StoppingRule rule, Observer observer) {
    Run run = Run.start(this, objective, start, rule, observer);
    double[] rates = new double[start.length];
    Arrays.fill(rates, rate);
    double[] previous = new double[start.length];
    double[] step = new double[start.length];
    while (run.isActive()) {
      double[] gradient = run.gradient();
      for (int k = 0; k < step.length; k++) {
        double agreement = gradient[k] * previous[k];
        rates[k] *= agreement > 0 ? GROWTH : agreement < 0 ? 0.5 : 1;
        double carried = gradient[k] * step[k] < 0 ? MOMENTUM * step[k] : 0;
        step[k] = carried - rates[k] * gradient[k];
        previous[k] = agreement < 0 ? 0 : gradient[k];
      }
      double share = Backtracking.halve(run, step);
      Vectors.scale(share, rates, rates);
      Vectors.scale(share, step, step);
    }
    return run.result();
  }
}
