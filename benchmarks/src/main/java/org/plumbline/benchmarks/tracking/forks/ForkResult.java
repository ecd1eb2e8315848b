package org.plumbline.benchmarks.tracking.forks;

import java.util.List;
import org.plumbline.benchmarks.tracking.results.BenchmarkResult;

/**
 * A finished fork.
 *
 * @param results one fork of each benchmark that it ran; empty if it failed
 * @param failure why it gave no result, or an empty string
 */
public record ForkResult(List<BenchmarkResult> results, double seconds, String failure) {
  /** Returns a fork that gave no result. */
  public static ForkResult failed(double seconds, String why) {
    return new ForkResult(List.of(), seconds, why);
  }

  /** Tells whether it gave no result. */
  public boolean hasFailed() {
    return !failure.isEmpty();
  }
}
