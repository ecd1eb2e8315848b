package org.plumbline.reports.table;

import static org.plumbline.benchmarks.io.Excerpts.quote;
import static org.plumbline.reports.table.TableErrors.phrase;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.correlation.PearsonsCorrelation;
import org.plumbline.core.train.Dataset;
import org.plumbline.core.train.Variable;
import org.plumbline.reports.document.Numbers;

/** Notices a target that is constant, that looks like classes, or that one input gives away. */
final class TargetWarnings {
  /** The share of a target's variance above which one input alone is suspect. */
  private static final double SUSPECT = 0.95;

  private static final int MOST_ROWS = 20_000;
  static final int MOST_CLASSES = 12;

  private TargetWarnings() {}

  static List<String> of(Dataset data) {
    List<String> warnings = new ArrayList<>();
    int step = 1 + data.rows() / MOST_ROWS;
    int[] rows = IntStream.range(0, data.rows() / step).map(i -> i * step).toArray();
    for (int m = 0; m < data.targets().size(); m++) {
      int at = m;
      Variable target = data.targets().get(m);
      String name = quote(target.name());
      double[] y = IntStream.of(rows).mapToDouble(r -> data.target(r, at)).toArray();
      long kinds = WildValues.different(y).length;
      if (IntStream.range(0, data.rows()).allMatch(r -> data.target(r, at) == y[0])) {
        warnings.add("The target " + name + " is the same in every row.");
      } else if (!target.isCategorical()
          && !data.hasYesNoTargets()
          && kinds <= Math.min(MOST_CLASSES, y.length / 3)
          && Arrays.stream(y).allMatch(value -> value == Math.rint(value))) {
        warnings.add(
            phrase(
                "The target %s takes only %s whole numbers. If they are classes, add --categorical %s.",
                name, kinds, name));
      }
      for (int c = 0; c < data.inputs().size(); c++) {
        int input = c;
        Variable column = data.inputs().get(c);
        double[] x = IntStream.of(rows).mapToDouble(r -> data.input(r, input)).toArray();
        // A few rows for each fitted value are explained well by chance.
        double share = rows.length < 10 * column.width() ? 0 : explained(column, x, target, y);
        if (share > SUSPECT) {
          warnings.add(
              phrase(
                      "The input %s alone explains %s of the variance of %s.",
                      quote(column.name()), Numbers.percent(share), name)
                  + " If it will not be known when you predict, leave it out with --ignore.");
        }
      }
    }
    return warnings;
  }

  /** Returns r², where a column of categories stands for the other column's mean in each. */
  private static double explained(Variable input, double[] x, Variable target, double[] y) {
    double[] a = input.width() > 1 ? means(input, x, y) : x;
    double[] b = input.width() == 1 && target.width() > 1 ? means(target, y, x) : y;
    return Math.pow(new PearsonsCorrelation().correlation(withinOne(a), withinOne(b)), 2);
  }

  /** A correlation multiplies sums of squares, which would overflow or vanish in extreme units. */
  private static double[] withinOne(double[] values) {
    double largest = Arrays.stream(values).map(Math::abs).max().orElseThrow();
    return Arrays.stream(values).map(value -> value / largest).toArray();
  }

  private static double[] means(Variable column, double[] categories, double[] values) {
    double[] sums = new double[column.width()];
    int[] counts = new int[column.width()];
    for (int r = 0; r < values.length; r++) {
      sums[(int) categories[r]] += values[r];
      counts[(int) categories[r]]++;
    }
    return Arrays.stream(categories).map(c -> sums[(int) c] / counts[(int) c]).toArray();
  }
}
