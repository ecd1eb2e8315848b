package org.plumbline.benchmarks.jmh;

import java.util.Arrays;
import java.util.function.DoubleSupplier;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.plumbline.core.Seeds;
import org.plumbline.core.compose.RestrictedObjective;
import org.plumbline.core.compose.SumObjective;
import org.plumbline.core.network.Network;
import org.plumbline.core.noise.CrossError;
import org.plumbline.core.noise.NoiseDistribution;
import org.plumbline.core.objective.Evaluator;
import org.plumbline.core.objective.NetworkEvaluator;
import org.plumbline.core.objective.NetworkObjective;
import org.plumbline.core.objective.WeightNoise;
import org.plumbline.core.rbf.RbfNetwork;
import org.plumbline.core.rbf.RbfObjective;

/**
 * Paper A's further methods, each a value and a gradient unless its name says otherwise. They use
 * the vector kernel where they use one at all.
 */
public class MethodCost extends CostBenchmark {
  private static final double SIGMA = 0.2;

  /** The larger problem of paper A's Fig. 2. */
  @Param("6-20-1x80")
  public String shape;

  private Workload load;
  private NetworkEvaluator plain;
  private Evaluator additive;
  private Evaluator perLayer;
  private Evaluator perWeight;
  private Evaluator multiplicative;
  private Evaluator withUnlabelled;
  private Evaluator outputLayer;
  private Evaluator cross;
  private Evaluator radial;
  private DoubleSupplier noise;
  private double[] moved;
  private double[] outputWeights;
  private double[] outputGradient;
  private double[] radialParameters;

  /** Builds the problem and binds its weights. */
  @Setup
  public void setUp() {
    load = new Workload(shape);
    Network network = load.network;
    NetworkObjective error = load.objective("vector");
    NetworkObjective regularized = error.withNoise(WeightNoise.additive(SIGMA));
    double[] sigmas = new double[load.weights.length];
    Arrays.setAll(sigmas, k -> k % 2 * SIGMA);
    plain = load.bound(error);
    additive = regularized.newEvaluator();
    perLayer = error.withNoise(WeightNoise.perLayer(SIGMA, SIGMA / 2)).newEvaluator();
    perWeight = error.withNoise(WeightNoise.perWeight(sigmas)).newEvaluator();
    multiplicative = load.bound(error.withNoise(WeightNoise.multiplicative(SIGMA)));
    withUnlabelled = SumObjective.of(error, regularized.withoutError()).newEvaluator();
    cross = CrossError.of(network, load.patterns, CrossError.armFor(network, SIGMA)).newEvaluator();
    noise = NoiseDistribution.GAUSSIAN.sampler(Seeds.stream(1));
    moved = new double[load.weights.length];

    int[] trained = IntStream.range(network.outputRow(0), load.weights.length).toArray();
    RestrictedObjective restricted = RestrictedObjective.of(regularized, load.weights, trained);
    outputLayer = restricted.newEvaluator();
    outputWeights = restricted.select(load.weights);
    outputGradient = new double[trained.length];

    RbfNetwork units = new RbfNetwork(network.inputs(), network.hidden(), network.outputs());
    radial = RbfObjective.of(units, load.patterns).withNoise(SIGMA, SIGMA, SIGMA).newEvaluator();
    radialParameters = load.weights.clone();
    for (int j = 0; j < units.units(); j++) {
      // This width keeps ρ near 1, where no exponential underflows.
      radialParameters[units.unitRow(j)] = Math.sqrt(network.inputs());
    }
  }

  /** Eq. 33, to set the others beside. */
  @Benchmark
  public double additiveNoise() {
    return additive.valueAndGradient(load.weights, load.gradient);
  }

  /** Eq. 33 with a variance for each layer. */
  @Benchmark
  public double perLayerNoise() {
    return perLayer.valueAndGradient(load.weights, load.gradient);
  }

  /** Eq. 33 with every second weight noisy. */
  @Benchmark
  public double perWeightNoise() {
    return perWeight.valueAndGradient(load.weights, load.gradient);
  }

  /** E + (σ² / 2) M. */
  @Benchmark
  public double multiplicativeNoise() {
    return multiplicative.valueAndGradient(load.weights, load.gradient);
  }

  /** Its quadratic form at the bound point, which BPQ takes once an iteration. */
  @Benchmark
  public double multiplicativeCurvature() {
    return multiplicative.curvature(load.direction);
  }

  /** E on the patterns plus R on as many inputs without targets. */
  @Benchmark
  public double unlabelledInputs() {
    return withUnlabelled.valueAndGradient(load.weights, load.gradient);
  }

  /** Eq. 33 with only the output layer trained. */
  @Benchmark
  public double trainedOutputLayer() {
    return outputLayer.valueAndGradient(outputWeights, outputGradient);
  }

  /** E + R of a Gaussian RBF network of the same shape. */
  @Benchmark
  public double radialUnits() {
    return radial.valueAndGradient(radialParameters, load.gradient);
  }

  /** The diagonal of E's Hessian at the bound point, which eq. 24, 25 and 29 sum. */
  @Benchmark
  public double[] hessianDiagonal() {
    plain.hessianDiagonal(load.gradient);
    return load.gradient;
  }

  /** The gradient of that sum, which eq. 33 approximates. */
  @Benchmark
  public double[] hessianTraceGradient() {
    plain.hessianTraceGradient(load.gradient);
    return load.gradient;
  }

  /** Eq. 28, error(z), one unit at a time. */
  @Benchmark
  public double crossError() {
    return cross.valueAndGradient(load.weights, load.gradient);
  }

  /** One draw of the stochastic algorithm: Gaussian noise, then E. */
  @Benchmark
  public double monteCarloDraw() {
    for (int k = 0; k < moved.length; k++) {
      moved[k] = load.weights[k] + SIGMA * noise.getAsDouble();
    }
    return plain.valueAndGradient(moved, load.gradient);
  }
}
