package org.plumbline.benchmarks.tracking.compare;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.OptionalInt;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.apache.commons.statistics.inference.AlternativeHypothesis;
import org.apache.commons.statistics.inference.MannWhitneyUTest;
import org.apache.commons.statistics.inference.PValueMethod;
import org.plumbline.benchmarks.tracking.compare.Change.Basis;
import org.plumbline.benchmarks.tracking.results.BenchmarkResult;
import org.plumbline.benchmarks.tracking.results.Fork;
import org.plumbline.benchmarks.tracking.results.ResultSet;

/**
 * Judges the forks of a run that stopped by what it saw.
 *
 * <p>Four tests share a row's level by a weighted Bonferroni split: on the forks' trimmed means
 * (0.8) or plain means (0.2), taken as two groups (0.75) or as pairs (0.25). The row's p-value is
 * then divided by the share of its look, from {@link Looks}, and Holm's correction covers the
 * suite. A row's p-value depends on its own forks alone, so shards join at the same level.
 */
public final class SequentialRule {
  /** The chance of any false "regressed" in a suite, and as much again of a false "improved". */
  private static final double LEVEL = 0.025;

  /** The chance, over all looks, that a row which moved by the whole margin is called the same. */
  private static final double SAME_LEVEL = 0.05;

  private static final double TYPICAL_SHARE = 0.8;
  private static final double PAIRS_SHARE = 0.25;

  /**
   * Added to each sum of squares. A benchmark's forks often fall into two kinds, and a few may all
   * be of one, so a change must also clear this noise until more forks dilute it.
   */
  public static final double UNSEEN_NOISE = 0.015;

  /** From so many forks on, ranks can reach the level, and stray forks do not blur them. */
  private static final int FEWEST_FOR_RANKS = 18;

  /** From so many forks on, a changed allocation that passes its own level passes a suite's. */
  private static final int FEWEST_FOR_AMOUNTS = 5;

  /** What showing a row to be the same is worth, against a regression that is found. */
  private static final double WORTH_OF_SAME = 0.25;

  private static final MannWhitneyUTest RANKS =
      MannWhitneyUTest.withDefaults().with(PValueMethod.ASYMPTOTIC);

  /**
   * Where a fork's benchmarks stand after a look.
   *
   * @param settled whether all their rows are decided
   * @param promise what the next look is worth: about the chance of a slowdown beyond the margin
   */
  public record Outlook(boolean settled, boolean regressed, double promise) {}

  /** One summary of the forks, taken as pairs and as two groups. */
  private record Views(Difference pairs, Difference groups) {
    static Views of(Sides sides, ToDoubleFunction<Fork> cost) {
      return new Views(sides.difference(cost), sides.differenceOfGroups(cost));
    }

    /** Pairs cancel a drifting machine, and groups have twice the degrees of freedom. */
    Difference sharper(double tail) {
      return pairs.interval(tail).high() < groups.interval(tail).high() ? pairs : groups;
    }
  }

  private record PairedEvidence(Sides sides, Views mean, Views typical) {
    static PairedEvidence of(Sides sides) {
      return new PairedEvidence(
          sides, Views.of(sides, sides::logCost), Views.of(sides, sides::typicalLogCost));
    }

    int forks() {
      return Math.min(mean.groups.oldForks(), mean.groups.newForks());
    }

    double pValue(int sign, CompareOptions options) {
      double threshold = Math.log1p(options.threshold());
      if (sign * mean.groups.estimate() < threshold) {
        return 1;
      }
      double p = split(mean, cautious(mean.groups).pValue(sign), sign) / (1 - TYPICAL_SHARE);
      if (sign * typical.groups.estimate() >= threshold) {
        double asGroups =
            forks() < FEWEST_FOR_RANKS ? cautious(typical.groups).pValue(sign) : byRanks(sign);
        p = Math.min(p, split(typical, asGroups, sign) / TYPICAL_SHARE);
      }
      return p / Looks.share(forks());
    }

    /** Two one-sided tests, as pairs or as groups, each at half the look's level. */
    boolean isSame(CompareOptions options) {
      return isSameAt(forks(), options);
    }

    /** Returns the chance of a slowdown beyond the margin, and a little for a likely "same". */
    double promise(CompareOptions options) {
      double margin = Math.log1p(options.margin());
      double slower =
          Math.max(chanceAbove(typical, margin), chanceAbove(mean, margin) * (1 - TYPICAL_SHARE));
      return slower + (isSameAt(Looks.after(Looks.after(forks())), options) ? WORTH_OF_SAME : 1e-3);
    }

    /** Tells whether so many forks would show "same", if they had this mean and this noise. */
    private boolean isSameAt(int count, CompareOptions options) {
      double tail = SAME_LEVEL * Looks.share(count) / 2;
      return Stream.of(mean.pairs, mean.groups)
          .map(each -> each.withMoreForks(count - forks()).interval(tail))
          .anyMatch(
              bounds -> Math.max(-bounds.low(), bounds.high()) < Math.log1p(options.margin()));
    }

    private double byRanks(int sign) {
      return RANKS
          .with(sign > 0 ? AlternativeHypothesis.GREATER_THAN : AlternativeHypothesis.LESS_THAN)
          .test(
              Sides.values(sides.after(), sides::typicalLogCost),
              Sides.values(sides.before(), sides::typicalLogCost))
          .getPValue();
    }

    private static double split(Views views, double asGroups, int sign) {
      return Math.min(
          cautious(views.pairs).pValue(sign) / PAIRS_SHARE, asGroups / (1 - PAIRS_SHARE));
    }

    private static double chanceAbove(Views views, double bound) {
      return cautious(views.sharper(0.05)).chanceAbove(bound);
    }

    private static Difference cautious(Difference d) {
      return d.withVariance(d.variance() + UNSEEN_NOISE * UNSEEN_NOISE / d.degrees(), d.degrees());
    }
  }

  private SequentialRule() {}

  /**
   * Returns where the benchmarks of one fork stand. A row counts as changed only at the level that
   * Holm's correction asks of the first row of the whole suite.
   *
   * @param suiteSize how many such forks make up the suite
   */
  public static Outlook outlook(
      List<BenchmarkResult> before,
      List<BenchmarkResult> after,
      CompareOptions options,
      int suiteSize) {
    Matching matching =
        new Matching(
            ResultSet.of("", before).results(), ResultSet.of("", after).results(), options);
    List<Sides> rows =
        matching.matches().stream()
            .filter(match -> !match.before().hasCrashed() && !match.after().hasCrashed())
            .flatMap(match -> Sides.of(match.before(), match.after(), options).stream())
            .filter(sides -> sides.weakness().isEmpty())
            .toList();
    List<Sides> ratios = rows.stream().filter(sides -> !sides.isAmount()).toList();
    double level = LEVEL / suiteSize / ratios.size();
    boolean regressed = false;
    double promise = 0;
    for (Sides sides : ratios) {
      PairedEvidence evidence = PairedEvidence.of(sides);
      if (evidence.pValue(1, options) <= level) {
        regressed = true;
      } else if (evidence.pValue(-1, options) > level && !evidence.isSame(options)) {
        promise += evidence.promise(options);
      }
    }
    List<Sides> amounts = rows.stream().filter(Sides::isAmount).toList();
    for (Change change : AmountRule.judge(amounts, options)) {
      boolean early = requireNonNull(change.after()).forks().size() < FEWEST_FOR_AMOUNTS;
      regressed |= !early && change.verdict() == BenchmarkVerdict.REGRESSED;
      if (change.verdict() == BenchmarkVerdict.INCONCLUSIVE
          || (early && change.verdict() != BenchmarkVerdict.SAME)) {
        promise += change.slowdown().estimate() > 1 + options.margin() ? 0.5 : WORTH_OF_SAME;
      }
    }
    return new Outlook(promise == 0, regressed, promise);
  }

  static List<Change> judge(List<Sides> rows, CompareOptions options) {
    return SuiteVerdicts.of(
        rows.stream().map(PairedEvidence::of).toList(),
        LEVEL,
        (each, sign) -> each.pValue(sign, options),
        (each, sign) -> {
          Change open = each.sides.open();
          Difference mean = each.mean.sharper(0.025);
          if (sign != 0) {
            return open.changed(sign, mean, each.typical.sharper(0.025));
          }
          return each.isSame(options)
              ? open.judged(BenchmarkVerdict.SAME, Basis.FORKS, mean.ratio())
              : open.undecided(Basis.FORKS, mean.ratio(), forksNeeded(each, options, rows.size()));
        });
  }

  private static OptionalInt forksNeeded(
      PairedEvidence evidence, CompareOptions options, int rows) {
    double level = LEVEL * TYPICAL_SHARE * Looks.share(FEWEST_FOR_RANKS) / 2 / rows;
    return evidence.mean.pairs.forksNeeded(
        Math.log1p(options.threshold()), Math.log1p(options.margin()), level);
  }
}
