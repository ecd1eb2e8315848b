package org.plumbline.benchmarks.jmh;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;

/** The work of {@link PatternCost#gradient} as one would write it with EJML. */
public class PeerCost extends ShapeGrid {
  private Workload load;
  private EjmlGradient peer;

  /** Builds the problem. */
  @Setup
  public void setUp() {
    load = new Workload(shape);
    peer = new EjmlGradient(load.network, load.patterns);
  }

  /** E and its gradient, forward pass included. */
  @Benchmark
  public double ejmlGradient() {
    return peer.valueAndGradient(load.weights, load.gradient);
  }
}
