package org.plumbline.benchmarks.jmh;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.plumbline.core.objective.NetworkEvaluator;

/** The cost of one call on all the patterns, with tanh units and linear outputs. */
public class PatternCost extends ShapeGrid {
  @Param({"vector", "scalar"})
  public String kernel;

  private Workload load;
  private NetworkEvaluator plain;
  private NetworkEvaluator regularized;
  private double[] outputs;

  /** Builds the problem and binds its weights. */
  @Setup
  public void setUp() {
    load = new Workload(shape);
    plain = load.bound(load.objective(kernel));
    regularized = load.objective(kernel).withNoise(Workload.NOISE).newEvaluator();
    outputs = new double[load.patterns.count() * load.network.outputs()];
  }

  /** The outputs. */
  @Benchmark
  public double[] forward() {
    plain.predict(load.weights, outputs);
    return outputs;
  }

  /** E and its gradient, forward pass included. */
  @Benchmark
  public double gradient() {
    return plain.valueAndGradient(load.weights, load.gradient);
  }

  /** E + α R and its gradient, forward pass included. */
  @Benchmark
  public double regularizedGradient() {
    return regularized.valueAndGradient(load.weights, load.gradient);
  }

  /** E's exact quadratic form at the bound point. */
  @Benchmark
  public double curvature() {
    return plain.curvature(load.direction);
  }
}
