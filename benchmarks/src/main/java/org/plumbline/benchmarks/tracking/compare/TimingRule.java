package org.plumbline.benchmarks.tracking.compare;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Function;
import org.apache.commons.statistics.descriptive.Median;
import org.plumbline.benchmarks.tracking.compare.Change.Basis;
import org.plumbline.benchmarks.tracking.internal.Corrections;
import org.plumbline.benchmarks.tracking.internal.Costs;
import org.plumbline.benchmarks.tracking.results.Interval;
import org.plumbline.benchmarks.tracking.results.Mode;

/**
 * Judges times and throughputs.
 *
 * <p>Each fork is summed up twice, as a log cost: by its trimmed mean, which stray iterations do
 * not blur, and by its plain mean, which sees a slowdown that hits few iterations. The two t-tests
 * share a benchmark's level by a weighted Bonferroni split, p = min(p_trimmed / 0.8, p_mean / 0.2),
 * and Holm's correction covers the suite. The plain mean must move by the threshold either way, and
 * it alone can show "same".
 */
final class TimingRule {
  /** The chance of any false "regressed" in a suite, and as much again of a false "improved". */
  private static final double LEVEL = 0.025;

  private static final double TYPICAL_SHARE = 0.8;

  /** With fewer benchmarks the median variance is mostly the benchmark's own. */
  private static final int FEWEST_TO_SHRINK = 5;

  private record Evidence(Sides sides, Difference mean, Difference typical) {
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

  private TimingRule() {}

  static List<Change> judge(List<Sides> timings, CompareOptions options) {
    List<Change> changes = new ArrayList<>();
    List<Evidence> tested = new ArrayList<>();
    List<Evidence> screened = new ArrayList<>();
    for (Sides sides : timings) {
      if (sides.weakness().isPresent()) {
        changes.add(sides.open());
      } else {
        (sides.screeningOnly() ? screened : tested).add(evidence(sides));
      }
    }
    List<Evidence> family = shrunk(tested);
    double threshold = Math.log1p(options.threshold());
    double[] slower = family.stream().mapToDouble(e -> e.pValue(1, threshold)).toArray();
    double[] faster = family.stream().mapToDouble(e -> e.pValue(-1, threshold)).toArray();
    double slowerCutOff = Corrections.holm(slower, LEVEL);
    double fasterCutOff = Corrections.holm(faster, LEVEL);
    for (int k = 0; k < family.size(); k++) {
      if (slower[k] <= slowerCutOff) {
        changes.add(changed(family.get(k), Verdict.REGRESSED));
      } else if (faster[k] <= fasterCutOff) {
        changes.add(changed(family.get(k), Verdict.IMPROVED));
      } else {
        changes.add(notShownToChange(family.get(k), options, family.size()));
      }
    }
    for (Evidence evidence : shrunk(screened)) {
      changes.add(notShownToChange(evidence, options, family.size() + 1));
    }
    return changes;
  }

  private static Evidence evidence(Sides sides) {
    Mode mode = sides.id().mode();
    return new Evidence(
        sides,
        sides.difference(fork -> Costs.log(mode, fork.mean())),
        sides.difference(fork -> Costs.typical(mode, fork)));
  }

  private static List<Evidence> shrunk(List<Evidence> all) {
    if (all.size() < FEWEST_TO_SHRINK) {
      return all;
    }
    double ofMeans = medianVariance(all, Evidence::mean);
    double ofTypical = medianVariance(all, Evidence::typical);
    return all.stream()
        .map(
            e ->
                new Evidence(
                    e.sides, e.mean.shrunkToward(ofMeans), e.typical.shrunkToward(ofTypical)))
        .toList();
  }

  private static double medianVariance(List<Evidence> all, Function<Evidence, Difference> part) {
    return Median.withDefaults()
        .evaluate(all.stream().map(part).mapToDouble(Difference::variance).toArray());
  }

  /** Shows the plain means' ratio, unless only the trimmed means' interval excludes 1. */
  private static Change changed(Evidence evidence, Verdict verdict) {
    Change open = evidence.sides.open();
    Interval byMean = ratio(evidence.mean);
    return byMean.low() > 1 || byMean.high() < 1
        ? open.judged(verdict, Basis.FORKS, byMean)
        : open.judged(verdict, Basis.TYPICAL_ITERATIONS, ratio(evidence.typical));
  }

  private static Change notShownToChange(Evidence evidence, CompareOptions options, int tests) {
    Change open = evidence.sides.open();
    double margin = Math.log1p(options.margin());
    if (evidence.mean.isWithin(margin)) {
      return open.judged(Verdict.SAME, open.basis(), ratio(evidence.mean));
    }
    OptionalInt needed =
        evidence.mean.forksNeeded(
            Math.log1p(options.threshold()), margin, LEVEL * TYPICAL_SHARE / tests);
    return open.undecided(open.basis(), ratio(evidence.mean), needed);
  }

  private static Interval ratio(Difference difference) {
    Interval logs = difference.interval(0.025);
    return new Interval(Math.exp(logs.estimate()), Math.exp(logs.low()), Math.exp(logs.high()));
  }
}
