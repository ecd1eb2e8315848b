package org.plumbline.benchmarks.tracking.compare;

import static java.util.stream.Collectors.summarizingDouble;

import java.util.DoubleSummaryStatistics;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.function.ToDoubleFunction;
import org.plumbline.benchmarks.tracking.compare.Change.Basis;
import org.plumbline.benchmarks.tracking.results.Fork;

/** Takes back the verdicts that a test gave but the data does not bear, and marks the suspects. */
final class Review {
  /** A row's own interval leaves no doubt when its one-sided 95% bound is above 1. */
  private static final double OWN_TAIL = 0.05;

  private static final double UNDISTURBED_LEVEL = 0.0001;

  /**
   * A slowdown that hits only some forks widens its own interval. It shows in the slowest fork's
   * typical iteration, which in the tuning projects never doubles by chance.
   */
  private static final double SUSPECT_SLOWEST_FORK = 2;

  private Review() {}

  /** Returns the row's final verdict. {@code common} is the move that the machine may explain. */
  static Change of(Sides sides, Change tested, OptionalDouble common, CompareOptions options) {
    Map<BenchmarkProblem, String> problems = Soundness.of(sides, tested);
    Change change = tested;
    boolean moved = common.isPresent() && sides.metric().kind() == Metric.Kind.TIMING;
    if (moved && sides.weakness().isEmpty()) {
      change = change.undecided(Basis.COMMON_MOVE, change.slowdown(), OptionalInt.empty());
    } else if (!problems.isEmpty() && change.verdict() != BenchmarkVerdict.REGRESSED) {
      change = change.undecided(change.basis(), change.slowdown(), OptionalInt.empty());
    }
    if (isAbovePlainLimit(sides, change, options)) {
      change = change.judged(BenchmarkVerdict.REGRESSED, Basis.PLAIN_LIMIT, change.slowdown());
    }
    boolean suspect =
        change.verdict() == BenchmarkVerdict.INCONCLUSIVE
            && (Soundness.isNewlyEliminated(sides)
                || (moved
                    ? CommonMove.standsOut(change.slowdown(), common.orElseThrow(), options)
                    : looksSlower(sides, change, problems, options)));
    return change.reviewed(problems, suspect);
  }

  private static boolean looksSlower(
      Sides sides, Change change, Map<BenchmarkProblem, String> problems, CompareOptions options) {
    boolean large = change.slowdown().estimate() >= Gate.SUSPECT_SLOWDOWN * (1 - 1e-12);
    if (change.basis() == Basis.UNUSABLE_SCORE) {
      // A score of zero or less has no ratio, but still a direction.
      return sides.isUsable(sides.before())
          || sides.direction() * (sides.after().score() - sides.before().score()) > 0;
    }
    if (sides.weakness().isPresent()) {
      return large && options.failAbove().isEmpty();
    }
    if (sides.isAmount()) {
      return large && AmountRule.ratio(sides, OWN_TAIL).low() > 1;
    }
    if (problems.containsKey(BenchmarkProblem.OUTLIERS)) {
      Difference rest = Soundness.undisturbed(sides);
      if (rest.estimate() > Math.log1p(options.margin()) && rest.pValue(1) < UNDISTURBED_LEVEL) {
        return true;
      }
    }
    // Disturbed forks widen the interval and move the mean, but leave the fastest fork alone.
    return (large && sides.difference(sides::logCost).pValue(1) < OWN_TAIL)
        || rise(sides, sides::logCost, DoubleSummaryStatistics::getMin)
            >= Math.log(Gate.SUSPECT_SLOWDOWN)
        || rise(sides, sides::typicalLogCost, DoubleSummaryStatistics::getMax)
            >= Math.log(SUSPECT_SLOWEST_FORK);
  }

  /** Returns by how much the fastest or the slowest fork's cost rose. */
  private static double rise(
      Sides sides, ToDoubleFunction<Fork> cost, ToDoubleFunction<DoubleSummaryStatistics> extreme) {
    return extreme.applyAsDouble(sides.after().forks().stream().collect(summarizingDouble(cost)))
        - extreme.applyAsDouble(sides.before().forks().stream().collect(summarizingDouble(cost)));
  }

  /** The plain limit has no test, and so no known false-alarm rate. */
  private static boolean isAbovePlainLimit(Sides sides, Change change, CompareOptions options) {
    if (options.failAbove().isEmpty() || change.verdict() == BenchmarkVerdict.REGRESSED) {
      return false;
    }
    double least = change.slowdown().estimate();
    if (!sides.isAmount()) {
      // 0.001 and 0.002 may be 0.00149 and 0.00151, so rounding gets the benefit of the doubt.
      least /= Math.exp(sides.before().rounding() + sides.after().rounding());
    } else if (Math.abs(sides.after().score() - sides.before().score())
        < AmountRule.least(sides, 0)) {
      return false;
    }
    return least > 1 + options.failAbove().orElseThrow();
  }
}
