package org.plumbline.benchmarks.jmh;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import org.junit.jupiter.api.Test;

class ConvergenceTest {
  /** A call that went on from the last one's minimum would have nothing left to time. */
  @Test
  void everyCallDoesTheSameWorkFromFreshStarts() {
    Convergence benchmark = bpqOnPaperB();
    long iterations = benchmark.minimize();
    assertThat(iterations).isGreaterThan(100).isEqualTo(benchmark.minimize());
  }

  @Test
  void runThatDoesNotConvergeFailsTheBenchmark() {
    Convergence benchmark = bpqOnPaperB();
    Thread.currentThread().interrupt();
    try {
      assertThatIllegalStateException()
          .isThrownBy(benchmark::minimize)
          .withMessage("bpq did not converge on paper-b: INTERRUPTED");
    } finally {
      Thread.interrupted();
    }
  }

  private static Convergence bpqOnPaperB() {
    Convergence benchmark = new Convergence();
    benchmark.problem = "paper-b";
    benchmark.optimizer = "bpq";
    benchmark.setUp();
    return benchmark;
  }
}
