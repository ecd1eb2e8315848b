package org.plumbline.benchmarks.tracking.ab;

import java.io.IOException;
import java.util.List;
import org.plumbline.benchmarks.tracking.results.BenchmarkResult;

/** Runs single forks. */
interface ForkRunner {
  /** One fork's place in the run. */
  record Slot(Job job, Job.Side side, boolean screening, int round) {}

  /**
   * A finished fork.
   *
   * @param failure why it gave no result, or an empty string
   * @param reused whether an earlier run had finished it
   */
  record Outcome(List<BenchmarkResult> results, double seconds, String failure, boolean reused) {}

  Outcome run(Slot slot) throws IOException, InterruptedException;
}
