package org.plumbline.core.optimize;

import org.plumbline.core.internal.Vectors;

/**
 * Searches along a direction d, whose slope s = ∇F·d is negative. Each takes a step and returns its
 * length λ, or returns 0 if no trial lowered F.
 */
final class LineSearch {
  private static final double SUFFICIENT_DECREASE = 1e-4;
  private static final int MAX_TRIALS = 30;
  private static final int MAX_HALVINGS = 100;

  /** A step length, the rise of F there, and the slope there. */
  private record Probe(double length, double rise, double slope) {}

  private LineSearch() {}

  /**
   * Shortens λ until F falls: by halves, or to the minimum of a fitted parabola, max(0.1 λ, -s λ² /
   * (2 (F(λ) - F - λ s))). The first trial also passes when rounding hides its decrease.
   */
  static double backtrack(Run run, double[] direction, double slope, double first, boolean fitted) {
    double length = first;
    for (int trial = 0; trial < (fitted ? MAX_TRIALS : MAX_HALVINGS); trial++) {
      double rise = run.attempt(direction, length) - run.value();
      if (rise < 0 || (trial == 0 && Math.max(-length * slope, rise) <= run.rounding())) {
        run.accept();
        return length;
      }
      if (run.isSearchOver()) {
        break;
      }
      length *= fitted ? Math.max(0.1, -slope * length / (2 * (rise - length * slope))) : 0.5;
    }
    return 0;
  }

  /**
   * Finds λ with F(λ) - F ≤ 1e-4 λ s and |s(λ)| ≤ c |s|, the strong Wolfe conditions. It brackets
   * and then zooms (Nocedal and Wright, "Numerical Optimization", algorithms 3.5 and 3.6).
   */
  static double wolfe(Run run, double[] direction, double slope, double first, double c) {
    Probe best = new Probe(0, 0, slope);
    Probe other = best;
    boolean bracketed = false;
    double length = first;
    for (int trial = 0; trial < MAX_TRIALS; trial++) {
      run.attempt(direction, length);
      Probe found = new Probe(length, run.rise(), Vectors.dot(run.trialGradient(), direction));
      if (!(found.rise <= SUFFICIENT_DECREASE * length * slope && found.rise < best.rise)) {
        if (run.isSearchOver()) {
          break;
        }
        other = found;
        bracketed = true;
      } else if (Math.abs(found.slope) <= -c * slope) {
        run.accept();
        return length;
      } else {
        boolean overshot = found.slope * (length - best.length) >= 0;
        other = overshot || !bracketed ? best : other;
        bracketed |= overshot;
        best = found;
      }
      length = nextLength(best, other, bracketed);
    }
    // At a kink or a domain's edge no slope is flat enough, but a decrease is still progress.
    if (best.length > 0 && Double.isFinite(run.attempt(direction, best.length))) {
      run.accept();
      return best.length;
    }
    return 0;
  }

  /** The minimum of the cubic through both probes (eq. 3.59), kept between or beyond them. */
  private static double nextLength(Probe best, Probe other, boolean between) {
    double width = other.length - best.length;
    double d1 = best.slope + other.slope - 3 * (other.rise - best.rise) / width;
    double d2 = Math.copySign(Math.sqrt(d1 * d1 - best.slope * other.slope), width);
    double back = width * (other.slope + d2 - d1) / (other.slope - best.slope + 2 * d2);
    double share = (other.length - back - best.length) / width;
    if (!between) {
      return best.length - width * (share < 0 ? Math.max(0.1, Math.min(8, -share)) : 4);
    }
    if (Double.isNaN(share)) {
      share = Double.isFinite(other.rise) ? 0.5 : 0.1;
    }
    return best.length + width * Math.max(0.02, Math.min(0.9, share));
  }
}
