package org.plumbline.core.optimize;

/**
 * Finds a step λ with F(λ) - F ≤ 1e-4 λ s and |s(λ)| ≤ c |s|, where s is the slope along the
 * direction: the strong Wolfe conditions. It brackets and then zooms by cubic interpolation
 * (Nocedal and Wright, "Numerical Optimization", algorithms 3.5 and 3.6, eq. 3.59).
 */
final class WolfeSearch {
  private static final double SUFFICIENT_DECREASE = 1e-4;
  private static final int MAX_TRIALS = 30;

  /** A step length, the rise of F there, and the slope there. */
  private static final class Probe {
    double length;
    double rise;
    double slope;

    void set(double newLength, double newRise, double newSlope) {
      length = newLength;
      rise = newRise;
      slope = newSlope;
    }
  }

  private final double flatness;
  private final Probe best = new Probe();
  private final Probe other = new Probe();

  /** Makes a search whose constant c is {@code flatness}. */
  WolfeSearch(double flatness) {
    this.flatness = flatness;
  }

  /** Takes a step and returns its length, or returns 0 if no trial lowered F. */
  double step(Run run, double[] direction, double slope, double firstLength) {
    best.set(0, 0, slope);
    boolean bracketed = false;
    double length = firstLength;
    for (int trial = 0; trial < MAX_TRIALS && run.isActive(); trial++) {
      run.attempt(direction, length);
      double rise = run.rise();
      double newSlope = Vectors.dot(run.trialGradient(), direction);
      if (!(rise <= SUFFICIENT_DECREASE * length * slope && rise < best.rise)) {
        if (run.isTrialNegligible()) {
          break;
        }
        other.set(length, rise, newSlope);
        bracketed = true;
      } else if (Math.abs(newSlope) <= -flatness * slope) {
        run.accept();
        return length;
      } else {
        boolean overshot = newSlope * (length - best.length) >= 0;
        if (overshot || !bracketed) {
          other.set(best.length, best.rise, best.slope);
        }
        bracketed |= overshot;
        best.set(length, rise, newSlope);
      }
      length = bracketed ? interpolate() : extrapolate();
    }
    // At a kink or a domain's edge no slope is flat enough, but a decrease is still progress.
    if (best.length > 0 && Double.isFinite(run.attempt(direction, best.length))) {
      run.accept();
      return best.length;
    }
    return 0;
  }

  private double interpolate() {
    double width = other.length - best.length;
    double share = (cubicMinimum() - best.length) / width;
    if (Double.isNaN(share)) {
      share = Double.isFinite(other.rise) ? 0.5 : 0.1;
    }
    return best.length + width * Math.max(0.02, Math.min(0.9, share));
  }

  private double extrapolate() {
    double gain = best.length - other.length;
    double share = (cubicMinimum() - best.length) / gain;
    return best.length + gain * (share > 0 ? Math.max(0.1, Math.min(8, share)) : 4);
  }

  /** Returns the minimum of the cubic through both probes, or NaN if it has none. */
  private double cubicMinimum() {
    double width = other.length - best.length;
    double d1 = best.slope + other.slope - 3 * (other.rise - best.rise) / width;
    double d2 = Math.copySign(Math.sqrt(d1 * d1 - best.slope * other.slope), width);
    return other.length - width * (other.slope + d2 - d1) / (other.slope - best.slope + 2 * d2);
  }
}
