package org.plumbline.verification.derivative;

import java.util.List;

/**
 * Every extrapolation that the levels allow on one side, and the choice among them.
 *
 * <p>The tableau is that of Ridders ("Accurate computation of F'(x) and F'(x)F''(x)", 1982). An
 * estimate's bound comes from its own residual and from those at shorter steps, where truncation
 * has died away and noise remains. A derivative is a limit, so shorter steps have the last word: as
 * in Lepski's rule, the choice is the tightest estimate that agrees with all at shorter steps.
 */
final class Tableau {
  /** Bounds allow each value to be this many measured deviations off, all in the worst sense. */
  private static final double SAFETY = 6;

  /** How many of the next shorter levels enter the mean square of the noise. */
  private static final int NOISE_LEVELS = 6;

  /** An estimate needs this many shorter levels to vouch for it. */
  private static final int WITNESSES = 2;

  private final List<StepLevel> levels;
  private final Side side;
  private final double[][] residuals;

  /**
   * The chosen estimate.
   *
   * @param rival the tightest estimate at longer steps that shorter ones contradict, or none
   */
  record Choice(Estimate best, Estimate rival) {}

  /** Takes levels in order of shrinking step. */
  Tableau(List<StepLevel> levels, Side side) {
    this.levels = levels;
    this.side = side;
    residuals = new double[levels.size()][Stencil.WIDEST + 1];
    for (int at = 0; at < levels.size(); at++) {
      for (int width = 2; width <= Stencil.WIDEST; width++) {
        residuals[at][width] = residual(levels, side, at, width);
      }
    }
  }

  /**
   * Returns how far the values on {@code width} levels, of which the one at position {@code at} is
   * the innermost, are from a smooth curve; NaN if a level is missing or outside the domain.
   */
  static double residual(List<StepLevel> levels, Side side, int at, int width) {
    StepLevel inner = levels.get(at);
    if (at < width - 1 || levels.get(at - width + 1).index() != inner.index() - width + 1) {
      return Double.NaN;
    }
    double rise = 0;
    double bend = 0;
    for (int k = 0; k < width; k++) {
      StepLevel level = levels.get(at - k);
      double ratio = inner.step() / level.step();
      rise += side.stencil().residualWeight(width, k) * level.rise(side) * ratio;
      if (side == Side.BOTH) {
        bend += Stencil.EVEN.residualWeight(width, k) * level.change(side) * ratio * ratio;
      }
    }
    return Math.max(Math.abs(rise), Math.abs(bend));
  }

  /**
   * Chooses an estimate.
   *
   * @param firstInner the innermost level of the estimate must have at least this index
   */
  Choice choose(NoiseFloor floor, int firstInner) {
    Estimate best = Estimate.none(side);
    Estimate rival = best;
    double low = Double.NEGATIVE_INFINITY;
    double high = Double.POSITIVE_INFINITY;
    for (int at = levels.size() - 1; at > 0 && levels.get(at).index() >= firstInner; at--) {
      Estimate tightest = Estimate.none(side);
      double leastNoise = floor.at(levels.get(at).step());
      for (int width = 2; width <= Stencil.WIDEST; width++) {
        tightest = tighter(tightest, estimate(at, width, leastNoise));
      }
      if (!tightest.exists()) {
        continue;
      }
      if (tightest.slope() + tightest.bound() < low || tightest.slope() - tightest.bound() > high) {
        rival = tighter(rival, tightest);
      } else {
        best = tighter(best, tightest);
        low = Math.max(low, tightest.slope() - tightest.bound());
        high = Math.min(high, tightest.slope() + tightest.bound());
      }
    }
    return new Choice(best, rival);
  }

  private static Estimate tighter(Estimate held, Estimate other) {
    return other.exists() && other.bound() <= held.bound() ? other : held;
  }

  private Estimate estimate(int at, int width, double leastNoise) {
    double witnessed = witnessedNoise(at, width);
    double noise = Math.max(Math.max(leastNoise, witnessed), truncation(at, width));
    return Double.isFinite(noise)
        ? extrapolate(levels, side, at, width, noise).withNoise(witnessed)
        : Estimate.none(side);
  }

  /** Returns the limit of the quotients on {@code width} levels, whose values have this noise. */
  static Estimate extrapolate(List<StepLevel> levels, Side side, int at, int width, double noise) {
    double slope = 0;
    double bound = 0;
    boolean flat = true;
    for (int k = 0; k < width; k++) {
      StepLevel level = levels.get(at - k);
      double weight = side.stencil().limitWeight(width, k);
      slope += weight * (level.rise(side) / level.step());
      bound += Math.abs(weight) * (Math.max(noise, level.rounding(side)) / level.step());
      flat &= level.isFlat(side);
    }
    bound *= side == Side.BOTH ? SAFETY : 2 * SAFETY;
    return Double.isFinite(slope + bound)
        ? new Estimate(side, levels.get(at).index(), width, slope, bound, noise, flat)
        : Estimate.none(side);
  }

  /**
   * Returns the estimate's own residual. One can vanish by luck, so its witnesses count in full
   * too, enlarged where the values, and with them their rounding, grow with the step.
   */
  private double truncation(int at, int width) {
    double residual = residuals[at][width];
    for (int finer = at + 1; finer <= at + WITNESSES && finer < levels.size(); finer++) {
      double growth =
          Math.min(
              levels.get(at).magnitude(side) / levels.get(finer).magnitude(side),
              levels.get(at).step() / levels.get(finer).step());
      double witness = within(at, width, finer) * (growth > 1 ? growth : 1);
      residual = witness > residual ? witness : residual;
    }
    return residual;
  }

  /** Pools the residuals at shorter steps; NaN if there are too few. */
  private double witnessedNoise(int at, int width) {
    if (Double.isNaN(residuals[at][width])) {
      return Double.NaN;
    }
    double largest = 0;
    double nearNorm = 0;
    int count = 0;
    for (int finer = at + 1; finer < levels.size(); finer++) {
      double residual = within(at, width, finer);
      if (!Double.isNaN(residual)) {
        largest = Math.max(largest, residual);
        if (count < NOISE_LEVELS) {
          nearNorm = Math.hypot(nearNorm, residual);
          count++;
        }
      }
    }
    // The largest of many draws is about three deviations.
    return count < WITNESSES ? Double.NaN : Math.max(largest / 3, nearNorm / Math.sqrt(count));
  }

  /** Returns the widest residual at a shorter step that uses no step longer than the estimate's. */
  private double within(int at, int width, int finer) {
    return residuals[finer][Math.min(Stencil.WIDEST, width + finer - at)];
  }
}
