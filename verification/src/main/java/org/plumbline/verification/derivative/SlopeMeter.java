package org.plumbline.verification.derivative;

import java.util.Arrays;
import java.util.Optional;
import org.apache.commons.rng.UniformRandomProvider;
import org.plumbline.verification.derivative.SlopeSearch.Noise;

/**
 * Sets a measured slope beside a claim, in as few calls as it can.
 *
 * <p>One line through all coordinates shows the noise in the values. Once that is known, three to
 * five levels suffice, since the claim vouches for the estimate: an extrapolation that has not
 * converged will not land on it to within the noise. All else goes to a {@link SlopeSearch}.
 */
final class SlopeMeter {
  private static final int FEWEST_LEVELS = 3;
  private static final int MOST_LEVELS = 18;

  /** A residual under this share of the slope shows that the extrapolation converges. */
  private static final double CONVERGED = 2e-9;

  /** A residual within this many deviations is noise. */
  private static final double NOISY = 2;

  /** A claim this many bounds away at two levels in a row needs no shorter steps to deny it. */
  private static final double FAR = 4;

  /** Second looks end once those that found a fault have taken this many calls. */
  private static final int CONFIRMING_CALLS = 200;

  final Noise[] noise;
  private final BasePoint base;
  private final ClaimRounding rounding;
  private boolean noiseConfirmed;
  private long confirmingCalls;

  SlopeMeter(BasePoint base, ClaimRounding rounding) {
    this.base = base;
    this.rounding = rounding;
    noise = new Noise[base.rows];
    Arrays.fill(noise, new Noise(0, true));
  }

  /** Measures the noise, and returns whether the line that this takes fits the claims. */
  boolean measureNoise(int stream) {
    UniformRandomProvider random = base.options.random(stream);
    Direction direction =
        base.randomDirection(base::ownScale, random).coarsened(base.point, random);
    Line line = new Line(base, direction);
    boolean plain = true;
    for (int row = 0; row < base.rows; row++) {
      SlopeSearch search = new SlopeSearch(line, row, noise[row]);
      Slope slope = search.quick();
      Noise found = search.noise(slope);
      noise[row] = found.deviation() < noise[row].deviation() ? noise[row] : found;
      if (base.byAxes()) {
        Agreement agreement = claimAlong(direction, row).with(slope);
        plain &= !agreement.isWrong() && !agreement.isIrregular();
      }
    }
    return plain;
  }

  /** Returns whether a value has no more noise than a long sum of doubles. */
  boolean isPrecise(int row) {
    return noise[row].deviation() <= SlopeSearch.QUIET * Math.ulp(base.values[row]);
  }

  /** One coordinate stirs little of a long sum's rounding, but all of any coarser noise. */
  double leastDeviation(int row) {
    double deviation = noise[row].deviation();
    return isPrecise(row) ? Math.min(deviation, Math.ulp(base.values[row])) : deviation;
  }

  /** Returns a claim with no slope yet. */
  Agreement claim(int index) {
    double allowed = base.options.allowance(base.sizes[index]);
    return new Agreement(base.claims[index], Slope.UNKNOWN, rounding.of(index), allowed, false);
  }

  /** Returns a row's claim along a direction, with no slope yet. */
  Agreement claimAlong(Direction direction, int row) {
    int first = row * base.columns;
    double rounded = direction.spread(k -> rounding.of(first + k));
    double allowed = direction.spread(k -> base.options.allowance(base.sizes[first + k]));
    return new Agreement(direction.dot(base.claims, first), Slope.UNKNOWN, rounded, allowed, false);
  }

  /**
   * Measures the slope for a claim.
   *
   * @param size the size of slope against which convergence is judged
   * @param confirm whether to take a second look before the claim is called wrong
   */
  Agreement measure(Line line, int row, Agreement claim, double size, int first, boolean confirm) {
    Optional<Agreement> brief = briefly(line, row, claim, size, first, noise[row].deviation());
    if (brief.isPresent()
        && (!brief.get().isWrong() || !confirm || confirmingCalls > CONFIRMING_CALLS)) {
      return brief.get();
    }
    long before = base.function.calls;
    SlopeSearch search = new SlopeSearch(line, row, noise[row]);
    Agreement found = claim.with(search.quick());
    found = confirm ? search.confirm(found) : found;
    if (base.point.length == 1) {
      // This is the only line, and the point nearby takes over what it shows.
      noise[row] = new Noise(search.noise(found.slope()).deviation(), true);
    } else if (confirm && found.isWrong() && !noiseConfirmed) {
      // One line can miss the stairs that rounding cuts, so no alarm rests on one alone.
      noiseConfirmed = true;
      double known = noise[row].deviation();
      measureNoise(8);
      if (noise[row].deviation() > Agreement.MARGIN * known) {
        return measure(line, row, claim, size, first, true);
      }
    }
    if (confirm && found.isWrong() && !found.isIrregular()) {
      confirmingCalls += base.function.calls - before;
    }
    return found;
  }

  Agreement glance(int index) {
    Line line = base.line(index % base.columns);
    Agreement claim = claim(index);
    return measure(line, index / base.columns, claim, claim.size(), line.start, false);
  }

  /** Returns a slope that plainly confirms or denies the claim, if a few levels give one. */
  static Optional<Agreement> briefly(
      Line line, int row, Agreement claim, double size, int first, double deviation) {
    double slack = claim.rounding() + claim.allowance();
    Differences values = new Differences(line, row);
    boolean deniedBefore = false;
    for (int level = first; level < line.steps.length && level <= first + MOST_LEVELS; level++) {
      values.sample(level);
      double noise = Math.max(deviation, values.rounding(level, Side.BOTH));
      Optional<Agreement> denial = Optional.empty();
      boolean settled = false;
      for (int width = Stencil.WIDEST; width >= FEWEST_LEVELS; width--) {
        double residual = values.residual(Side.BOTH, level, width);
        double truncation = residual / line.steps[level];
        if (residual <= NOISY * noise || truncation <= CONVERGED * size) {
          Slope slope = values.extrapolate(Side.BOTH, level, width, noise, noise);
          double bound = slope.bound() + truncation;
          Agreement found = claim.with(slope.spanning(slope.left(), slope.right(), bound));
          if (found.gap() <= slope.bound() + slack) {
            return Optional.of(found);
          }
          settled |= residual <= NOISY * noise;
          denial =
              denial.isEmpty() && found.gap() > FAR * bound + slack ? Optional.of(found) : denial;
        }
      }
      // Once the residual is noise, shorter steps only widen the bound until it covers the claim.
      if (denial.isPresent() ? deniedBefore : settled) {
        return denial;
      }
      deniedBefore = denial.isPresent();
    }
    return Optional.empty();
  }
}
