package org.plumbline.verification.derivative;

import java.util.Arrays;
import java.util.BitSet;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.IntToDoubleFunction;
import org.plumbline.verification.Verdict;

/**
 * What the values say of the claims at one point. For each claim it keeps the most by which that
 * can be wrong. This starts as infinity, and only a measurement lowers it, so whatever a check does
 * not get to stays undecided.
 */
final class PointCheck {
  /** An exact 0 is confirmed by a slope under this share of the largest in its row. */
  private static final double NEGLIGIBLE = 1e-8;

  /** No step tells a slope to within less than this many deviations over the longest one. */
  private static final double LEAST_DEVIATIONS = 30;

  final BasePoint base;
  final ClaimRounding rounding;
  final SlopeMeter meter;
  final Kinks kinks;
  final ColumnCheck columns;
  final DirectionCheck directions;

  /** The claims that were measured one by one, by index. */
  final NavigableMap<Integer, Agreement> singles = new TreeMap<>();

  /** The most by which each claim can be wrong. */
  final double[] errors;

  /** The claims along whose input the value stood still. */
  final BitSet flat = new BitSet();

  /** For a claim that sums several entries, the smallest one's share of it. */
  IntToDoubleFunction share = index -> 1;

  /** For each row, the largest change in its value that a claim stands for. */
  final double[] largest;

  private final BitSet twoSlopes = new BitSet();
  private double largestOfAll;

  PointCheck(BasePoint base, Labels labels) {
    this.base = base;
    rounding = new ClaimRounding(base.claims.length);
    meter = new SlopeMeter(base, rounding);
    errors = new double[base.claims.length];
    Arrays.fill(errors, Double.POSITIVE_INFINITY);
    largest = new double[base.rows];
    kinks = new Kinks(this);
    columns = new ColumnCheck(this);
    directions = new DirectionCheck(this, labels);
  }

  /** Measures the noise, and returns whether the line that this takes fits the claims. */
  boolean prepare() {
    rounding.measure(base);
    double[] solid = base.claims.clone();
    rounding.dust.stream().forEach(k -> solid[k] = 0);
    raiseLargest(base.largestEffects(solid));
    return base.point.length == 1 || meter.measureNoise(4);
  }

  /** Measures every claim: by itself, or else along directions as far as that serves. */
  void run(boolean oneByOne) {
    Products products = base.subject.products();
    if (products != null && products.summed && !products.isUnread()) {
      share = products.leastShares(base);
    }
    boolean plain = prepare();
    if (!plain) {
      kinks.seek();
    }
    if (oneByOne) {
      for (int column = 0; column < base.columns; column++) {
        columns.check(column);
        base.options.progress.update("entries", column + 1, base.columns);
      }
    } else {
      directions.run(plain);
    }
    if (plain && !twoSlopes.isEmpty()) {
      kinks.seek();
    }
    // A sum can show a fault, but confirms nothing while its terms may be of any size.
    share = products != null && products.isUnread() ? index -> 0 : share;
  }

  void record(int index, Agreement single) {
    singles.put(index, single);
    errors[index] = single.largestError();
    flat.set(index, single.slope().flat());
    twoSlopes.set(index, single.slope().isKink());
  }

  /** Returns the verdict on a claim at this point alone. */
  Verdict verdict(int index) {
    // The pieces of a product are taken on trust, so it must also lie between its own two slopes.
    if (kinks.entries.get(index) && (base.byAxes() || kinks.verdict != Verdict.KINK)) {
      boolean spared = kinks.verdict == Verdict.WRONG && !kinks.outside.get(index);
      return spared ? Verdict.INCONCLUSIVE : kinks.verdict;
    }
    Agreement single = singles.get(index);
    if (single == null ? directions.isScaled(index) : single.isWrong()) {
      return Verdict.WRONG;
    }
    if (single != null && single.slope().isKink()) {
      // Only where one entry alone has a kink is every claim between its two slopes valid.
      Slope slope = single.slope();
      boolean sharp = Agreement.MARGIN * slope.bound() <= confirmable(index, slope.steepest());
      boolean spanned = twoSlopes.cardinality() == 1 || kinks.entries.get(index);
      return spanned && sharp && !single.doubtful() ? Verdict.KINK : Verdict.INCONCLUSIVE;
    }
    return isResolved(index) || isConfirmedZero(index) ? Verdict.CORRECT : Verdict.INCONCLUSIVE;
  }

  boolean isWrong() {
    return kinks.verdict == Verdict.WRONG
        || directions.failed
        || singles.keySet().stream().anyMatch(index -> verdict(index) == Verdict.WRONG);
  }

  boolean hasKinks() {
    return !kinks.entries.isEmpty() || !twoSlopes.isEmpty();
  }

  boolean isAtKink(int index) {
    return kinks.entries.get(index) || twoSlopes.get(index);
  }

  /** Returns the largest error with which a claim of some size is still confirmed. */
  double confirmable(int index, double size) {
    double relative = (Agreement.COARSEST + base.options.tolerance) * share.applyAsDouble(index);
    return Math.max(base.options.absolute, relative * Math.abs(size));
  }

  /** Returns whether a fault of 1% of the claim, or the absolute tolerance, is ruled out. */
  boolean isResolved(int index) {
    return errors[index] <= confirmable(index, isZero(index) ? 0 : base.claims[index])
        && Double.isFinite(errors[index]);
  }

  boolean isZero(int index) {
    return base.claims[index] == 0 || rounding.dust.get(index);
  }

  /** Returns whether the values' noise hides a fault of 1% in a claim at every step. */
  boolean isHopeless(int index) {
    int row = index / base.columns;
    double deviation = Math.max(meter.leastDeviation(row), Math.ulp(base.values[row]) / 2);
    double longest = Line.REACH * Math.max(1, Math.abs(base.point[index % base.columns]));
    return confirmable(index, base.claims[index]) * longest < LEAST_DEVIATIONS * deviation;
  }

  /** Returns the size against which a claim is judged: for a zero, that of the largest of all. */
  double size(int index) {
    return isZero(index)
        ? base.slopeFor(largestOfAll, index)
        : Math.abs(base.claims[index]) * share.applyAsDouble(index);
  }

  /**
   * A zero has no size of which 1% could be shown. It is confirmed if the values stand still, or if
   * it is rounding dust, while 1% of the largest claim would show. Values that move under an exact
   * 0 may hide a dropped term, so their slope must be negligible.
   */
  private boolean isConfirmedZero(int index) {
    double inRow = largest[index / base.columns];
    double effect =
        flat.get(index) || rounding.dust.get(index)
            ? Agreement.COARSEST * largestOfAll
            : NEGLIGIBLE * (inRow > 0 ? inRow : largestOfAll);
    return isZero(index) && errors[index] <= base.slopeFor(effect, index);
  }

  /** Zeros are judged against the claims nearby too, since at a minimum all are 0. */
  void raiseLargest(double[] effects) {
    Arrays.setAll(largest, row -> Math.max(largest[row], effects[row]));
    largestOfAll = Arrays.stream(largest).max().orElseThrow();
  }
}
