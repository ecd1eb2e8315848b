package org.plumbline.verification.derivative;

import java.util.Arrays;
import java.util.Optional;
import org.apache.commons.rng.UniformRandomProvider;
import org.jspecify.annotations.Nullable;
import org.plumbline.core.Seeds;
import org.plumbline.verification.Verdict;

/**
 * Gathers all that one check measures, and holds the rule for an entry's verdict.
 *
 * <p>The claim at the point is always judged. A point nearby can show a fault that 0, 1 or a tie
 * hides, and gives a size to a claim that vanishes, but it never stands in for the point.
 */
final class Evidence {
  /** Moves to a nearby point, as shares of a coordinate's scale. Negative is towards zero. */
  private static final double[] MOVES = {0.03, -0.03, 3e-5, -3e-5};

  /** A coordinate's scale is at most this many times the steps over which it was smooth. */
  private static final double SMOOTH = 20;

  /** A claim vanishes under ε to this power, as a share of its size nearby: 5e-7 in float64. */
  private static final double VANISHING = 0.4;

  final PointCheck point;
  final Consistency consistency;
  final Labels labels;
  private final DerivativeOptions options;
  private final BasePoint base;
  private @Nullable PointCheck nearby;
  private Consistency.@Nullable Fault fault;
  private @Nullable PointCheck failed;
  private @Nullable PointCheck second;
  private boolean budgetSpent;
  private boolean isolated;

  Evidence(BasePoint base, DerivativeOptions options, Labels labels) {
    this.base = base;
    this.options = options;
    this.labels = labels;
    point = new PointCheck(base, options, labels);
    consistency = new Consistency(base, options);
  }

  /**
   * Measures until there is a verdict, or the budget is spent.
   *
   * @param product for a matrix put together from products, one more product to compare it with
   */
  void gather(Consistency.@Nullable Product product) {
    try {
      fault = consistency.repeat(moved(MOVES[0], 1, false, 1)).orElse(null);
      if (fault != null) {
        return;
      }
      point.run(base.function.columns() <= options.entryLimit);
      if (product != null) {
        fault =
            consistency
                .linearity(product, k -> base.point.length > 1 && point.isPrecise(k))
                .orElse(null);
      }
      if (fault == null) {
        checkElsewhere();
      }
    } catch (CallCounter.BudgetSpent spent) {
      budgetSpent = true;
    }
    if (failed == null) {
      failed = point.isWrong() ? point : nearby != null && nearby.isWrong() ? nearby : null;
    }
  }

  private void checkElsewhere() {
    int columns = base.function.columns();
    if (!point.isWrong() && !options.pointOnly) {
      boolean few = columns <= Math.min(options.entryLimit, DirectionCheck.FEW);
      nearby = findNearby(1, 1).orElse(null);
      isolated = nearby == null;
      if (nearby != null) {
        nearby.run(few);
        point.compareZerosWith(nearby);
      }
      // The claims may be right on only one side of a kink.
      if (nearby != null && !nearby.isWrong() && point.hasKinks()) {
        findNearby(-1, 1).ifPresent(opposite -> checkOpposite(opposite, few));
      }
    }
    // A stale claim is off by as much as the slope has changed, which may be little nearby.
    fault = consistency.repeatAfter(far(-1)).or(() -> consistency.repeatAfter(far(1))).orElse(null);
  }

  private void checkOpposite(PointCheck opposite, boolean oneByOne) {
    try {
      opposite.run(oneByOne);
    } finally {
      failed = opposite.isWrong() ? opposite : null;
    }
  }

  /** Returns the verdict on one entry. */
  Verdict verdict(int index) {
    if (fault != null) {
      boolean guilty = fault.entries().get(index) && !consistency.valuesAreRandom();
      return guilty ? Verdict.WRONG : Verdict.INCONCLUSIVE;
    }
    if (failed != null && failed.verdict(index) == Verdict.WRONG) {
      return Verdict.WRONG;
    }
    Verdict here = point.verdict(index);
    if (failed != null || (here != Verdict.INCONCLUSIVE && !isUndecidedNearby(index))) {
      return here;
    }
    return vanishes(index) ? Verdict.CORRECT : Verdict.INCONCLUSIVE;
  }

  /** Returns the size against which a fault in an entry is measured. */
  double size(int index) {
    if (nearby != null && !point.isResolved(index) && vanishes(index)) {
      return Math.abs(nearby.base.claims[index]);
    }
    return point.isZero(index) ? point.sizeOfZero(index) : Math.abs(base.claims[index]);
  }

  /** Returns the absolute tolerance that would pass an undecided entry. */
  double largestError(int index) {
    double there = nearby != null && isUndecidedNearby(index) ? nearby.error(index) : 0;
    return isolated || point.isAtKink(index)
        ? Double.POSITIVE_INFINITY
        : Math.max(point.error(index), there);
  }

  private boolean isUndecidedNearby(int index) {
    return isolated || (nearby != null && nearby.verdict(index) == Verdict.INCONCLUSIVE);
  }

  Optional<Consistency.Fault> fault() {
    return Optional.ofNullable(fault);
  }

  /** Returns the check at the point, here or nearby, at which a claim is wrong. */
  Optional<PointCheck> failed() {
    return fault == null ? Optional.ofNullable(failed) : Optional.empty();
  }

  Optional<PointCheck> nearby() {
    return Optional.ofNullable(nearby);
  }

  boolean budgetSpent() {
    return budgetSpent;
  }

  /**
   * Measures an entry at a point other than the failed one, to see whether a factor is constant.
   */
  Optional<Agreement> elsewhere(int index) {
    try {
      if (second == null && !options.pointOnly) {
        second = findNearby(1, 6).orElse(null);
        if (second != null) {
          second.prepare();
        }
      }
      return Optional.ofNullable(second).map(other -> other.glance(index));
    } catch (CallCounter.BudgetSpent spent) {
      return Optional.empty();
    }
  }

  private boolean vanishes(int index) {
    if (nearby == null || nearby.isZero(index) || !nearby.isResolved(index)) {
      return false;
    }
    if (!point.isZero(index) && !point.isPrecise(index)) {
      return false;
    }
    double share = StrictMath.pow(base.function.counter().epsilon(), VANISHING);
    return Math.abs(base.claims[index]) + point.error(index)
        <= share * Math.abs(nearby.base.claims[index]);
  }

  /** Returns the point shrunk or stretched by the longest step. */
  private double[] far(int sense) {
    return Arrays.stream(base.point).map(x -> x + sense * LineSamples.REACH * x).toArray();
  }

  /** Returns the check at a random point in the domain, if one is found. */
  private Optional<PointCheck> findNearby(int side, int stream) {
    for (boolean outwards : new boolean[] {false, true}) {
      for (double move : MOVES) {
        if (outwards || move == MOVES[0]) {
          double[] there = moved(move, side, outwards, stream);
          double[] values = base.function.values(there.clone());
          if (Arrays.stream(values).allMatch(Double::isFinite)) {
            double[] claims = base.function.claims(there.clone());
            BasePoint other = new BasePoint(base.function, there, values, claims);
            return Optional.of(new PointCheck(other, options, labels).beside(point));
          }
        }
      }
    }
    return Optional.empty();
  }

  /**
   * Returns a point that differs in every coordinate, and keeps every sign.
   *
   * @param outwards whether to stay within a domain's bounds: each coordinate moves to the side on
   *     which it had a slope, and those that had one on both move in one sense
   */
  private double[] moved(double move, int side, boolean outwards, int stream) {
    UniformRandomProvider random = Seeds.stream(options.seed, stream);
    double[] moved = base.point.clone();
    for (int k = 0; k < moved.length; k++) {
      double size = Math.abs(moved[k]);
      double reach = point.reach(k);
      double scale =
          Double.isNaN(reach) ? base.ownScale(k) : Math.min(Math.max(size, 1), SMOOTH * reach);
      double share = move * random.nextDouble(0.3, 1);
      share *= side * (outwards || random.nextBoolean() ? 1 : -1);
      Side open = outwards ? point.side(k) : Side.BOTH;
      if (open != Side.BOTH) {
        share = Math.abs(share) * open.sign() * (moved[k] < 0 ? -1 : 1);
      }
      boolean nearsZero = size > 0 && -share * scale > size / 2;
      if (nearsZero) {
        share = open == Side.BOTH ? -share : share * size / scale;
      }
      moved[k] += (moved[k] < 0 ? -scale : scale) * share;
    }
    return moved;
  }
}
