package org.plumbline.core.optimize;

import java.util.Arrays;
import org.plumbline.core.objective.Objective;

/**
 * BP: gradient descent with one rate per weight, adapted by Silva and Almeida's rule as Saito and
 * Nakano use it ("Second-order Learning Algorithm with Squared Penalty Term", section 3.3).
 *
 * <p>A rate is multiplied by 1.1 when its gradient keeps its sign, and divided by 1.1 when the sign
 * changes. While a step does not lower F, all rates are halved.
 */
public final class Backpropagation extends RateMethod {
  private static final double GROWTH = 1.1;

  private Backpropagation(double rate) {
    super("bp", rate, Backpropagation::new);
  }

  /** Returns BP with every rate starting at 0.01. */
  public static Backpropagation standard() {
    return withRate(0.01);
  }

  /** Returns BP with every rate starting at {@code rate}. */
  public static Backpropagation withRate(double rate) {
    return new Backpropagation(rate);
  }

  @Override
  public Result minimize(
      Objective objective, double[] start, StoppingRule rule, Observer observer) {
    Run run = Run.start(this, objective, start, rule, observer);
    double[] rates = new double[start.length];
    Arrays.fill(rates, rate);
    double[] previous = new double[start.length];
    double[] direction = new double[start.length];
    while (run.isActive()) {
      double[] gradient = run.gradient();
      for (int k = 0; k < rates.length; k++) {
        double agreement = gradient[k] * previous[k];
        rates[k] *= agreement > 0 ? GROWTH : agreement < 0 ? 1 / GROWTH : 1;
        previous[k] = gradient[k];
        direction[k] = -rates[k] * gradient[k];
      }
      Vectors.scale(Backtracking.halve(run, direction), rates, rates);
    }
    return run.result();
  }
}
