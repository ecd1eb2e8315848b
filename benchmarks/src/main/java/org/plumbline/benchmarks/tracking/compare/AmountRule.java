package org.plumbline.benchmarks.tracking.compare;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import org.plumbline.benchmarks.tracking.compare.Change.Basis;
import org.plumbline.benchmarks.tracking.results.Fork;
import org.plumbline.benchmarks.tracking.results.Interval;
import org.plumbline.benchmarks.tracking.results.Measurement;

/**
 * Judges bytes per operation, and counters that reach zero, by a t-test on the forks' means as they
 * are. Allocation barely varies, so a tenth of the timings' level is enough for it.
 */
final class AmountRule {
  private static final double LEVEL = 0.0025;

  /** A sequential run tests its forks about so many times. */
  private static final int LOOKS = 10;

  private AmountRule() {}

  static List<Change> judge(List<Sides> amounts, CompareOptions options) {
    List<Change> changes = new ArrayList<>();
    List<Sides> family = new ArrayList<>();
    for (Sides sides : amounts) {
      Change open = sides.open();
      if (open.basis() == Basis.UNUSABLE_SCORE) {
        changes.add(open);
      } else if (Math.max(sides.before().score(), sides.after().score()) < sides.floor()) {
        changes.add(open.judged(BenchmarkVerdict.SAME, Basis.NO_ALLOCATION, new Interval(1, 1, 1)));
      } else if (open.basis() == Basis.FORKS) {
        family.add(sides);
      } else {
        changes.add(isConstant(sides) ? byScores(sides, options) : open);
      }
    }
    changes.addAll(
        SuiteVerdicts.of(
            family,
            LEVEL,
            (sides, sign) -> pValue(sides, sign, options),
            (sides, sign) ->
                sign == 0
                    ? notShownToChange(sides, options, family.size())
                    : sides
                        .open()
                        .judged(
                            BenchmarkVerdict.ofChange(sign), Basis.FORKS, ratio(sides, 0.025))));
    return changes;
  }

  /**
   * Returns the least difference that counts: the share of the old amount, and a quarter of the
   * floor, which for slow code is half the step by which an object's size grows.
   */
  static double least(Sides sides, double share) {
    return Math.max(sides.floor() / 4, share * sides.before().score());
  }

  /** Returns the difference's interval as a ratio to the old mean. */
  static Interval ratio(Sides sides, double tail) {
    Interval rise = sides.difference(Fork::mean).interval(tail);
    double old = sides.before().score();
    double one = sides.ratioAt(old + rise.low());
    double other = sides.ratioAt(old + rise.high());
    return new Interval(sides.ratio(), Math.min(one, other), Math.max(one, other));
  }

  /** Allocation that repeats in every iteration is a count and no measurement. */
  private static boolean isConstant(Sides sides) {
    return sides.metric().equals(Metric.ALLOCATION)
        && isConstant(sides.before(), sides.floor())
        && isConstant(sides.after(), sides.floor());
  }

  private static boolean isConstant(Measurement side, double floor) {
    DoubleSummaryStatistics all =
        side.forks().stream()
            .flatMapToDouble(fork -> Arrays.stream(fork.iterations()))
            .summaryStatistics();
    return all.getCount() > 1
        && (all.getMax() < floor
            || all.getMax() - all.getMin() <= Math.max(floor / 4, 0.005 * all.getMax()));
  }

  private static Change byScores(Sides sides, CompareOptions options) {
    double rise = sides.after().score() - sides.before().score();
    BenchmarkVerdict verdict =
        Math.abs(rise) < least(sides, options.threshold())
            ? BenchmarkVerdict.SAME
            : BenchmarkVerdict.ofChange(rise);
    return sides.open().judged(verdict, Basis.CONSTANT, Interval.point(sides.ratio()));
  }

  private static double pValue(Sides sides, int worse, CompareOptions options) {
    Difference difference = sides.difference(Fork::mean);
    int sign = worse * sides.direction();
    return sign * difference.estimate() < least(sides, options.threshold())
        ? 1
        : difference.pValue(sign) * (sides.sequential() ? LOOKS : 1);
  }

  private static Change notShownToChange(Sides sides, CompareOptions options, int tests) {
    Difference difference = sides.difference(Fork::mean);
    double margin = least(sides, options.margin());
    Interval ratio = ratio(sides, 0.025);
    return difference.isWithin(margin)
        ? sides.open().judged(BenchmarkVerdict.SAME, Basis.FORKS, ratio)
        : sides
            .open()
            .undecided(
                Basis.FORKS,
                ratio,
                difference.forksNeeded(least(sides, options.threshold()), margin, LEVEL / tests));
  }
}
