package org.plumbline.core.optimize;

/** Shortens a step until it lowers F. */
final class Backtracking {
  private static final int MAX_TRIALS = 30;
  private static final int MAX_HALVINGS = 100;

  private Backtracking() {}

  /**
   * Tries λ, then the minimum of a fitted parabola, λ ← max(0.1 λ, -s λ² / (2 (F(λ) - F - λ s))),
   * and accepts the first trial that is lower. The first trial also passes when rounding hides its
   * decrease.
   *
   * @param slope s = ∇F·d, which is negative
   * @return whether a step was accepted
   */
  static boolean step(Run run, double[] direction, double slope, double firstLength) {
    double length = firstLength;
    for (int trial = 0; trial < MAX_TRIALS && run.isActive(); trial++) {
      double rise = run.attempt(direction, length) - run.value();
      if (rise < 0 || (trial == 0 && run.isWithinRounding(-length * slope))) {
        run.accept();
        return true;
      }
      if (run.isTrialNegligible()) {
        break;
      }
      length *= Math.max(0.1, -slope * length / (2 * (rise - length * slope)));
    }
    return false;
  }

  /** Halves the step until it lowers F, and returns the share taken. If none does, the run ends. */
  static double halve(Run run, double[] direction) {
    double slope = Vectors.dot(run.gradient(), direction);
    double length = 1;
    for (int trial = 0; trial < MAX_HALVINGS && run.isActive(); trial++) {
      double found = run.attempt(direction, length);
      if (found < run.value() || (trial == 0 && run.isWithinRounding(-slope))) {
        run.accept();
        return length;
      }
      if (run.isTrialNegligible()) {
        break;
      }
      length /= 2;
    }
    run.giveUp();
    return length;
  }
}
