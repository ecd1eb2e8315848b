package org.plumbline.verification.derivative;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.commons.rng.UniformRandomProvider;
import org.jspecify.annotations.Nullable;
import org.plumbline.verification.Verdict;

/**
 * Gathers all that one check measures, and holds the rule for an entry's verdict.
 *
 * <p>The claim at the point is always judged. A point nearby can show a fault that 0, 1 or a tie
 * hides, and gives a size to a claim that vanishes, but it never stands in for the point.
 */
final class Evidence {
  /** Moves to a nearby point, as shares of a coordinate's scale. Negative is towards zero. */
  private static final double[] MOVES = {0.03, 0.03, -0.03, 3e-5, -3e-5};

  /** A coordinate's scale is at most this many times the steps over which it was smooth. */
  private static final double SMOOTH = 20;

  /** A claim vanishes under ε to this power, as a share of its size nearby: 5e-7 in float64. */
  private static final double VANISHING = 0.4;

  final PointCheck point;
  final Consistency consistency;
  final Labels labels;
  final List<PointCheck> checks = new ArrayList<>();

  /** The check, at the point or nearby, in which a claim is wrong. */
  final @Nullable PointCheck failed;

  @Nullable PointCheck nearby;
  boolean budgetSpent;

  private final BasePoint base;
  private @Nullable PointCheck second;
  private boolean isolated;

  /** Measures until there is a verdict, or the budget is spent. */
  Evidence(BasePoint base, Labels labels) {
    this.base = base;
    this.labels = labels;
    point = new PointCheck(base, labels);
    consistency = new Consistency(base);
    try {
      gather();
    } catch (CheckedFunction.BudgetSpent spent) {
      budgetSpent = true;
    }
    PointCheck last = checks.isEmpty() ? point : checks.get(checks.size() - 1);
    failed = consistency.fault == null && last.isWrong() ? last : null;
  }

  private void gather() {
    consistency.repeat(moved(0, 1, 1));
    if (consistency.fault != null) {
      return;
    }
    run(point, base.options.entryLimit);
    Products products = base.subject.products();
    if (products != null && !products.isUnread()) {
      consistency.compareProduct(products, point.meter);
    }
    if (consistency.fault == null && !point.isWrong() && !base.options.pointOnly) {
      int few = Math.min(base.options.entryLimit, DirectionCheck.FEW);
      nearby = findNearby(1, 1);
      isolated = nearby == null;
      if (nearby != null) {
        run(nearby, few);
        point.raiseLargest(nearby.largest);
        if (!nearby.isWrong() && point.hasKinks()) {
          // The claims may be right on only one side of a kink.
          Optional.ofNullable(findNearby(-1, 1)).ifPresent(opposite -> run(opposite, few));
        }
      }
    }
    // A stale claim is off by as much as the slope has changed, which may be little nearby.
    consistency.repeatAfter(1 - Line.REACH);
    consistency.repeatAfter(1 + Line.REACH);
  }

  private void run(PointCheck check, int mostSingly) {
    checks.add(check);
    check.run(base.columns <= mostSingly);
  }

  Verdict verdict(int index) {
    if (consistency.fault != null) {
      boolean guilty = consistency.entries.get(index) && !consistency.valuesAreRandom;
      return guilty ? Verdict.WRONG : Verdict.INCONCLUSIVE;
    }
    Verdict here = point.verdict(index);
    if (failed != null) {
      return failed.verdict(index) == Verdict.WRONG ? Verdict.WRONG : here;
    }
    if (here != Verdict.INCONCLUSIVE && !isUndecidedNearby(index)) {
      return here;
    }
    return vanishes(index) ? Verdict.CORRECT : Verdict.INCONCLUSIVE;
  }

  /** Returns the size against which a fault in an entry is measured. */
  double size(int index) {
    return nearby != null && !point.isResolved(index) && vanishes(index)
        ? nearby.size(index)
        : point.size(index);
  }

  /** Returns the absolute tolerance that would pass an undecided entry. */
  double largestError(int index) {
    double there = nearby != null && isUndecidedNearby(index) ? nearby.errors[index] : 0;
    return isolated || point.isAtKink(index)
        ? Double.POSITIVE_INFINITY
        : Math.max(point.errors[index], there);
  }

  /** Measures an entry at one more point, with no second look, to see if a factor is constant. */
  Agreement elsewhere(int index) {
    try {
      if (second == null && !base.options.pointOnly) {
        second = findNearby(1, 6);
        Optional.ofNullable(second).ifPresent(PointCheck::prepare);
      }
      return second == null ? point.meter.claim(index) : second.meter.glance(index);
    } catch (CheckedFunction.BudgetSpent spent) {
      return point.meter.claim(index);
    }
  }

  private boolean isUndecidedNearby(int index) {
    return isolated || (nearby != null && nearby.verdict(index) == Verdict.INCONCLUSIVE);
  }

  private boolean vanishes(int index) {
    double share = StrictMath.pow(base.function.epsilon(), VANISHING);
    return nearby != null
        && !nearby.isZero(index)
        && nearby.isResolved(index)
        && (point.isZero(index) || point.meter.isPrecise(index / base.columns))
        && Math.abs(base.claims[index]) + point.errors[index] <= share * nearby.size(index);
  }

  /** Returns the check at a random point in the domain, which takes over the noise seen here. */
  private @Nullable PointCheck findNearby(int side, int stream) {
    for (int attempt = 0; attempt < MOVES.length; attempt++) {
      double[] there = moved(attempt, side, stream);
      double[] values = base.valuesAt(there.clone());
      if (Arrays.stream(values).allMatch(Double::isFinite)) {
        BasePoint other = new BasePoint(base.function, base.subject, there, values);
        PointCheck check = new PointCheck(other, labels);
        System.arraycopy(point.meter.noise, 0, check.meter.noise, 0, base.rows);
        return check;
      }
    }
    return null;
  }

  /**
   * Returns a point that differs in every coordinate, and keeps every sign. After the first attempt
   * it heeds a domain's bounds: each coordinate moves to the side on which it had a slope, and
   * those that had one on both move in one sense.
   */
  private double[] moved(int attempt, int side, int stream) {
    UniformRandomProvider random = base.options.random(stream);
    double[] moved = base.point.clone();
    for (int k = 0; k < moved.length; k++) {
      double size = Math.abs(moved[k]);
      double outwards = moved[k] < 0 ? -1 : 1;
      Double reach = base.byAxes() ? point.columns.reaches.get(k) : null;
      double scale = reach == null ? base.ownScale(k) : Math.min(Math.max(size, 1), SMOOTH * reach);
      double share = MOVES[attempt] * random.nextDouble(0.3, 1) * side;
      share *= attempt > 0 || random.nextBoolean() ? 1 : -1;
      Agreement single = attempt > 0 && reach != null ? point.singles.get(k) : null;
      int open = single == null || single.slope().isKink() ? 0 : single.slope().side().sign;
      share = open == 0 ? share : Math.abs(share) * open * outwards;
      if (size > 0 && -share * scale > size / 2) {
        share = open == 0 ? -share : share * size / scale;
      }
      moved[k] += outwards * scale * share;
    }
    return moved;
  }
}
