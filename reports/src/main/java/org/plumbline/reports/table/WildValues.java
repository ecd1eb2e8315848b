package org.plumbline.reports.table;

import static org.plumbline.benchmarks.io.Excerpts.quote;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.IntToLongFunction;
import java.util.regex.Pattern;
import org.apache.commons.lang3.ArrayUtils;
import org.plumbline.core.train.Dataset;
import org.plumbline.core.train.Variable;
import org.plumbline.reports.document.Numbers;

/**
 * Finds a value that does not belong with the others: a code for "missing", such as -200, or a slip
 * that would outweigh all the other rows of a target. A heavy tail is neither, since its values
 * thin out step by step.
 */
final class WildValues {
  private static final Pattern NINES = Pattern.compile("-?9{2,}(\\.9+)?");
  private static final int MOST_SLIPS = 5;
  private static final int FEW = 5;
  private static final int TAIL = 18;

  /** In a Pareto tail, a step this many times the mean comes with a chance below 1%. */
  private static final double STEPS = 6;

  /** A value, and the rows that hold it. */
  record Outlier(double value, long rows) {
    String text() {
      return CsvOutput.number(value).replaceFirst("\\.0$", "");
    }
  }

  private WildValues() {}

  /**
   * Stops at the first wild value, looking at the targets first.
   *
   * @param real whether such a value is known to be real in the data's column of this index
   */
  static void refuse(Dataset data, IntToLongFunction lines, BiPredicate<Integer, Double> real) {
    for (int c = data.columns().size() - 1; c >= 0; c--) {
      Variable column = data.columns().get(c);
      double[] values = column.isCategorical() ? new double[0] : data.values(column);
      Outlier wild = in(values, c >= data.inputs().size()).orElse(null);
      if (wild != null && !real.test(c, wild.value)) {
        String cause =
            "%s stands far from all other values, in %s, and would distort the result; mend it, or say --missing %1$s if it means that none is known, or --keep %3$s if it is real";
        String rows = Numbers.count(wild.rows, "row");
        long line = lines.applyAsLong(ArrayUtils.indexOf(values, wild.value));
        throw Row.refusal(
            line, column.name(), Cells.phrase(cause, wild.text(), rows, quote(column.name())));
      }
    }
  }

  static Optional<Outlier> in(double[] values, boolean target) {
    double[] rising = different(values);
    double[] negated = new double[rising.length];
    Arrays.setAll(negated, i -> -rising[rising.length - 1 - i]);
    return atEnd(values, negated, -1, target).or(() -> atEnd(values, rising, 1, target));
  }

  /** Returns each value once, in rising order. A stream's distinct() would box them all. */
  static double[] different(double[] values) {
    double[] sorted = values.clone();
    Arrays.sort(sorted);
    int count = 0;
    for (double value : sorted) {
      if (count == 0 || value != sorted[count - 1]) {
        sorted[count++] = value + 0.0;
      }
    }
    return Arrays.copyOf(sorted, count);
  }

  private static Optional<Outlier> atEnd(
      double[] values, double[] rising, int sign, boolean target) {
    int lowest = Math.max(2, rising.length - Math.min(MOST_SLIPS, 1 + rising.length / 10));
    for (int i = rising.length - 1; i >= lowest; i--) {
      int near = Math.min(i - 1, TAIL);
      double gap = rising[i] - rising[i - 1];
      boolean broken = breaksTheTail(rising, i);
      if (!broken && gap <= 10 * (rising[i - 1] - rising[i - 1 - near]) / near) {
        continue;
      }
      double value = sign * rising[i] + 0.0;
      long rows = Arrays.stream(values).filter(v -> v == value).count();
      boolean whole = value != 0 && value == Math.rint(value);
      boolean codeLike =
          NINES.matcher(Numbers.compact(value)).matches()
              || (whole && value < 0 && sign * rising[i - 1] >= 0);
      // A few levels have no tail to measure, and a level that is meant comes more than once.
      boolean stray = i < FEW && rows == 1 && values.length >= 4 * FEW;
      if ((codeLike && (broken || rows > 1))
          || (broken && whole && rows > 1)
          || (target && (broken || codeLike || stray) && dominates(values, value, sign))) {
        return Optional.of(new Outlier(value, rows));
      }
    }
    return Optional.empty();
  }

  /**
   * Returns whether the gap below the value is wider than all values under it, and on a logarithmic
   * scale many times the mean step among the next ones, which is Hill's estimate of a tail. That
   * scale starts at the lower quartile, and further down where zero bounds the other tail.
   */
  private static boolean breaksTheTail(double[] rising, int i) {
    int tail = Math.min(TAIL, i / 2);
    if (i < FEW || rising[i] - rising[i - 1] <= rising[i - 1] - rising[0]) {
      return false;
    }
    double origin = rising[(i - 4) / 4];
    if (rising[0] >= 0) {
      origin = Math.max(rising[0], 2 * origin - rising[i / 2]);
    }
    double hill = 0;
    for (int k = 1; k <= tail; k++) {
      hill += Math.log((rising[i - k] - origin) / (rising[i - tail - 1] - origin)) / tail;
    }
    return Math.log((rising[i] - origin) / (rising[i - 1] - origin)) > STEPS * hill;
  }

  /** Returns whether the rows from this value outward hold most of the variance. Zeros are real. */
  private static boolean dominates(double[] values, double value, int sign) {
    double[] rest = Arrays.stream(values).filter(v -> sign * v < sign * value).toArray();
    double mean = Arrays.stream(rest).average().orElseThrow();
    double squares = Arrays.stream(rest).map(v -> Math.pow((v - mean) / (value - mean), 2)).sum();
    int outer = values.length - rest.length;
    return squares < outer && (value != 0 || outer == 1);
  }
}
