package org.plumbline.core.optimize;

import java.util.function.Function;
import org.plumbline.core.internal.Require;
import org.plumbline.core.objective.Objective;

/**
 * BPQ: a BFGS direction d, and the step length λ = -∇F·d / dᵀ(∇²F)d of Saito and Nakano,
 * "Second-order Learning Algorithm with Squared Penalty Term", eq. 4.
 *
 * <p>That paper gives the step length and cites the rest, so the other steps are a reconstruction.
 * Where the curvature is not positive, its Gauss-Newton form stands in. λ |d| has a cap, which
 * starts at 0.3 |x| and doubles whenever a capped step brings half the decrease of its slope. A
 * step that does not lower F is shortened. The factories differ in how they keep the BFGS history.
 *
 * <p>On an objective without a curvature it takes the Jacobian's form |Jd|² if there is one, and
 * otherwise a difference of gradients.
 */
public final class Bpq implements Optimizer {
  private static final int ALWAYS_MATRIX = 256;
  private static final int LARGEST_MATRIX = 1500;

  private static final String PAPER = "bpq-paper";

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
   * Returns the reconstruction of the paper's method, for its experiments. It is {@link
   * #restarting()} in the paper's units: H starts as the identity, and no step is longer than 1.
   */
  public static Bpq original() {
    return new Bpq(
        PAPER,
        "pairs=N",
        f -> new PairHistory(PairHistory.Form.PAPER, f.dimension(), f.dimension()));
  }

  /**
   * Returns the paper's form, named {@code bpq-restart}: BFGS restarted whenever N pairs are held,
   * or as many as fit in 64 MiB.
   */
  public static Bpq restarting() {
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
      return new SelfScaledBfgs(n, objective.kernel());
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
  public Result minimize(
      Objective objective, double[] start, StoppingRule rule, Observer observer) {
    Run run = Run.start(this, objective, start, rule, observer);
    InverseHessian inverse = history.apply(objective);
    Curvature curvature = new Curvature(run, objective);
    double[] direction = new double[start.length];
    double[] step = new double[start.length];
    double[] change = new double[start.length];
    boolean scaled = !name.equals(PAPER);
    double cap = scaled ? Vectors.firstStep(start) : 1;
    while (run.isActive()) {
      double slope = inverse.descend(run.gradient(), direction);
      double norm = Vectors.norm(direction);
      double bend = curvature.positiveAlong(direction);
      boolean capped = !(bend > 0 && -slope / bend < cap / norm);
      double length = capped ? cap / norm : -slope / bend;
      double before = run.value();
      boolean accepted = Backtracking.step(run, direction, slope, length);
      inverse.learn(run, accepted, step, change);
      if (!accepted) {
        run.rebind();
      } else if (scaled && capped && run.value() - before <= length * slope / 2) {
        cap *= 2;
      }
    }
    return run.result();
  }
}
