package org.plumbline.verification.derivative;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Measures the slope of one of the function's values along a line, on as few levels as it can. */
final class SlopeSearch {
  /** Residuals within this many roundings of the values are taken for noise without question. */
  static final double QUIET = 8192;

  /** A descent ends after this many levels whose residuals are quiet. */
  private static final int QUIET_LEVELS = 7;

  /** It ends sooner if the residuals are no more than the rounding of the result itself. */
  private static final int EXACT_LEVELS = 3;

  /**
   * Claims must agree on this many levels in a row, so that an oscillation cannot do so by luck.
   */
  private static final int STEADY_LEVELS = 3;

  /** At this relative bound, neither longer steps nor one-sided slopes have anything to add. */
  private static final double FINE = 2e-12;

  /** The coarsest rounding that is plausible unseen: six printed digits of a value of 1 or more. */
  private static final double COARSEST_ROUNDING = 1e-5;

  /** A feature this many levels below the coordinate's size is under a millionth of it. */
  private static final int NARROW_LEVELS = 13;

  private static final double SIX_DIGITS = 1e-6;

  private final LineSamples line;
  private final int row;
  private final List<StepLevel> levels = new ArrayList<>();
  private NoiseFloor leastNoise;

  private boolean stairsUnknown;

  SlopeSearch(LineSamples line, int row) {
    this.line = line;
    this.row = row;
    leastNoise = NoiseFloor.of(line.noise(row).deviation());
  }

  /** Returns the slope from the levels down to where the values become smooth. */
  Slope quick() {
    descend(line.start());
    Slope slope = read(0);
    if (line.start() > 0 && !isFine(slope) && usesLongestSteps(slope)) {
      descend(0);
      slope = read(0);
    }
    boolean onStair = slope.source().flat() && !isFlat();
    // Rounding that shows at one step is still there at steps too short to stir it.
    double quiet = QUIET * Math.ulp(levels.get(0).centre()) / 2;
    double shown = slope.source().noise();
    leastNoise = NoiseFloor.of(Math.max(leastNoise.everywhere(), Math.min(shown, quiet)));
    boolean noisy = Math.max(leastNoise.everywhere(), shown) > QUIET * rounding(slope.source());
    return slope.rival().exists() || onStair || noisy ? withStairs(false) : slope;
  }

  /** Returns the slope from every level. No claim is called wrong on less. */
  Slope thorough() {
    for (int index = line.start(); index <= line.last(); index++) {
      add(index);
    }
    if (line.start() > 0 && usesLongestSteps(read(0))) {
      descend(0);
    }
    return withStairs(true);
  }

  /** Returns the slope from estimates whose innermost level has at least the given index. */
  private Slope read(int firstInner) {
    Tableau.Choice central = new Tableau(levels, Side.BOTH).choose(leastNoise, firstInner);
    if (isFine(Slope.of(central))) {
      return Slope.of(central);
    }
    return Slope.of(
        central,
        new Tableau(levels, Side.LEFT).choose(leastNoise, firstInner),
        new Tableau(levels, Side.RIGHT).choose(leastNoise, firstInner));
  }

  /**
   * Returns the slope from steps no longer than the claim's own finest feature, since longer ones
   * pass over it. That is from the level beyond which the claims around the point, extrapolated
   * like the values, lead back to the claim at it. A claim that differs from neighbours which agree
   * among themselves describes no feature, and the slope stands.
   */
  Slope withinFeature(Slope slope, double claim, double within) {
    Estimate estimate = slope.source();
    int steady = 0;
    int settled = 0;
    double previous = Double.NaN;
    for (int inner = estimate.inner(); inner <= line.last(); inner++) {
      double limit = limitOfClaims(estimate, inner);
      steady = Math.abs(limit - claim) <= within ? steady + 1 : 0;
      // A claim that is not a number nearby is no excuse either.
      settled = Math.abs(limit - previous) > within ? 0 : settled + 1;
      previous = limit;
    }
    if (steady >= STEADY_LEVELS) {
      Slope closer = read(line.last() - steady + 1);
      // A feature that values in full precision cannot carry is the claim's own rounding.
      boolean clean = estimate.noise() <= QUIET * rounding(estimate);
      boolean narrow = line.last() - steady >= line.start() + NARROW_LEVELS;
      return clean && narrow && closer.bound() > Math.abs(claim - slope.middle()) ? slope : closer;
    }
    return settled >= STEADY_LEVELS ? slope : Slope.UNKNOWN;
  }

  /**
   * Returns the slope from long steps alone, if they agree to six digits and the claims at those
   * steps lead to it too. A formula that cancels beside a special case is far noisier at short
   * steps.
   */
  Optional<Slope> fromLongSteps() {
    Estimate best = Estimate.none(Side.BOTH);
    for (int count = Stencil.WIDEST;
        count <= Math.min(levels.size(), 2 * Stencil.WIDEST);
        count++) {
      Estimate next =
          new Tableau(levels.subList(0, count), Side.BOTH).choose(NoiseFloor.of(0), 0).best();
      best = next.bound() < best.bound() ? next : best;
    }
    double shortest = 0;
    for (int at = 2 * Stencil.WIDEST; at < levels.size(); at++) {
      double residual = Tableau.residual(levels, Side.BOTH, at, 2);
      shortest = residual > shortest ? residual : shortest;
    }
    double within = SIX_DIGITS * Math.abs(best.slope());
    return shortest > QUIET * best.noise()
            && best.bound() < within
            && Math.abs(limitOfClaims(best, best.inner()) - best.slope()) < within
        ? Optional.of(Slope.of(best, within))
        : Optional.empty();
  }

  /** Extrapolates the claims around the point like the values of an estimate, from a level out. */
  private double limitOfClaims(Estimate estimate, int inner) {
    double limit = 0;
    for (int k = 0; k < estimate.width(); k++) {
      double weight = estimate.side().stencil().limitWeight(estimate.width(), k);
      limit += weight * line.claim(inner - k, estimate.side(), row);
    }
    return limit;
  }

  /** Returns the noise that this line shows in the value, given what {@link #quick} found. */
  ValueNoise noise(Slope slope) {
    Estimate source = slope.source();
    double noise = source.noise();
    for (NoiseFloor.Stair stair : leastNoise.stairs()) {
      noise = stair.height() <= coarsestRounding() ? Math.max(noise, stair.height() / 2) : noise;
    }
    boolean hidden = noise > 2 * rounding(source);
    return new ValueNoise(hidden ? noise : 0, isFlat());
  }

  /** Returns whether rounding may be why the values stand still although a slope is claimed. */
  boolean mayHide(Slope slope, double claim) {
    if (isFlat()) {
      return line.noise(row).frozen() && Math.abs(claim) * line.step(0) <= coarsestRounding();
    }
    boolean rounded = !leastNoise.stairs().isEmpty() || line.noise(row).deviation() > 0;
    boolean underflow = Math.abs(claim) * line.step(0) <= COARSEST_ROUNDING * magnitude();
    return slope.source().flat() && !slope.isKink() && (rounded || underflow);
  }

  /** Returns whether stairs had to be sought but the line's evaluations were used up. */
  boolean stairsUnknown() {
    return stairsUnknown;
  }

  /** Returns the size of the largest value seen. */
  double magnitude() {
    double largest = 0;
    for (StepLevel level : levels) {
      for (double value : new double[] {level.left(), level.centre(), level.right()}) {
        largest = Math.abs(value) > largest ? Math.abs(value) : largest;
      }
    }
    return largest;
  }

  private double coarsestRounding() {
    return COARSEST_ROUNDING * Math.max(1, Math.abs(levels.get(0).centre()));
  }

  private boolean isFlat() {
    return levels.stream().allMatch(level -> level.isFlat(Side.BOTH));
  }

  private Slope withStairs(boolean large) {
    stairsUnknown = !line.mayProbe();
    if (!stairsUnknown) {
      leastNoise = new Jumps(line, row, levels).noise(leastNoise, magnitude(), large);
    }
    return read(0);
  }

  private double rounding(Estimate estimate) {
    return estimate.exists()
        ? levels.get(position(estimate.inner())).rounding(estimate.side())
        : Double.POSITIVE_INFINITY;
  }

  private static boolean isFine(Slope slope) {
    return slope.bound() < FINE * Math.abs(slope.middle());
  }

  /** Returns whether noise, and not the function's shape, limits the estimate. */
  private boolean usesLongestSteps(Slope slope) {
    Estimate source = slope.source();
    return source.flat() || source.inner() - line.start() < Stencil.WIDEST - 2;
  }

  private void descend(int from) {
    int quiet = 0;
    int exact = 0;
    int end = Math.min(line.last(), from + LineSamples.DEPTH);
    for (int index = from; index <= end && quiet < QUIET_LEVELS && exact < EXACT_LEVELS; index++) {
      add(index);
      int at = position(index);
      double residual = Double.POSITIVE_INFINITY;
      for (int width = 2; width <= Stencil.WIDEST; width++) {
        double ofWidth = Tableau.residual(levels, Side.BOTH, at, width);
        residual = ofWidth < residual ? ofWidth : residual;
      }
      double rounding = levels.get(at).rounding(Side.BOTH);
      quiet = residual <= QUIET * rounding ? quiet + 1 : 0;
      exact = residual <= 2 * rounding ? exact + 1 : 0;
    }
  }

  private void add(int index) {
    int at = position(index);
    if (at == levels.size() || levels.get(at).index() != index) {
      levels.add(at, line.level(index, row));
    }
  }

  private int position(int index) {
    int at = levels.size();
    while (at > 0 && levels.get(at - 1).index() >= index) {
      at--;
    }
    return at;
  }
}
