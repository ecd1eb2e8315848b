package org.plumbline.benchmarks.tracking.compare;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import org.apache.commons.statistics.descriptive.Median;
import org.plumbline.benchmarks.tracking.results.Fork;

/**
 * Judges times and throughputs.
 *
 * <p>Each fork is summed up twice, as a log cost: by its trimmed mean, which stray iterations do
 * not blur, and by its plain mean, which sees a slowdown that hits few iterations. The two t-tests
 * share a benchmark's level by a weighted Bonferroni split, p = min(p_trimmed / 0.8, p_mean / 0.2),
 * and Holm's correction covers the suite. The plain mean must move by the threshold either way, and
 * it alone can show "same".
 *
 * <p>Interleaved forks are tested as pairs and as two groups, each at half the level. Pairs cancel
 * a drifting machine. Groups have twice the degrees of freedom, which counts on a steady one, and
 * drift only makes them cautious.
 */
final class TimingRule {
  /** The chance of any false "regressed" in a suite, and as much again of a false "improved". */
  private static final double LEVEL = 0.025;

  private static final double TYPICAL_SHARE = 0.8;

  /** With fewer benchmarks the median variance is mostly the benchmark's own. */
  private static final int FEWEST_TO_SHRINK = 5;

  /** A noisier suite would drown its quiet benchmarks, so its variance counts as this: 3%. */
  private static final double LARGEST_PRIOR = 0.03 * 0.03;

  /** Real forks have heavier tails than Student's t with so few degrees of freedom allows for. */
  private static final double TWO_FORKS_PENALTY = 3;

  /** The forks taken one way: as pairs, or as groups. */
  private record View(Difference mean, Difference typical) {
    double pValue(int sign, double threshold) {
      if (sign * mean.estimate() < threshold) {
        return 1;
      }
      double byMean = mean.pValue(sign) / (1 - TYPICAL_SHARE);
      return sign * typical.estimate() < threshold
          ? byMean
          : Math.min(byMean, typical.pValue(sign) / TYPICAL_SHARE);
    }
  }

  /** The views of one benchmark, the paired one first if it has one. */
  private record TimingEvidence(Sides sides, List<View> views) {
    View main() {
      return views.get(0);
    }

    View strongest(int sign, double threshold) {
      return Collections.min(views, Comparator.comparingDouble(v -> v.pValue(sign, threshold)));
    }

    double pValue(int sign, double threshold) {
      int forks = Math.min(main().mean.oldForks(), main().mean.newForks());
      return (forks == 2 ? TWO_FORKS_PENALTY : 1)
          * views.size()
          * strongest(sign, threshold).pValue(sign, threshold);
    }

    TimingEvidence map(UnaryOperator<View> change) {
      return new TimingEvidence(sides, views.stream().map(change).toList());
    }
  }

  private TimingRule() {}

  static List<Change> judge(List<Sides> timings, CompareOptions options) {
    List<TimingEvidence> family = shrunk(timings.stream().map(TimingRule::evidence).toList());
    double threshold = Math.log1p(options.threshold());
    return SuiteVerdicts.of(
        family,
        LEVEL,
        (each, sign) -> each.pValue(sign, threshold),
        (each, sign) -> {
          if (sign == 0) {
            return notShownToChange(each, options, family.size());
          }
          View view = each.strongest(sign, threshold);
          return each.sides.open().changed(sign, view.mean, view.typical);
        });
  }

  private static TimingEvidence evidence(Sides sides) {
    ToDoubleFunction<Fork> mean = sides::logCost;
    ToDoubleFunction<Fork> typical = sides::typicalLogCost;
    View main = new View(sides.difference(mean), sides.difference(typical));
    if (!sides.paired()) {
      return new TimingEvidence(sides, List.of(main));
    }
    View groups = new View(sides.differenceOfGroups(mean), sides.differenceOfGroups(typical));
    return new TimingEvidence(sides, List.of(main, groups));
  }

  private static List<TimingEvidence> shrunk(List<TimingEvidence> all) {
    if (all.size() < FEWEST_TO_SHRINK) {
      return all;
    }
    double ofMeans = medianVariance(all, View::mean);
    double ofTypical = medianVariance(all, View::typical);
    UnaryOperator<View> shrink =
        view -> new View(view.mean.shrunkToward(ofMeans), view.typical.shrunkToward(ofTypical));
    return all.stream().map(evidence -> evidence.map(shrink)).toList();
  }

  private static double medianVariance(List<TimingEvidence> all, Function<View, Difference> part) {
    return Math.min(
        LARGEST_PRIOR,
        Median.withDefaults()
            .evaluate(
                all.stream()
                    .map(TimingEvidence::main)
                    .map(part)
                    .mapToDouble(Difference::variance)
                    .toArray()));
  }

  private static Change notShownToChange(
      TimingEvidence evidence, CompareOptions options, int tests) {
    Change open = evidence.sides.open();
    // A benchmark shows that it is the same by its own noise, whatever the suite's.
    Difference mean = evidence.sides.difference(evidence.sides::logCost);
    double margin = Math.log1p(options.margin());
    if (mean.isWithin(margin)) {
      return open.judged(BenchmarkVerdict.SAME, open.basis(), mean.ratio());
    }
    double level = LEVEL * TYPICAL_SHARE / evidence.views.size() / tests;
    OptionalInt needed = mean.forksNeeded(Math.log1p(options.threshold()), margin, level);
    return open.undecided(open.basis(), mean.ratio(), needed);
  }
}
