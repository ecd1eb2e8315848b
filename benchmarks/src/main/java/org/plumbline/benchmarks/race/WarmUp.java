package org.plumbline.benchmarks.race;

import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import org.plumbline.core.objective.Objective;
import org.plumbline.core.optimize.Optimizer;

/** Runs the contestants in turn, untimed, until the JIT compiler has gone quiet. */
final class WarmUp {
  private static final long WINDOW_NANOS = 250_000_000;
  private static final long TURN_NANOS = 10_000_000;
  private static final long QUIET_NANOS = WINDOW_NANOS / 10;

  private WarmUp() {}

  /** Warms up for at most about {@code longest}. Nothing that the race counts depends on it. */
  static void run(
      List<Optimizer> optimizers, Objective objective, double[] start, Duration longest) {
    double[] budgets = new double[optimizers.size()];
    Arrays.fill(budgets, 8);
    long began = System.nanoTime();
    int quietWindows = 0;
    while (quietWindows < 2 && System.nanoTime() - began < longest.toNanos()) {
      long compiled = backgroundNanos();
      long windowStart = System.nanoTime();
      do {
        for (int i = 0; i < budgets.length; i++) {
          long turnStart = System.nanoTime();
          new Judge(objective, budgets[i], 2 * budgets[i], System::nanoTime)
              .watch(optimizers.get(i), start);
          if (System.nanoTime() - turnStart < TURN_NANOS) {
            budgets[i] = Math.min(2 * budgets[i], 2048);
          }
        }
      } while (System.nanoTime() - windowStart < WINDOW_NANOS);
      quietWindows = backgroundNanos() - compiled <= QUIET_NANOS ? quietWindows + 1 : 0;
    }
  }

  /** The other threads' CPU time. The compiler's own total shows a long job only once it ends. */
  private static long backgroundNanos() {
    return ProcessHandle.current().info().totalCpuDuration().orElse(Duration.ZERO).toNanos()
        - ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
  }
}
