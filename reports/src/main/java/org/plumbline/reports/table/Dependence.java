package org.plumbline.reports.table;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.math3.special.Beta;
import org.apache.commons.math3.stat.StatUtils;

/** How much of one column's variance another explains. */
final class Dependence {
  /** Fewer rows cannot show that a column has no effect. */
  private static final int LEAST_ROWS = 100;

  /** The chance of finding an effect where there is none, which only costs a question. */
  private static final double LEVEL = 0.1;

  private static final int SWEEPS = 4;

  private Dependence() {}

  /**
   * Returns whether y may depend on x in any shape, by analyses of variance among 2, 4, 8... ranges
   * of x. They look at y, at what the other inputs leave of it, where a weak effect shows, and at
   * that residual's size and its product with each input, where an interaction shows.
   */
  static boolean isPossible(double[] x, double[] y, List<double[]> others) {
    int n = y.length;
    double[] residual = standardized(y);
    int ranges = (int) Math.min(Math.sqrt(n), 1 + n / (10.0 * others.size()));
    for (int i = 0; i < SWEEPS * others.size(); i++) {
      double[] z = standardized(others.get(i % others.size()));
      double slope = StatUtils.mean(product(z, residual));
      Arrays.setAll(residual, r -> residual[r] - slope * z[r]);
      if (i >= (SWEEPS - 1) * others.size()) {
        double[] curve = means(ranges(z, ranges), residual);
        Arrays.setAll(residual, r -> residual[r] - curve[r]);
      }
    }
    List<double[]> series = new ArrayList<>(List.of(y, residual, product(residual, residual)));
    others.forEach(z -> series.add(product(standardized(z), residual)));
    double least = 1;
    int tests = 0;
    for (int count = 2; count <= n / 2; count *= 2) {
      double[] groups = ranges(x, count);
      int filled = WildValues.different(groups).length;
      for (double[] values : count > 4 ? series.subList(0, 2) : series) {
        double share = explained(means(groups, values), values);
        double chance = Beta.regularizedBeta(1 - share, (n - filled) / 2.0, (filled - 1) / 2.0);
        least = chance < least ? chance : least;
        tests++;
      }
    }
    return n < LEAST_ROWS || least * tests < LEVEL;
  }

  /** Returns the square of Pearson's correlation, or 0 for a constant. */
  static double explained(double[] x, double[] y) {
    return Math.min(1, Math.pow(StatUtils.mean(product(standardized(x), standardized(y))), 2));
  }

  /** Replaces each value by the mean of its group, where groups are numbered from 0. */
  static double[] means(double[] groups, double[] values) {
    double[] sums = new double[(int) StatUtils.max(groups) + 1];
    int[] counts = new int[sums.length];
    for (int r = 0; r < values.length; r++) {
      sums[(int) groups[r]] += values[r];
      counts[(int) groups[r]]++;
    }
    return Arrays.stream(groups).map(g -> sums[(int) g] / counts[(int) g]).toArray();
  }

  /** Numbers each value by its range, among so many that hold equally many different values. */
  private static double[] ranges(double[] x, long count) {
    double[] different = WildValues.different(x);
    return Arrays.stream(x)
        .map(v -> Math.floorDiv(Arrays.binarySearch(different, v + 0.0) * count, different.length))
        .toArray();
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

  private static double[] product(double[] a, double[] b) {
    return IntStream.range(0, a.length).mapToDouble(r -> a[r] * b[r]).toArray();
  }
}
