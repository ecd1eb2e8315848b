package org.plumbline.benchmarks.jmh;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.plumbline.core.objective.NetworkEvaluator;

/** What the second-order optimizers ask for besides E's curvature, on the vector kernel. */
public class SecondOrderCost extends CostBenchmark {
  @Param("6-20-1x1024")
  public String shape;

  private Workload load;
  private NetworkEvaluator plain;
  private NetworkEvaluator regularized;
  private double[] matrix;

  /** Builds the problem and binds its weights. */
  @Setup
  public void setUp() {
    load = new Workload(shape);
    plain = load.bound(load.objective("vector"));
    regularized = load.bound(load.objective("vector").withNoise(Workload.NOISE));
    matrix = new double[Math.multiplyExact(load.weights.length, load.weights.length)];
  }

  /** The quadratic form of E + α R. */
  @Benchmark
  public double regularizedCurvature() {
    return regularized.curvature(load.direction);
  }

  /** E's Hessian times a direction. */
  @Benchmark
  public double[] hessianVector() {
    plain.hessianVector(load.direction, load.gradient);
    return load.gradient;
  }

  /** Levenberg-Marquardt's matrix. */
  @Benchmark
  public double[] normalMatrix() {
    plain.normalMatrix(matrix);
    return matrix;
  }
}
