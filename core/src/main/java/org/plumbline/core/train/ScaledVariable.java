package org.plumbline.core.train;

import static org.plumbline.core.train.Variable.MAX_MAGNITUDE;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import org.plumbline.core.internal.Require;
import org.plumbline.core.network.OutputKind;

/**
 * A column with the map z = (x - center) / scale to the network's units. Where a column feeds one
 * input for each category, x is 1 for the row's category and 0 for the others.
 *
 * @param low the least value in the training rows, or -∞ if that is not known
 * @param high the greatest, or ∞
 */
public record ScaledVariable(
    Variable column, double center, double scale, double low, double high) {
  public ScaledVariable {
    Require.positive("the scale of '" + column.name() + "'", scale);
    boolean within = Math.abs(center) <= MAX_MAGNITUDE && scale <= 2 * MAX_MAGNITUDE;
    Require.that(within, "the center and scale of '%s' must be within ±1e100", column.name());
    Require.that(low <= high, "the low of '%s' must not be above its high", column.name());
    low = column.isCategorical() ? Double.NEGATIVE_INFINITY : low;
    high = column.isCategorical() ? Double.POSITIVE_INFINITY : high;
  }

  /** Leaves the training range unknown. */
  public ScaledVariable(Variable column, double center, double scale) {
    this(column, center, scale, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
  }

  /** Returns whether the value is outside the training range by more than half its width. */
  public boolean isFarOutside(double value) {
    double margin = (high - low) / 2;
    return value < low - margin || value > high + margin;
  }

  /** Returns whether the training range is known and holds the value. */
  public boolean covers(double value) {
    return hasRange() && value >= low && value <= high;
  }

  /** Returns this column with a training range that holds these values too. */
  ScaledVariable covering(double[] values) {
    DoubleSummaryStatistics all = Arrays.stream(values).summaryStatistics();
    double least = hasRange() ? Math.min(low, all.getMin()) : all.getMin();
    double greatest = hasRange() ? Math.max(high, all.getMax()) : all.getMax();
    return new ScaledVariable(column, center, scale, least, greatest);
  }

  public boolean hasRange() {
    return Double.isFinite(low) && Double.isFinite(high);
  }

  /**
   * Scales a column for units of this kind: to mean 0 and variance 1 for linear ones, and from [0,
   * 1] or [-1, 1] to the range of tanh. A constant goes to 0, and indicators stay as they are.
   */
  static ScaledVariable of(Variable column, double[] values, OutputKind kind) {
    if (column.width() > 1 || kind == OutputKind.SOFTMAX) {
      return new ScaledVariable(column, 0, 1);
    }
    DoubleSummaryStatistics all = Arrays.stream(values).summaryStatistics();
    double low = all.getMin();
    double high = all.getMax();
    if (kind == OutputKind.TANH) {
      String message =
          "tanh outputs need targets from 0 to 1 or from -1 to 1, but '%s' runs from %s to %s";
      Require.that(low >= -1 && high <= 1, message, column.name(), low, high);
      return low < 0 ? new ScaledVariable(column, 0, 1) : new ScaledVariable(column, 0.5, 0.5);
    }
    double range = high - low;
    if (range < Double.MIN_NORMAL) {
      return new ScaledVariable(column, low, low == 0 ? 1 : Math.abs(low), low, low);
    }
    double mean = Math.min(Math.max(all.getAverage(), low), high);
    double squares = 0;
    for (double value : values) {
      // In units of the range, so that tiny values do not underflow when squared.
      squares += (value - mean) / range * ((value - mean) / range);
    }
    return new ScaledVariable(column, mean, range * Math.sqrt(squares / values.length), low, high);
  }

  public String name() {
    return column.name();
  }

  /** Returns what the value puts into the network input at this offset from the column's first. */
  double toNetwork(double value, int offset) {
    double x = column.width() == 1 ? value : value == offset ? 1 : 0;
    // A row far outside the training rows must saturate the units, not overflow.
    return Math.max(-MAX_MAGNITUDE, Math.min(MAX_MAGNITUDE, (x - center) / scale));
  }

  double fromNetwork(double output) {
    return center + scale * output;
  }
}
