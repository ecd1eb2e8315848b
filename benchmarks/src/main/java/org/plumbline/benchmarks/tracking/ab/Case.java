package org.plumbline.benchmarks.tracking.ab;

import java.util.List;
import org.plumbline.benchmarks.tracking.results.BenchmarkId;
import org.plumbline.benchmarks.tracking.results.Mode;

/**
 * What one start of JMH runs in one jar: a method in one mode with its parameters set.
 *
 * @param id its threads are left unknown
 * @param jvms how many JVMs JMH forks for it: more than one with warm-up forks, or with a parameter
 *     whose values cannot be set on the command line
 * @param modules the {@code --add-modules} flags among its annotations
 */
record Case(BenchmarkId id, Phase warmup, Phase measurement, long jvms, List<String> modules) {
  /** About what it takes to start JMH, or one of its forks, and to end it. */
  private static final double START_SECONDS = 0.4;

  /** A number of iterations, each of so many seconds. */
  record Phase(int iterations, double seconds) {
    double total(double longestIteration) {
      return iterations * Math.min(seconds, longestIteration);
    }
  }

  /** Returns the expected time, without setup code, and without single shots' unknown length. */
  double seconds(double longestIteration) {
    double timed =
        id.mode() == Mode.SINGLE_SHOT
            ? 0
            : warmup.total(longestIteration) + measurement.total(longestIteration);
    return START_SECONDS + jvms * (START_SECONDS + timed);
  }
}
