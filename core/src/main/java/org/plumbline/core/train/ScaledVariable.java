package org.plumbline.core.train;

import java.util.DoubleSummaryStatistics;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.plumbline.core.internal.Require;

/**
 * A column with the map z = (x - center) / scale to the network's units. Where a column feeds one
 * input for each category, x is 1 for the row's category and 0 for the others.
 *
 * @param low the least value in the training rows, or -∞ if that is not known
 * @param high the greatest, or ∞
 */
public record ScaledVariable(
    Variable column, double center, double scale, double low, double high) {
  /** Checks that the center and the scale are within the range of values. */
  public ScaledVariable {
    Require.positive("the scale of '" + column.name() + "'", scale);
    if (!(Math.abs(center) <= Variable.MAX_MAGNITUDE && scale <= 2 * Variable.MAX_MAGNITUDE)) {
      throw new IllegalArgumentException(
          "the center and scale of '"
              + column.name()
              + "' must be within ±"
              + Variable.MAX_MAGNITUDE);
    }
  }

  /** Leaves the training range unknown. */
  public ScaledVariable(Variable column, double center, double scale) {
    this(column, center, scale, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
  }

  /** Returns whether the value is outside the training range by more than half its width. */
  public boolean isFarOutside(double value) {
    double margin = (high - low) / 2;
    return hasRange() && (value < low - margin || value > high + margin);
  }

  /** Returns whether the training range is known and holds the value. */
  public boolean covers(double value) {
    return hasRange() && value >= low && value <= high;
  }

  /** Returns this column with a training range that holds these values too. */
  ScaledVariable covering(int rows, IntToDoubleFunction value) {
    DoubleSummaryStatistics all = IntStream.range(0, rows).mapToDouble(value).summaryStatistics();
    if (hasRange()) {
      all.accept(low);
      all.accept(high);
    }
    return new ScaledVariable(column, center, scale, all.getMin(), all.getMax());
  }

  /** Returns whether the training range is known. */
  public boolean hasRange() {
    return Double.isFinite(low) && Double.isFinite(high) && !column.isCategorical();
  }

  /** Maps the values to mean 0 and variance 1, a constant to 0, and leaves indicators alone. */
  static ScaledVariable standardized(Variable column, int rows, IntToDoubleFunction value) {
    if (column.width() > 1) {
      return new ScaledVariable(column, 0, 1);
    }
    DoubleSummaryStatistics all = IntStream.range(0, rows).mapToDouble(value).summaryStatistics();
    double range = all.getMax() - all.getMin();
    if (range < Double.MIN_NORMAL) {
      double only = all.getMin();
      return new ScaledVariable(column, only, only == 0 ? 1 : Math.abs(only), only, only);
    }
    double mean = Math.min(Math.max(all.getAverage(), all.getMin()), all.getMax());
    double squares = 0;
    for (int r = 0; r < rows; r++) {
      // In units of the range, so that tiny values do not underflow when squared.
      double deviation = (value.applyAsDouble(r) - mean) / range;
      squares += deviation * deviation;
    }
    return new ScaledVariable(
        column, mean, range * Math.sqrt(squares / rows), all.getMin(), all.getMax());
  }

  /** Maps [0, 1] to the range of a tanh output, or [-1, 1] if a value is negative. */
  static ScaledVariable forTanhOutput(Variable column, int rows, IntToDoubleFunction value) {
    DoubleSummaryStatistics all = IntStream.range(0, rows).mapToDouble(value).summaryStatistics();
    if (all.getMin() < -1 || all.getMax() > 1) {
      throw new IllegalArgumentException(
          "tanh outputs need targets from 0 to 1 or from -1 to 1, but '"
              + column.name()
              + "' runs from "
              + all.getMin()
              + " to "
              + all.getMax());
    }
    return all.getMin() < 0
        ? new ScaledVariable(column, 0, 1)
        : new ScaledVariable(column, 0.5, 0.5);
  }

  /** Returns the column's name. */
  public String name() {
    return column.name();
  }

  /** Returns what the value puts into the network input at this offset from the column's first. */
  double toNetwork(double value, int offset) {
    double x = column.width() == 1 ? value : value == offset ? 1 : 0;
    // A row far outside the training rows must saturate the units, not overflow.
    return Math.max(
        -Variable.MAX_MAGNITUDE, Math.min(Variable.MAX_MAGNITUDE, (x - center) / scale));
  }

  double fromNetwork(double output) {
    return center + scale * output;
  }
}
