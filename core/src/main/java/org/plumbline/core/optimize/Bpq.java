package org.plumbline.core.optimize;

import java.util.function.Function;
import org.plumbline.core.internal.Require;
import org.plumbline.core.internal.Vectors;
import org.plumbline.core.objective.Objective;
import org.plumbline.core.optimize.PairHistory.Renewal;

/**
 * BPQ: a BFGS direction d, and the step length λ = -∇F·d / dᵀ(∇²F)d of Saito and Nakano,
 * "Second-order Learning Algorithm with Squared Penalty Term", eq. 4.
 *
 * <p>That paper gives the step length and cites the rest, so the other steps are a reconstruction.
 * Where the curvature is not positive, its Gauss-Newton form stands in. λ |d| has a cap, which
 * starts at 0.3 |x| and doubles whenever a capped step brings half the decrease of its slope. A
 * step that does not lower F is shortened. The factories differ in how they keep the BFGS history.
 */
public final class Bpq extends SteppingMethod {
  private static final int ALWAYS_MATRIX = 256;
  private static final int LARGEST_MATRIX = 1500;

  private Bpq(String name, String settings, Function<Objective, InverseHessian> history) {
    super(name, settings, run -> descend(run, history.apply(run.objective)));
  }

  /**
   * Returns the form that is fastest on most problems, named {@code bpq}. It keeps a self-scaled
   * BFGS matrix. Where that matrix would cost more than the passes over the patterns, or more than
   * 9 MB, it keeps a window of 20 to 100 pairs instead.
   */
  public static Bpq standard() {
    return new Bpq("bpq", "", Bpq::affordableHistory);
  }

  /** Returns {@code bpq-restart} in the paper's units: H starts as I, and the cap stays at 1. */
  public static Bpq original() {
    return withPairs("bpq-paper", Renewal.PAPER, 0);
  }

  /** Returns the form that keeps the latest pairs, on a scaled identity as L-BFGS does. */
  public static Bpq sliding(int pairs) {
    return withPairs("bpq-window-" + pairs, Renewal.SLIDE, Require.atLeast("pairs", pairs, 1));
  }

  /** Returns a form that holds so many pairs, or N for 0. */
  static Bpq withPairs(String name, Renewal renewal, int pairs) {
    return new Bpq(
        name,
        "pairs=" + (pairs > 0 ? pairs : "N"),
        f -> new PairHistory(renewal, pairs > 0 ? pairs : f.dimension(), f.dimension()));
  }

  /** The matrix costs about as much as N patterns do, and a pair as much as three. */
  private static InverseHessian affordableHistory(Objective objective) {
    int n = objective.dimension();
    int patterns = objective.patternCount();
    return n <= ALWAYS_MATRIX || (n <= LARGEST_MATRIX && n / 2 <= patterns)
        ? new SelfScaledBfgs(objective)
        : new PairHistory(Renewal.SLIDE, Math.max(20, Math.min(100, patterns / 8)), n);
  }

  private static void descend(Run run, InverseHessian inverse) {
    Curvature curvature = new Curvature(run);
    boolean scaled = !(inverse instanceof PairHistory pairs && pairs.renewal == Renewal.PAPER);
    double cap = scaled ? Vectors.firstStep(run.point()) : 1;
    while (run.isActive()) {
      double slope = inverse.aim(run);
      double longest = cap / Vectors.norm(inverse.direction);
      double bend = curvature.positiveAlong(inverse.direction);
      boolean capped = !(bend > 0 && -slope / bend < longest);
      double length = capped ? longest : -slope / bend;
      double before = run.value();
      boolean accepted = LineSearch.backtrack(run, inverse.direction, slope, length, true) > 0;
      inverse.learn(run, accepted);
      if (accepted && scaled && capped && run.value() - before <= length * slope / 2) {
        cap *= 2;
      }
    }
  }
}
