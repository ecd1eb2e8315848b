package org.plumbline.verification.derivative;

import java.util.function.IntToDoubleFunction;

/**
 * Every extrapolation that the levels allow on one side, and the choice among them.
 *
 * <p>The tableau is that of Ridders ("Accurate computation of F'(x) and F'(x)F''(x)", 1982). An
 * estimate's bound comes from its own residual and from those at shorter steps, where truncation
 * has died away and noise remains. A derivative is a limit, so shorter steps have the last word: as
 * in Lepski's rule, the choice is the tightest estimate that agrees with all at shorter steps.
 */
final class Tableau {
  /** How many of the next shorter levels enter the mean square of the noise. */
  private static final int NOISE_LEVELS = 6;

  /** An estimate needs this many shorter levels to vouch for it. */
  private static final int WITNESSES = 2;

  /** Whether shorter steps overruled an estimate. */
  boolean contested;

  private final Differences values;
  private final Side side;
  private final double[][] residuals;

  /** Uses the levels before {@code end}. */
  Tableau(Differences values, Side side, int end) {
    this.values = values;
    this.side = side;
    residuals = new double[end][Stencil.WIDEST + 1];
    for (int level = 0; level < end; level++) {
      for (int width = 2; width <= Stencil.WIDEST; width++) {
        residuals[level][width] = values.residual(side, level, width);
      }
    }
  }

  /** Chooses among the estimates that reach a level, given the least noise at each level. */
  Slope choose(IntToDoubleFunction leastNoise, int firstInner) {
    Slope best = Slope.UNKNOWN;
    double low = Double.NEGATIVE_INFINITY;
    double high = Double.POSITIVE_INFINITY;
    for (int inner = residuals.length - 1; inner >= firstInner; inner--) {
      Slope tightest = Slope.UNKNOWN;
      for (int width = 2;
          width <= Stencil.WIDEST && !Double.isNaN(residuals[inner][width]);
          width++) {
        tightest = tightest.tighter(estimate(inner, width, leastNoise.applyAsDouble(inner)));
      }
      double from = tightest.left() - tightest.bound();
      double to = tightest.left() + tightest.bound();
      contested |= to < low || from > high;
      if (to >= low && from <= high) {
        best = best.tighter(tightest);
        low = Math.max(low, from);
        high = Math.min(high, to);
      }
    }
    return best;
  }

  /**
   * An estimate's own residual can vanish by luck, so its witnesses count in full too, enlarged
   * where the values, and with them their rounding, grow with the step.
   */
  private Slope estimate(int inner, int width, double leastNoise) {
    double error = Math.max(leastNoise, residuals[inner][width]);
    double largest = 0;
    double nearNorm = 0;
    int count = 0;
    for (int finer = inner + 1; finer < residuals.length; finer++) {
      // The widest residual there that uses no step longer than the estimate's.
      double residual = residuals[finer][Math.min(Stencil.WIDEST, width + finer - inner)];
      if (Double.isNaN(residual)) {
        continue;
      }
      if (finer <= inner + WITNESSES) {
        double growth = values.magnitude(inner, side) / values.magnitude(finer, side);
        double steps = values.line.steps[inner] / values.line.steps[finer];
        error = Math.max(error, residual * (growth > 1 ? Math.min(growth, steps) : 1));
      }
      largest = Math.max(largest, residual);
      if (count < NOISE_LEVELS) {
        nearNorm = Math.hypot(nearNorm, residual);
        count++;
      }
    }
    // The largest of many draws is about three deviations.
    double noise = Math.max(largest / 3, nearNorm / Math.sqrt(count));
    return count < WITNESSES
        ? Slope.UNKNOWN
        : values.extrapolate(side, inner, width, Math.max(error, noise), noise);
  }
}
