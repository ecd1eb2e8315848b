package org.plumbline.core.optimize;

import java.util.Set;
import java.util.function.Function;
import org.plumbline.core.internal.Require;
import org.plumbline.core.objective.Capability;
import org.plumbline.core.objective.Evaluator;
import org.plumbline.core.objective.Objective;

/**
 * BPQ: a BFGS direction d, and the step length λ = -∇F·d / dᵀ(∇²F)d of Saito and Nakano,
 * "Second-order Learning Algorithm with Squared Penalty Term", eq. 4.
 *
 * <p>That paper gives the step length and cites the rest, so the other steps are a reconstruction.
 * Where the curvature is not positive, its Gauss-Newton form stands in; λ |d| is at most 1; a step
 * that does not lower F is shortened. The factories differ in how they keep the BFGS history.
 */
public final class Bpq implements Optimizer {
  private static final int ALWAYS_MATRIX = 256;
  private static final int LARGEST_MATRIX = 1500;

  private final String name;
  private final String settings;
  private final Function<Objective, InverseHessian> history;

  private Bpq(String name, String settings, Function<Objective, InverseHessian> history) {
    this.name = name;
    this.settings = settings;
    this.history = history;
  }

  /**
   * Returns the form that is fastest on most problems, named {@code bpq}. It keeps a self-scaled
   * BFGS matrix. Where that matrix would cost more than the passes over the patterns, or more than
   * 9 MB, it keeps a window of 20 to 100 pairs instead.
   */
  public static Bpq standard() {
    return new Bpq("bpq", "", Bpq::affordableHistory);
  }

  /**
   * Returns the reconstruction of the paper's form, named {@code bpq-restart}: BFGS on the unscaled
   * identity, restarted whenever N pairs are held, or as many as fit in 64 MiB.
   */
  public static Bpq original() {
    return new Bpq(
        "bpq-restart",
        "pairs=N",
        f -> new PairHistory(PairHistory.Form.RESTART, f.dimension(), f.dimension()));
  }

  /** Returns the paper's form with a restart whenever this many pairs are held. */
  public static Bpq restarting(int pairs) {
    Require.atLeast("pairs", pairs, 1);
    return new Bpq(
        "bpq-restart-" + pairs,
        "pairs=" + pairs,
        f -> new PairHistory(PairHistory.Form.RESTART, pairs, f.dimension()));
  }

  /** Returns the form that keeps the latest pairs, on a scaled identity as L-BFGS does. */
  public static Bpq sliding(int pairs) {
    Require.atLeast("pairs", pairs, 1);
    return new Bpq(
        "bpq-window-" + pairs,
        "pairs=" + pairs,
        f -> new PairHistory(PairHistory.Form.SLIDE, pairs, f.dimension()));
  }

  /** The matrix costs about as much as N patterns do, and a pair as much as three. */
  private static InverseHessian affordableHistory(Objective objective) {
    int n = objective.dimension();
    int patterns = objective.patternCount();
    if (n <= ALWAYS_MATRIX || (n <= LARGEST_MATRIX && n / 2 <= patterns)) {
      return new SelfScaledBfgs(n);
    }
    return new PairHistory(PairHistory.Form.SLIDE, Math.max(20, Math.min(100, patterns / 8)), n);
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public String settings() {
    return settings;
  }

  @Override
  public Set<Capability> needs() {
    return Set.of(Capability.CURVATURE);
  }

  @Override
  public Result minimize(
      Objective objective, double[] start, StoppingRule rule, Observer observer) {
    Run run = Run.start(this, objective, start, rule, observer);
    InverseHessian inverse = history.apply(objective);
    double[] direction = new double[start.length];
    double[] step = new double[start.length];
    double[] change = new double[start.length];
    while (run.isActive()) {
      double slope = inverse.descend(run.gradient(), direction);
      double length = stepLength(run.evaluator(), direction, slope);
      boolean accepted = Backtracking.step(run, direction, slope, length);
      inverse.learn(run, accepted, step, change);
      if (!accepted) {
        run.rebind();
      }
    }
    return run.result();
  }

  private static double stepLength(Evaluator evaluator, double[] direction, double slope) {
    double curvature = evaluator.curvature(direction);
    if (!isUsable(curvature)) {
      curvature = evaluator.positiveCurvature(direction);
    }
    double longest = 1 / Vectors.norm(direction);
    return isUsable(curvature) ? Math.min(-slope / curvature, longest) : longest;
  }

  private static boolean isUsable(double curvature) {
    return curvature > 0 && curvature < Double.POSITIVE_INFINITY;
  }
}
