package org.plumbline.verification.derivative;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;

/** Measures the slope of one of the function's values along a line, on as few rungs as it can. */
final class SlopeSearch {
  /** Residuals within this many roundings of the values are taken for noise without question. */
  private static final double QUIET = 8192;

  /** A descent ends after this many rungs whose residuals are quiet. */
  private static final int QUIET_RUNGS = 7;

  /** It ends sooner if the residuals are no more than the rounding of the result itself. */
  private static final int EXACT_RUNGS = 3;

  /** At this relative bound, neither longer steps nor one-sided slopes have anything to add. */
  private static final double FINE = 2e-12;

  private final Line line;
  private final int row;
  private final List<Rung> rungs = new ArrayList<>();
  private double leastNoise;
  private boolean stairsSought;
  private boolean stairsUnknown;

  SlopeSearch(Line line, int row) {
    this.line = line;
    this.row = row;
  }

  /** Returns the slope from the rungs down to where the values become smooth. */
  Slope quick() {
    descend(line.start());
    Slope slope = read(0);
    if (line.start() > 0 && !isFine(slope) && usesLongestSteps(slope)) {
      descend(0);
      slope = read(0);
    }
    boolean onStair = slope.source().flat() && !rungs.stream().allMatch(r -> r.isFlat(Side.BOTH));
    keepNoise(slope);
    return slope.rival().exists() || onStair ? withStairs() : slope;
  }

  /** Returns the slope from the whole ladder. No claim is called wrong on less. */
  Slope thorough() {
    for (int index = line.start(); index <= line.last(); index++) {
      stairsSought &= !add(index);
    }
    if (line.start() > 0 && usesLongestSteps(read(0))) {
      int known = rungs.size();
      descend(0);
      stairsSought &= rungs.size() == known;
    }
    return withStairs();
  }

  /** Returns the slope from estimates whose innermost rung has at least the given index. */
  Slope read(int firstInner) {
    Tableau.Choice central = new Tableau(rungs, Side.BOTH).choose(leastNoise, firstInner);
    if (isFine(Slope.of(central))) {
      return Slope.of(central);
    }
    return Slope.of(
        central,
        new Tableau(rungs, Side.LEFT).choose(leastNoise, firstInner),
        new Tableau(rungs, Side.RIGHT).choose(leastNoise, firstInner));
  }

  /**
   * Returns the first rung, from an estimate's own, at which the claims around the point lead back
   * to the claim at it. Longer steps pass over a feature that the claim describes. It is empty if
   * the claim differs from its neighbours however near they are.
   */
  OptionalInt steadyRung(Estimate estimate, double claim, double within) {
    int steady = 0;
    for (int inner = estimate.inner(); inner <= line.last(); inner++) {
      double limit = 0;
      for (int k = 0; k < estimate.width(); k++) {
        double weight = estimate.side().stencil().limitWeight(estimate.width(), k);
        limit += weight * line.claim(inner - k, estimate.side(), row);
      }
      steady = Math.abs(limit - claim) <= within ? steady + 1 : 0;
      if (steady == EXACT_RUNGS) {
        return OptionalInt.of(inner - steady + 1);
      }
    }
    return OptionalInt.empty();
  }

  /** Returns whether stairs had to be sought but the line's evaluations were used up. */
  boolean stairsUnknown() {
    return stairsUnknown;
  }

  /** Returns the size of the largest value seen. */
  double magnitude() {
    double largest = 0;
    for (Rung rung : rungs) {
      for (double value : new double[] {rung.left(), rung.centre(), rung.right()}) {
        largest = Math.abs(value) > largest ? Math.abs(value) : largest;
      }
    }
    return largest;
  }

  private Slope withStairs() {
    if (!stairsSought) {
      stairsSought = true;
      stairsUnknown = !line.mayProbe();
      if (!stairsUnknown) {
        leastNoise = new Jumps(line, row, rungs).noise(leastNoise, magnitude());
      }
    }
    return read(0);
  }

  /** Rounding that shows at one step is still there at steps too short to stir it. */
  private void keepNoise(Slope slope) {
    double quiet = QUIET * Math.ulp(rungs.get(0).centre()) / 2;
    leastNoise = Math.min(slope.source().noise(), quiet);
  }

  private static boolean isFine(Slope slope) {
    return slope.bound() < FINE * Math.abs(slope.middle());
  }

  /** Returns whether noise, and not the function's shape, limits the estimate. */
  private boolean usesLongestSteps(Slope slope) {
    Estimate source = slope.source();
    return source.flat() || source.inner() - line.start() < Stencil.WIDEST - 1;
  }

  private void descend(int from) {
    int quiet = 0;
    int exact = 0;
    int end = Math.min(line.last(), from + Line.DEPTH);
    for (int index = from; index <= end && quiet < QUIET_RUNGS && exact < EXACT_RUNGS; index++) {
      add(index);
      int at = position(index);
      double residual = Double.POSITIVE_INFINITY;
      for (int width = 2; width <= Stencil.WIDEST; width++) {
        double ofWidth = Tableau.residual(rungs, Side.BOTH, at, width);
        residual = ofWidth < residual ? ofWidth : residual;
      }
      double rounding = rungs.get(at).rounding(Side.BOTH);
      quiet = residual <= QUIET * rounding ? quiet + 1 : 0;
      exact = residual <= 2 * rounding ? exact + 1 : 0;
    }
  }

  /** Adds a rung, and returns whether it is new. */
  private boolean add(int index) {
    int at = position(index);
    if (at < rungs.size() && rungs.get(at).index() == index) {
      return false;
    }
    rungs.add(at, line.rung(index, row));
    return true;
  }

  private int position(int index) {
    int at = rungs.size();
    while (at > 0 && rungs.get(at - 1).index() >= index) {
      at--;
    }
    return at;
  }
}
