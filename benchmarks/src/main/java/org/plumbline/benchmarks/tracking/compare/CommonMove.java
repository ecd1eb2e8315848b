package org.plumbline.benchmarks.tracking.compare;

import java.util.Arrays;
import java.util.OptionalDouble;
import java.util.stream.DoubleStream;
import org.apache.commons.statistics.descriptive.Median;
import org.plumbline.benchmarks.tracking.results.Interval;

/**
 * Sees when nearly all of a suite moves together. The forks of one run share the state of its
 * machine, so no test on them can tell that from a change in code that all benchmarks use.
 */
public final class CommonMove {
  private static final int FEWEST_BENCHMARKS = 5;
  private static final double NEARLY_ALL = 0.8;

  private CommonMove() {}

  /**
   * Returns the median of the benchmarks' slowdowns, if it passes the threshold and four in five of
   * them go at least a quarter as far the same way.
   */
  public static OptionalDouble of(DoubleStream slowdowns, CompareOptions options) {
    double[] logs = slowdowns.map(Math::log).filter(Double::isFinite).toArray();
    double median = Median.withDefaults().evaluate(logs);
    if (logs.length < FEWEST_BENCHMARKS || Math.abs(median) <= Math.log1p(options.threshold())) {
      return OptionalDouble.empty();
    }
    long along = Arrays.stream(logs).filter(log -> log / median >= 0.25).count();
    return along >= NEARLY_ALL * logs.length
        ? OptionalDouble.of(Math.exp(median))
        : OptionalDouble.empty();
  }

  /** Tells whether a slowdown exceeds the common one by the margin, and beyond its interval. */
  public static boolean standsOut(Interval slowdown, double common, CompareOptions options) {
    return slowdown.estimate() > common * (1 + options.margin())
        && (!slowdown.isBounded() || slowdown.low() > common);
  }
}
