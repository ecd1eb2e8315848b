package org.plumbline.verification.derivative;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Measures a slope from three to five levels of steps, where the function's noise is already known.
 *
 * <p>{@link SlopeSearch} needs shorter steps to vouch for an estimate. Here the claim does so: an
 * extrapolation that has not converged will not land on it to within the noise. The reported bound
 * still includes the extrapolation's residual.
 */
final class ShortSearch {
  private static final int FEWEST_LEVELS = 3;
  private static final int MOST_LEVELS = 18;

  /** A residual under this share of the slope shows that the extrapolation converges. */
  private static final double CONVERGED = 2e-9;

  /** A residual within this many deviations is noise. */
  private static final double NOISY = 2;

  /** A claim this many bounds away at two levels in a row needs no shorter steps to deny it. */
  private static final double FAR = 4;

  private ShortSearch() {}

  /**
   * Returns a slope that plainly confirms or plainly denies the claim, if there is one.
   *
   * @param deviation the noise in the values
   * @param size the size of slope against which convergence is judged
   */
  static Optional<Slope> run(
      LineSamples line, int row, int start, double deviation, Agreement bare, double size) {
    double slack = bare.rounding() + bare.allowance();
    List<StepLevel> levels = new ArrayList<>();
    boolean deniedBefore = false;
    for (int index = start; index <= Math.min(line.last(), start + MOST_LEVELS); index++) {
      levels.add(line.level(index, row));
      Optional<Slope> denial = Optional.empty();
      boolean settled = false;
      for (int width = Math.min(levels.size(), Stencil.WIDEST); width >= FEWEST_LEVELS; width--) {
        double residual = Tableau.residual(levels, Side.BOTH, levels.size() - 1, width);
        double noise = Math.max(deviation, line.level(index, row).rounding(Side.BOTH));
        Estimate estimate = Tableau.extrapolate(levels, Side.BOTH, levels.size() - 1, width, noise);
        double truncation = residual / line.step(index);
        if (!estimate.exists() || !(residual <= NOISY * noise || truncation <= CONVERGED * size)) {
          continue;
        }
        double gap = Math.abs(bare.claim() - estimate.slope());
        Slope slope = Slope.of(estimate, estimate.bound() + truncation);
        if (gap <= estimate.bound() + slack) {
          return Optional.of(slope);
        }
        settled |= residual <= NOISY * noise;
        if (denial.isEmpty() && gap > FAR * slope.bound() + slack) {
          denial = Optional.of(slope);
        }
      }
      if (denial.isPresent() && deniedBefore) {
        return denial;
      }
      if (settled && denial.isEmpty()) {
        // Shorter steps would only widen the bound until it covers the claim.
        break;
      }
      deniedBefore = denial.isPresent();
    }
    return Optional.empty();
  }
}
