package org.plumbline.core.optimize;

import org.plumbline.core.internal.Require;
import org.plumbline.core.internal.Vectors;

/**
 * L-BFGS: the latest pairs on a scaled identity, and a strong Wolfe search with c = 0.9 that tries
 * the whole step first (Nocedal and Wright, "Numerical Optimization", algorithm 7.5).
 */
public final class Lbfgs extends SteppingMethod {
  /**
   * Battiti's one-step secant method, which keeps one pair. With exact line searches that is
   * conjugate gradients, so its search is a tight one, c = 0.1, whose first trial expects the same
   * first-order decrease as the last step gave.
   */
  static final Optimizer ONE_STEP_SECANT = new SteppingMethod("oss", "", r -> descend(r, 1, true));

  private Lbfgs(String name, int pairs) {
    super(name, "pairs=" + pairs, run -> descend(run, pairs, false));
  }

  /** Returns L-BFGS with 10 pairs, the usual default. */
  public static Lbfgs standard() {
    return new Lbfgs("lbfgs", 10);
  }

  /** Returns L-BFGS with this many pairs, or as many as fit in 64 MiB. */
  public static Lbfgs withPairs(int pairs) {
    return new Lbfgs("lbfgs-" + pairs, Require.atLeast("pairs", pairs, 1));
  }

  private static void descend(Run run, int pairs, boolean tight) {
    InverseHessian inverse = new PairHistory(PairHistory.Renewal.SLIDE, pairs, run.dimension);
    double lastChange = 0;
    while (run.isActive()) {
      double slope = inverse.aim(run);
      double first = tight ? lastChange / slope : 1;
      if (inverse.isEmpty()) {
        first = Vectors.firstStep(run.point()) / Vectors.norm(inverse.direction);
      }
      double length = LineSearch.wolfe(run, inverse.direction, slope, first, tight ? 0.1 : 0.9);
      lastChange = slope * length;
      inverse.learn(run, length > 0);
    }
  }
}
