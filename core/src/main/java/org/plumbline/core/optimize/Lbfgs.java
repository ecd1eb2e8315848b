package org.plumbline.core.optimize;

import org.plumbline.core.internal.Require;
import org.plumbline.core.objective.Objective;

/**
 * L-BFGS: the latest pairs on a scaled identity, and a strong Wolfe search with c = 0.9 that tries
 * the whole step first (Nocedal and Wright, "Numerical Optimization", algorithm 7.5).
 */
public final class Lbfgs implements Optimizer {
  private final String name;
  private final int pairs;

  private Lbfgs(String name, int pairs) {
    this.name = name;
    this.pairs = pairs;
  }

  /** Returns L-BFGS with 10 pairs, the usual default. */
  public static Lbfgs standard() {
    return new Lbfgs("lbfgs", 10);
  }

  /** Returns L-BFGS with this many pairs, or as many as fit in 64 MiB. */
  public static Lbfgs withPairs(int pairs) {
    return new Lbfgs("lbfgs-" + pairs, Require.atLeast("pairs", pairs, 1));
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public String settings() {
    return "pairs=" + pairs;
  }

  @Override
  public Result minimize(
      Objective objective, double[] start, StoppingRule rule, Observer observer) {
    Run run = Run.start(this, objective, start, rule, observer);
    InverseHessian inverse = new PairHistory(PairHistory.Form.SLIDE, pairs, start.length);
    WolfeSearch search = new WolfeSearch(0.9);
    double[] direction = new double[start.length];
    double[] step = new double[start.length];
    double[] change = new double[start.length];
    while (run.isActive()) {
      double slope = inverse.descend(run.gradient(), direction);
      double length =
          inverse.isEmpty() ? Vectors.firstStep(run.point()) / Vectors.norm(direction) : 1;
      inverse.learn(run, search.step(run, direction, slope, length) > 0, step, change);
    }
    return run.result();
  }
}
