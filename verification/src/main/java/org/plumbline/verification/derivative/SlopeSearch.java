package org.plumbline.verification.derivative;

/**
 * Measures the slope of one of the function's values along a line, where the noise is not known. It
 * descends until shorter steps vouch for an estimate, and looks again before it denies a claim.
 */
final class SlopeSearch {
  /** Residuals within this many roundings of the values are taken for noise without question. */
  static final double QUIET = 8192;

  /** The coarsest rounding that is plausible unseen: six printed digits of a value of 1 or more. */
  static final double COARSEST_ROUNDING = 1e-5;

  /** A descent ends after this many levels whose residuals are quiet. */
  private static final int QUIET_LEVELS = 7;

  /** It ends sooner if the residuals are no more than the rounding of the result itself. */
  private static final int EXACT_LEVELS = 3;

  /** Claims must agree on this many levels in a row, which an oscillation will not by luck. */
  private static final int STEADY_LEVELS = 3;

  /** At this relative bound, neither longer steps nor one-sided slopes have anything to add. */
  private static final double FINE = 2e-12;

  /** A feature this many levels below the coordinate's size is under a millionth of it. */
  private static final int NARROW_LEVELS = 13;

  /** Below this relative gap, a claim that varies unevenly is rounded and not finely detailed. */
  private static final double DETAIL = 1e-4;

  private static final double SIX_DIGITS = 1e-6;

  /**
   * The noise in a value while all coordinates move. One alone may be too weak to stir it.
   *
   * @param deviation the noise, or 0 if it is no more than the rounding of the result
   * @param frozen whether the value never changed, so that its rounding is unknown
   */
  record Noise(double deviation, boolean frozen) {}

  private final Line line;
  private final Differences values;
  private final Stairs stairs;
  private final Noise known;
  private boolean contested;

  SlopeSearch(Line line, int row, Noise known) {
    this.line = line;
    this.known = known;
    values = new Differences(line, row);
    stairs = new Stairs(values, known.deviation());
  }

  /** Returns the slope from the levels down to where the values become smooth. */
  Slope quick() {
    Slope slope = descend(line.start);
    slope = wantsLongerSteps(slope) ? descend(0) : slope;
    if (contested || (slope.flat() && !values.isFlat())) {
      stairs.seek(false);
      return read(0);
    }
    return slope;
  }

  /** Returns the noise that this line shows, given what {@link #quick} found. */
  Noise noise(Slope slope) {
    double noise = slope.noise();
    for (double height : stairs.heights) {
      noise = height <= coarsestRounding() ? Math.max(noise, height / 2) : noise;
    }
    return new Noise(noise > 2 * rounding(slope) ? noise : 0, values.isFlat());
  }

  /** Takes a second look at a claim that the quick search denies or cannot resolve. */
  Agreement confirm(Agreement first) {
    Agreement second = first.isWrong() ? first.with(thorough()) : first;
    // Steps too short to show 1% may lie between two stairs, and do not overrule longer ones.
    boolean weak = contested && second.slope().bound() > Agreement.COARSEST * second.size();
    if (second.isWrong()
        && !second.slope().isKink()
        && second.gap() > DETAIL * Math.abs(second.claim())) {
      Slope closer = withinFeature(second);
      second = closer.exists() ? second.with(closer) : second.undecided();
    }
    if (second.isWrong()) {
      return weak || mayHide(second.slope(), second.claim()) ? second.undecided() : second;
    }
    boolean coarse = Agreement.MARGIN * second.shownBound() > Agreement.COARSEST * second.size();
    return coarse && !second.isIrregular() ? fromLongSteps(second) : second;
  }

  private Slope thorough() {
    for (int level = line.start; level < line.steps.length; level++) {
      values.sample(level);
    }
    if (wantsLongerSteps(read(0))) {
      descend(0);
    }
    stairs.seek(true);
    return read(0);
  }

  /**
   * Returns the slope from steps no longer than the claim's own finest feature, since longer ones
   * pass over it. That is from the level beyond which the claims around the point, extrapolated
   * like the values, lead back to the claim at it. If they never do, the slope stands.
   */
  private Slope withinFeature(Agreement denied) {
    Slope slope = denied.slope();
    int inner = line.steps.length;
    while (inner > slope.inner()
        && Math.abs(limitOfClaims(slope, inner - 1) - denied.claim()) <= denied.gap() / 4) {
      inner--;
    }
    if (line.steps.length - inner < STEADY_LEVELS) {
      return slope;
    }
    Slope closer = read(inner);
    // A feature that values in full precision cannot carry is the claim's own rounding.
    boolean clean = slope.noise() <= QUIET * rounding(slope);
    return clean && inner > line.start + NARROW_LEVELS && closer.bound() > denied.gap()
        ? slope
        : closer;
  }

  /** Returns whether rounding, or detail finer than every step, may hide the claimed slope. */
  private boolean mayHide(Slope slope, double claim) {
    double change = Math.abs(claim) * line.steps[0];
    if (values.isFlat()) {
      return known.frozen() && change <= coarsestRounding();
    }
    boolean rounded = !stairs.heights.isEmpty() || known.deviation() > 0;
    boolean underflow = change <= COARSEST_ROUNDING * values.magnitude();
    return (slope.flat() && !slope.isKink() && (rounded || underflow))
        || (Double.isFinite(claim) && slope.noise() > Agreement.COARSEST * values.magnitude());
  }

  /**
   * Trusts long steps alone, if they agree to six digits and the claims at those steps lead to the
   * same slope. A formula that cancels beside a special case is far noisier at short steps.
   */
  private Agreement fromLongSteps(Agreement coarse) {
    Slope best = Slope.UNKNOWN;
    int first = values.sampled.nextSetBit(0);
    for (int end = first + Stencil.WIDEST;
        end <= first + 2 * Stencil.WIDEST && values.sampled.get(end - 1);
        end++) {
      best = best.tighter(new Tableau(values, Side.BOTH, end).choose(level -> 0, 0));
    }
    double slope = best.middle();
    double within = SIX_DIGITS * Math.abs(slope);
    return best.bound() < within && Math.abs(limitOfClaims(best, best.inner()) - slope) < within
        ? coarse.with(best.spanning(slope, slope, within))
        : coarse;
  }

  /** Extrapolates the claims around the point like the values of a slope, from a level out. */
  private double limitOfClaims(Slope slope, int inner) {
    double limit = 0;
    for (int k = 0; k < slope.width(); k++) {
      double step = line.steps[inner - k];
      double below = line.claim(slope.side() == Side.RIGHT ? step : -step, values.row);
      double above = line.claim(slope.side() == Side.LEFT ? -step : step, values.row);
      limit += slope.side().stencil.limits[slope.width()][k] * (below + above) / 2;
    }
    return limit;
  }

  private Slope descend(int from) {
    int quiet = 0;
    int exact = 0;
    int end = Math.min(line.steps.length - 1, from + Line.DEPTH);
    for (int level = from; level <= end && quiet < QUIET_LEVELS && exact < EXACT_LEVELS; level++) {
      values.sample(level);
      double least = Double.POSITIVE_INFINITY;
      for (int width = 2; width <= Stencil.WIDEST; width++) {
        double residual = values.residual(Side.BOTH, level, width);
        least = residual < least ? residual : least;
      }
      quiet = least <= QUIET * values.rounding(level, Side.BOTH) ? quiet + 1 : 0;
      exact = least <= 2 * values.rounding(level, Side.BOTH) ? exact + 1 : 0;
    }
    return read(0);
  }

  /** Returns the slope from the estimates that reach a level. */
  private Slope read(int firstInner) {
    Tableau both = new Tableau(values, Side.BOTH, values.sampled.length());
    Slope central = both.choose(stairs::noise, firstInner);
    contested = both.contested;
    return isFine(central)
        ? central
        : Slope.of(central, oneSided(Side.LEFT, firstInner), oneSided(Side.RIGHT, firstInner));
  }

  private Slope oneSided(Side side, int firstInner) {
    return new Tableau(values, side, values.sampled.length()).choose(stairs::noise, firstInner);
  }

  /** Returns whether noise, and not the function's shape, limits a slope. */
  private boolean wantsLongerSteps(Slope slope) {
    boolean outermost = slope.flat() || slope.inner() - line.start < Stencil.WIDEST - 2;
    return line.start > 0 && outermost && !isFine(slope);
  }

  private static boolean isFine(Slope slope) {
    return slope.bound() < FINE * Math.abs(slope.middle());
  }

  private double coarsestRounding() {
    return COARSEST_ROUNDING * Math.max(1, Math.abs(values.centre));
  }

  private double rounding(Slope slope) {
    return values.rounding(slope.inner(), slope.side());
  }
}
