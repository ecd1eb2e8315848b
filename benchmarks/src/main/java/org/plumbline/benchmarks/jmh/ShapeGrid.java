package org.plumbline.benchmarks.jmh;

import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** The shapes at which Plumbline and its peer are both measured. */
@State(Scope.Thread)
public abstract class ShapeGrid extends CostBenchmark {
  /**
   * One pattern, as on-line learning uses; the papers' three problems; one full block; three larger
   * sizes, in which the matrix products take over from tanh; and two hidden layers.
   */
  @Param({
    "6-20-1x1",
    "1-5-1x30",
    "2-7-1x12",
    "6-20-1x80",
    "2-7-1x128",
    "6-20-1x1024",
    "16-64-1x8192",
    "64-128-1x8192",
    "16-64-64-1x8192"
  })
  public String shape;
}
