package org.plumbline.reports.table;

import static org.plumbline.benchmarks.io.Excerpts.quote;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.util.MathArrays;
import org.plumbline.core.train.Dataset;
import org.plumbline.core.train.Variable;
import org.plumbline.reports.document.Numbers;

/** Notices a target that is constant, that looks like classes, or that one input gives away. */
final class TargetWarnings {
  /** The share of a target's variance above which one input alone is suspect. */
  private static final double SUSPECT = 0.95;

  private static final int MOST_ROWS = 20_000;

  private TargetWarnings() {}

  static List<String> of(Dataset data) {
    List<String> warnings = new ArrayList<>();
    int step = 1 + data.rows() / MOST_ROWS;
    Dataset sample =
        data.select(IntStream.range(0, data.rows() / step).map(i -> i * step).toArray());
    for (Variable target : data.targets()) {
      String name = quote(target.name());
      double[] kinds = WildValues.different(data.values(target));
      if (kinds.length == 1) {
        warnings.add("The target " + name + " is the same in every row.");
      } else if (!target.isCategorical()
          && !data.hasYesNoTargets()
          && kinds.length <= Math.min(ColumnRole.FEW, data.rows() / 3)
          && Arrays.stream(kinds).allMatch(value -> value == Math.rint(value))) {
        warnings.add(
            Cells.phrase(
                "The target %s takes only %s whole numbers. If they are classes, add --categorical %1$s.",
                name, kinds.length));
      }
      double[] y = sample.values(target);
      for (Variable input : data.inputs()) {
        // A column of categories stands for the other column's mean in each.
        double[] x = input.width() > 1 ? means(sample.values(input), y) : sample.values(input);
        boolean classes = input.width() == 1 && target.width() > 1;
        double share = explained(x, classes ? means(y, x) : y);
        // A few rows for each fitted value are explained well by chance.
        if (share > SUSPECT && y.length >= 10 * input.width()) {
          warnings.add(
              Cells.phrase(
                  "The input %s alone explains %s of the variance of %s. If it will not be known when you predict, leave it out with --ignore.",
                  quote(input.name()), Numbers.percent(share), name));
        }
      }
    }
    return warnings;
  }

  /** Returns the square of Pearson's correlation, or 0 for a constant. */
  private static double explained(double[] x, double[] y) {
    return Math.min(
        1, Math.pow(MathArrays.linearCombination(standardized(x), standardized(y)) / x.length, 2));
  }

  /** Replaces each value by the mean of its group, where groups are numbered from 0. */
  private static double[] means(double[] groups, double[] values) {
    double[] sums = new double[(int) StatUtils.max(groups) + 1];
    int[] counts = new int[sums.length];
    for (int r = 0; r < values.length; r++) {
      sums[(int) groups[r]] += values[r];
      counts[(int) groups[r]]++;
    }
    return Arrays.stream(groups).map(g -> sums[(int) g] / counts[(int) g]).toArray();
  }

  /** Divides by the range first, since squares would overflow or vanish in extreme units. */
  private static double[] standardized(double[] values) {
    double range = StatUtils.max(values) - StatUtils.min(values);
    double mean = StatUtils.mean(values);
    double[] centered =
        Arrays.stream(values).map(v -> range == 0 ? 0 : (v - mean) / range).toArray();
    double deviation = Math.sqrt(StatUtils.sumSq(centered) / values.length);
    return range == 0 ? centered : Arrays.stream(centered).map(v -> v / deviation).toArray();
  }
}
