package org.plumbline.core.optimize;

import org.plumbline.core.objective.Objective;

/**
 * OSS, Battiti's one-step secant method: the BFGS direction from a scaled identity and the last
 * pair alone. With exact line searches that is conjugate gradients, so its strong Wolfe search is a
 * tight one, c = 0.1. The first trial expects the same first-order decrease as the last step gave.
 */
public final class OneStepSecant implements Optimizer {
  private OneStepSecant() {}

  /** Returns the method, which has no settings. */
  public static OneStepSecant standard() {
    return new OneStepSecant();
  }

  @Override
  public String name() {
    return "oss";
  }

  @Override
  public Result minimize(
      Objective objective, double[] start, StoppingRule rule, Observer observer) {
    Run run = Run.start(this, objective, start, rule, observer);
    InverseHessian inverse = new PairHistory(PairHistory.Form.SLIDE, 1, start.length);
    WolfeSearch search = new WolfeSearch(0.1);
    double[] direction = new double[start.length];
    double[] step = new double[start.length];
    double[] change = new double[start.length];
    double lastChange = 0;
    while (run.isActive()) {
      double slope = inverse.descend(run.gradient(), direction);
      double length =
          inverse.isEmpty()
              ? Vectors.firstStep(run.point()) / Vectors.norm(direction)
              : lastChange / slope;
      lastChange = slope * search.step(run, direction, slope, length);
      inverse.learn(run, lastChange < 0, step, change);
    }
    return run.result();
  }
}
