package org.plumbline.benchmarks.tracking.compare;

import java.util.OptionalInt;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntPredicate;
import org.apache.commons.statistics.distribution.NormalDistribution;
import org.plumbline.benchmarks.tracking.internal.StudentT;
import org.plumbline.benchmarks.tracking.results.Interval;

/**
 * A difference of means for Student's t-test, with standard error √(variance (1/n₁ + 1/n₂)). The
 * variance is pooled where the sides have equally many forks, since the error is then right
 * whatever their noise. Otherwise it is Welch's, and the smaller side is taken to be no quieter
 * than the larger: a few forks may agree by luck.
 *
 * @param variance of one fork; for pairs, half that of their differences
 * @param degrees the variance's degrees of freedom
 */
record Difference(
    double estimate, double variance, int degrees, int oldForks, int newForks, boolean paired) {
  /** No more forks than this are proposed. */
  static final int MOST_FORKS = 1000;

  /** Forks that agree to every digit must not make a last-digit difference certain. */
  private static final double LEAST_VARIANCE = 1e-12;

  private static final NormalDistribution NORMAL = NormalDistribution.of(0, 1);

  static Difference ofGroups(double[] before, double[] after) {
    double estimate = mean(after) - mean(before);
    double[] few = before.length < after.length ? before : after;
    double[] many = before.length < after.length ? after : before;
    int degrees = few.length + many.length - 2;
    double variance = (squares(few) + squares(many)) / degrees;
    if (few.length < many.length) {
      double ofMany = Math.max(LEAST_VARIANCE, squares(many) / (many.length - 1));
      double a = Math.max(ofMany, squares(few) / (few.length - 1)) / few.length;
      double b = ofMany / many.length;
      variance = (a + b) / (1.0 / few.length + 1.0 / many.length);
      // Satterthwaite's degrees of freedom.
      degrees =
          Math.max(
              1,
              (int) ((a + b) * (a + b) / (a * a / (few.length - 1) + b * b / (many.length - 1))));
    }
    return new Difference(estimate, variance, degrees, before.length, after.length, false);
  }

  static Difference ofPairs(double[] before, double[] after) {
    int count = before.length;
    double[] differences = new double[count];
    for (int k = 0; k < count; k++) {
      differences[k] = after[k] - before[k];
    }
    double variance = squares(differences) / (count - 1) / 2;
    return new Difference(mean(differences), variance, count - 1, count, count, true);
  }

  /**
   * Returns this with the variance (d s² + s₀²) / (d + 1): the moderated t of Smyth, "Linear models
   * and empirical Bayes methods for assessing differential expression in microarray experiments",
   * 2004, with a prior of one degree of freedom. Few forks that agree by luck then count for less.
   */
  Difference shrunkToward(double prior) {
    return withVariance((degrees * variance + prior) / (degrees + 1), degrees + 1);
  }

  Difference withVariance(double newVariance, int newDegrees) {
    return new Difference(estimate, newVariance, newDegrees, oldForks, newForks, paired);
  }

  /** Returns what so many more forks a side would give, with the same mean and noise. */
  Difference withMoreForks(int more) {
    int freedom = degrees + (paired ? more : 2 * more);
    return new Difference(estimate, variance, freedom, oldForks + more, newForks + more, paired);
  }

  /** Returns the ratio with its 95% interval, for a difference of logarithms. */
  Interval ratio() {
    return interval(0.025).exp();
  }

  double chanceAbove(double bound) {
    return StudentT.tail(degrees, (bound - estimate) / error(oldForks, newForks));
  }

  /** Returns the one-sided p-value for a rise (sign 1) or a fall (sign −1). */
  double pValue(int sign) {
    return StudentT.tail(degrees, sign * estimate / error(oldForks, newForks));
  }

  /** Returns the interval that leaves out {@code tail} on each side. */
  Interval interval(double tail) {
    double halfWidth = StudentT.critical(degrees, tail) * error(oldForks, newForks);
    return new Interval(estimate, estimate - halfWidth, estimate + halfWidth);
  }

  /** Tells whether the 90% interval lies within ±margin: two one-sided tests at 5%. */
  boolean isWithin(double margin) {
    Interval interval = interval(0.05);
    return interval.low() > -margin && interval.high() < margin;
  }

  /**
   * Returns the fewest forks a side that 4 times in 5 would show this difference to reach the
   * threshold at the level, or to be within the margin.
   */
  OptionalInt forksNeeded(double threshold, double margin, double level) {
    IntPredicate decides = forks -> chanceToDecide(forks, threshold, margin, level) >= 0.8;
    int tooFew = Math.min(oldForks, newForks);
    int enough = MOST_FORKS;
    if (tooFew >= enough || !decides.test(enough)) {
      return OptionalInt.empty();
    }
    while (enough - tooFew > 1) {
      int middle = (tooFew + enough) / 2;
      if (decides.test(middle)) {
        enough = middle;
      } else {
        tooFew = middle;
      }
    }
    return OptionalInt.of(enough);
  }

  /** A new estimate is normal about this one. It decides above one bound, or within another. */
  private double chanceToDecide(int forks, double threshold, double margin, double level) {
    int freedom = paired ? forks - 1 : 2 * forks - 2;
    double error = error(forks, forks);
    double changed = Math.max(threshold, StudentT.critical(freedom, level) * error);
    double same = Math.max(0, margin - StudentT.critical(freedom, 0.05) * error);
    DoubleUnaryOperator above =
        bound -> NORMAL.survivalProbability((bound - Math.abs(estimate)) / error);
    return above.applyAsDouble(changed)
        + above.applyAsDouble(-same)
        - above.applyAsDouble(Math.min(same, changed));
  }

  private double error(int oldCount, int newCount) {
    return Math.sqrt(Math.max(variance, LEAST_VARIANCE) * (1.0 / oldCount + 1.0 / newCount));
  }

  static double mean(double[] values) {
    double sum = 0;
    for (double value : values) {
      sum += value;
    }
    return sum / values.length;
  }

  static double squares(double[] values) {
    double mean = mean(values);
    double sum = 0;
    for (double value : values) {
      sum += (value - mean) * (value - mean);
    }
    return sum;
  }
}
