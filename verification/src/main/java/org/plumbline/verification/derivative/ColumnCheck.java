package org.plumbline.verification.derivative;

import java.util.HashMap;
import java.util.Map;
import org.plumbline.verification.Verdict;

/** Measures claims one input at a time. */
final class ColumnCheck {
  /** The levels that a short search should take, and the last at which it may start. */
  private static final int USUAL_LEVELS = 5;

  private static final int LATEST_START = 4;

  /** Up to this many columns can afford a level more, and must converge this much further. */
  private static final int CHEAP = 32;

  private static final double FINER = 1e-3;

  /** Noise moves a value by less than this many deviations. */
  private static final double DEVIATIONS = 16;

  /** For each column, how far the function was seen to be smooth. */
  final Map<Integer, Double> reaches = new HashMap<>();

  private final PointCheck check;
  private final BasePoint base;

  /** The level that would have suited the column before. */
  private int start = 1;

  ColumnCheck(PointCheck check) {
    this.check = check;
    base = check.base;
  }

  /** Measures every claim in a column, and returns whether any is wrong. */
  boolean check(int column) {
    Line line = base.line(column);
    int first = Math.max(start, line.start - USUAL_LEVELS);
    int innermost = 0;
    boolean wrong = false;
    for (int index = column; index < base.claims.length; index += base.columns) {
      Agreement single = measure(line, index, first);
      boolean doubt =
          single.isWrong() ? isBesidePole(index, single) : isDropped(line, index, single);
      check.record(index, doubt ? single.undecided() : single);
      Slope slope = single.slope();
      if (slope.exists()) {
        innermost = Math.max(innermost, check.isZero(index) ? 0 : slope.inner());
        reaches.merge(column, line.steps[slope.inner() - slope.width() + 1], Math::min);
      }
      wrong |= check.verdict(index) == Verdict.WRONG;
    }
    if (innermost > 0) {
      start = Math.max(0, Math.min(LATEST_START, innermost + 1 - USUAL_LEVELS));
    }
    return wrong;
  }

  /** Measures a claim from the usual steps, and from the longest if those leave it undecided. */
  private Agreement measure(Line line, int index, int first) {
    int row = index / base.columns;
    Agreement claim = check.meter.claim(index);
    double size = Math.abs(claim.claim()) * check.share.applyAsDouble(index);
    double fine = base.columns <= CHEAP ? FINER * size : size;
    double enough = check.confirmable(index, claim.claim());
    boolean confirm = !check.kinks.entries.get(index);
    boolean zero = check.isZero(index);
    Agreement usual = check.meter.measure(line, row, claim, fine, zero ? 0 : first, confirm);
    return zero || usual.isWrong() || usual.largestError() <= enough
        ? usual
        : SlopeMeter.briefly(line, row, claim, size, 0, check.meter.leastDeviation(row))
            .filter(closer -> !closer.isWrong() && closer.largestError() <= enough)
            .orElseGet(() -> check.meter.measure(line, row, claim, size, 0, confirm));
  }

  /** Floats are sparse enough for a pole to lie between two, where the values show no slope. */
  private boolean isBesidePole(int index, Agreement single) {
    return base.function.single
        && check.rounding.unstable.get(index)
        && !single.isIrregular()
        && single.fits(0);
  }

  /**
   * Returns whether a value moves at the longest step although its claim is 0 all the way, as when
   * a term was dropped. A large stair, as of a floor, does not count: the value stands still on it.
   */
  private boolean isDropped(Line line, int index, Agreement single) {
    if (single.claim() != 0
        || single.isIrregular()
        || base.options.absolute > 0
        || base.options.pointOnly) {
      return false;
    }
    int row = index / base.columns;
    double centre = base.values[row];
    double noise = Math.max(check.meter.noise[row].deviation(), Math.ulp(centre));
    for (double t : new double[] {-line.steps[0], line.steps[0]}) {
      double end = line.value(t, row);
      double change = Math.abs(end - centre);
      if (change > (single.slope().flat() ? 0 : DEVIATIONS * noise) && line.claim(t, row) == 0) {
        // A claim may be 0 at the far end only, as when a sort has just changed its order.
        if (change < SlopeSearch.COARSEST_ROUNDING * Math.abs(centre)
            || (Math.abs(end - line.value(0.9 * t, row)) > Math.ulp(end)
                && line.claim(0.9 * t, row) == 0)) {
          return true;
        }
      }
    }
    return false;
  }
}
