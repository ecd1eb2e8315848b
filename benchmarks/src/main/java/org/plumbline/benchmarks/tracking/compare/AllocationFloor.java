package org.plumbline.benchmarks.tracking.compare;

import java.util.List;
import org.plumbline.benchmarks.tracking.internal.Costs;
import org.plumbline.benchmarks.tracking.results.BenchmarkResult;
import org.plumbline.benchmarks.tracking.results.Measurement;
import org.plumbline.benchmarks.tracking.results.Units;

/**
 * The bytes per operation that count as none. JMH's own allocation is shared among an iteration's
 * operations, so code that allocates nothing shows a few bytes if it is slow, and next to none if
 * it is fast. A fixed floor would hide what {@code @OperationsPerInvocation} has divided.
 */
public final class AllocationFloor {
  /** The lowest floor. */
  public static final double LEAST = 0.01;

  private static final double SMALLEST_OBJECT = 16;

  /** JMH allocates some 7 KB in an iteration, which seldom lasts less than a tenth of a second. */
  private static final double HARNESS_BYTES_PER_SECOND = 200_000;

  private AllocationFloor() {}

  /** Returns the floor for the results of one benchmark: from 0.01 bytes up to one object. */
  public static double of(List<BenchmarkResult> results) {
    double rate = HARNESS_BYTES_PER_SECOND;
    double longest = 0;
    for (BenchmarkResult result : results) {
      Measurement bytes = result.allocation();
      double seconds = Units.seconds(result.primary().score(), result.primary().unit());
      if (bytes != null && Costs.isUsable(seconds) && bytes.score() >= 0) {
        // The harness cannot have allocated more than all that was counted.
        rate = Math.min(rate, 4 * bytes.score() / seconds);
        longest = Math.max(longest, seconds);
      }
    }
    return longest == 0
        ? SMALLEST_OBJECT
        : Math.max(LEAST, Math.min(SMALLEST_OBJECT, rate * longest));
  }

  /** Returns an amount for use in a ratio, where none stands for a sixteenth of the floor. */
  public static double forRatio(double amount, double floor) {
    return amount < floor ? floor / SMALLEST_OBJECT : amount;
  }
}
