package org.plumbline.benchmarks.jmh;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;
import org.plumbline.core.objective.NetworkEvaluator;

/** Times the regularized gradient of whatever problem a subclass sets up. */
public abstract class RegularizedCost extends CostBenchmark {
  private Workload load;
  private NetworkEvaluator evaluator;

  abstract Workload workload();

  int threadCount() {
    return 1;
  }

  /** Builds the problem. */
  @Setup
  public void setUp() {
    load = workload();
    evaluator =
        load.objective("vector")
            .withNoise(Workload.NOISE)
            .withThreads(threadCount())
            .newEvaluator();
  }

  /** E + α R and its gradient, on the vector kernel. */
  @Benchmark
  public double regularizedGradient() {
    return evaluator.valueAndGradient(load.weights, load.gradient);
  }
}
