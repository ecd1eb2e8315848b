package org.plumbline.core.optimize;

import java.util.Set;
import org.plumbline.core.objective.Capability;
import org.plumbline.core.objective.Objective;

/**
 * Levenberg-Marquardt: each step solves (A + λI) d = -∇F, where A is the Gauss-Newton matrix plus
 * the penalty's diagonal, and λ follows Nielsen's rule. An iteration builds A once, and uses its
 * factor for up to nine steps. It takes up to 4,000 parameters.
 */
public final class LevenbergMarquardt implements Optimizer {
  private LevenbergMarquardt() {}

  /** Returns the method, which has no settings. */
  public static LevenbergMarquardt standard() {
    return new LevenbergMarquardt();
  }

  @Override
  public String name() {
    return "lm";
  }

  @Override
  public Set<Capability> needs() {
    return Set.of(Capability.NORMAL_MATRIX);
  }

  @Override
  public int maxDimension() {
    return DampedSteps.MAX_DIMENSION;
  }

  @Override
  public Result minimize(
      Objective objective, double[] start, StoppingRule rule, Observer observer) {
    Run run = Run.start(this, objective, start, rule, observer);
    return DampedSteps.minimize(run, run.evaluator()::normalMatrix);
  }
}
