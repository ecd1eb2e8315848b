package org.plumbline.benchmarks.tracking.forks;

import java.util.List;
import org.plumbline.benchmarks.tracking.results.BenchmarkId;
import org.plumbline.benchmarks.tracking.results.Mode;

/**
 * What one fork runs: a JMH method in one mode with its parameters set, or a whole command.
 *
 * @param id its threads are left unknown
 * @param jvms how many JVMs JMH forks for it: more than one with warm-up forks, or with a parameter
 *     whose values cannot be set on the command line; none for a command
 * @param modules the {@code --add-modules} flags among its annotations
 */
public record BenchmarkCase(
    BenchmarkId id, Phase warmup, Phase measurement, long jvms, List<String> modules) {
  /** About what it takes to start JMH, or one of its forks, and to end it. */
  private static final double START_SECONDS = 0.4;

  /** A number of iterations, each of so many seconds. */
  public record Phase(int iterations, double seconds) {
    double total(double longestIteration) {
      return iterations * Math.min(seconds, longestIteration);
    }
  }

  static BenchmarkCase ofCommand(String name) {
    return new BenchmarkCase(BenchmarkId.of(name), new Phase(0, 0), new Phase(0, 0), 0, List.of());
  }

  /** Tells whether it is a command, whose time and benchmarks are unknown until it has run. */
  public boolean isCommand() {
    return jvms == 0;
  }

  /** Returns the expected time, without setup code, and without single shots' unknown length. */
  public double seconds(double longestIteration) {
    double timed =
        id.mode() == Mode.SINGLE_SHOT
            ? 0
            : warmup.total(longestIteration) + measurement.total(longestIteration);
    return isCommand() ? 0 : START_SECONDS + jvms * (START_SECONDS + timed);
  }
}
