package org.plumbline.benchmarks.tracking.compare;

import java.util.ArrayList;
import java.util.List;
import org.plumbline.benchmarks.tracking.compare.Change.Basis;
import org.plumbline.benchmarks.tracking.internal.Corrections;
import org.plumbline.benchmarks.tracking.internal.Costs;
import org.plumbline.benchmarks.tracking.results.BenchmarkResult;
import org.plumbline.benchmarks.tracking.results.Fork;
import org.plumbline.benchmarks.tracking.results.Interval;

/**
 * Judges bytes per operation by a t-test on the forks' means, in bytes, since a ratio means nothing
 * near zero. Allocation barely varies, so a tenth of the timings' level is enough for it.
 */
final class AllocationRule {
  private static final double LEVEL = 0.0025;

  /** Half the step by which an object's size grows. */
  static final double LEAST_BYTES = 4;

  private AllocationRule() {}

  static List<Change> judge(List<Sides> allocations, CompareOptions options) {
    List<Change> changes = new ArrayList<>();
    List<Sides> family = new ArrayList<>();
    for (Sides sides : allocations) {
      if (sides.weakness().isPresent()) {
        changes.add(sides.open());
      } else if (Math.max(sides.before().score(), sides.after().score())
          < BenchmarkResult.SMALLEST_OBJECT) {
        changes.add(sides.open().judged(Verdict.SAME, Basis.NO_ALLOCATION, new Interval(1, 1, 1)));
      } else if (sides.screeningOnly()) {
        changes.add(notShownToChange(sides, options, allocations.size()));
      } else {
        family.add(sides);
      }
    }
    double[] more = family.stream().mapToDouble(sides -> pValue(sides, 1, options)).toArray();
    double[] less = family.stream().mapToDouble(sides -> pValue(sides, -1, options)).toArray();
    double moreCutOff = Corrections.holm(more, LEVEL);
    double lessCutOff = Corrections.holm(less, LEVEL);
    for (int k = 0; k < family.size(); k++) {
      Sides sides = family.get(k);
      if (more[k] <= moreCutOff) {
        changes.add(sides.open().judged(Verdict.REGRESSED, Basis.FORKS, ratio(sides)));
      } else if (less[k] <= lessCutOff) {
        changes.add(sides.open().judged(Verdict.IMPROVED, Basis.FORKS, ratio(sides)));
      } else {
        changes.add(notShownToChange(sides, options, family.size()));
      }
    }
    return changes;
  }

  private static double pValue(Sides sides, int sign, CompareOptions options) {
    Difference difference = sides.difference(Fork::mean);
    return sign * difference.estimate() < bytes(sides, options.threshold())
        ? 1
        : difference.pValue(sign);
  }

  private static Change notShownToChange(Sides sides, CompareOptions options, int tests) {
    Change open = sides.open();
    Difference difference = sides.difference(Fork::mean);
    double margin = bytes(sides, options.margin());
    return difference.isWithin(margin)
        ? open.judged(Verdict.SAME, open.basis(), ratio(sides))
        : open.undecided(
            open.basis(),
            ratio(sides),
            difference.forksNeeded(bytes(sides, options.threshold()), margin, LEVEL / tests));
  }

  private static double bytes(Sides sides, double share) {
    return Math.max(LEAST_BYTES, share * sides.before().score());
  }

  /** Returns the difference's interval as a ratio to the old mean. */
  private static Interval ratio(Sides sides) {
    Interval bytes = sides.difference(Fork::mean).interval(0.025);
    double old = sides.before().score();
    double base = Costs.bytes(old);
    return new Interval(
        Costs.bytes(old + bytes.estimate()) / base,
        Costs.bytes(old + bytes.low()) / base,
        Costs.bytes(old + bytes.high()) / base);
  }
}
