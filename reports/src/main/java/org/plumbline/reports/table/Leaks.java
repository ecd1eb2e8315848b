package org.plumbline.reports.table;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.correlation.PearsonsCorrelation;
import org.plumbline.core.train.Column;
import org.plumbline.core.train.Dataset;

/** Finds an input that nearly gives a target away, as a second measure of the same thing does. */
final class Leaks {
  /** The share of a target's variance above which one input alone is suspect. */
  private static final double SUSPECT = 0.95;

  private static final int LEAST_ROWS = 10;
  private static final int MOST_ROWS = 20_000;

  private Leaks() {}

  static List<String> in(Dataset data) {
    List<String> warnings = new ArrayList<>();
    int step = 1 + data.rows() / MOST_ROWS;
    int[] rows = IntStream.range(0, data.rows() / step).map(i -> i * step).toArray();
    for (int m = 0; m < data.targets().size(); m++) {
      int target = m;
      double[] y = withinOne(IntStream.of(rows).mapToDouble(r -> data.target(r, target)).toArray());
      for (int c = 0; c < data.inputs().size(); c++) {
        int input = c;
        Column column = data.inputs().get(c);
        // A few rows for each fitted value are explained well by chance.
        if (rows.length < LEAST_ROWS * column.width()) {
          continue;
        }
        double[] x = IntStream.of(rows).mapToDouble(r -> data.input(r, input)).toArray();
        double r =
            new PearsonsCorrelation()
                .correlation(column.width() > 1 ? means(column, x, y) : withinOne(x), y);
        if (r * r > SUSPECT) {
          warnings.add(
              String.format(
                  Locale.ROOT,
                  "The input %s alone explains %.1f%% of the variance of %s. If it will not be"
                      + " known when you predict, leave it out with --ignore.",
                  Cells.quote(column.name()),
                  100 * r * r,
                  Cells.quote(data.targets().get(m).name())));
        }
      }
    }
    return warnings;
  }

  /** A correlation multiplies sums of squares, which would overflow or vanish in extreme units. */
  private static double[] withinOne(double[] values) {
    double largest = DoubleStream.of(values).map(Math::abs).max().orElseThrow();
    return DoubleStream.of(values).map(value -> value / largest).toArray();
  }

  /** Returns for each row the mean target of its category. */
  private static double[] means(Column column, double[] categories, double[] y) {
    double[] sums = new double[column.width()];
    int[] counts = new int[column.width()];
    for (int r = 0; r < y.length; r++) {
      sums[(int) categories[r]] += y[r];
      counts[(int) categories[r]]++;
    }
    return IntStream.range(0, y.length)
        .mapToDouble(r -> sums[(int) categories[r]] / counts[(int) categories[r]])
        .toArray();
  }
}
