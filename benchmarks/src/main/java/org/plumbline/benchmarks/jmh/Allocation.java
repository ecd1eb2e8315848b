package org.plumbline.benchmarks.jmh;

import java.util.ArrayList;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.Warmup;
import org.plumbline.benchmarks.cost.Shape;
import org.plumbline.core.network.Activation;
import org.plumbline.core.network.OutputKind;
import org.plumbline.core.objective.Capability;
import org.plumbline.core.objective.NetworkEvaluator;
import org.plumbline.core.objective.NetworkObjective;
import org.plumbline.core.objective.Penalty;
import org.plumbline.core.objective.WeightNoise;

/**
 * Every hot method on every kind of network, in one JVM. Vector code can start to allocate once the
 * JIT has seen several shapes and activations, which a benchmark of one method would never show.
 * Compiling it all takes the JIT up to 15 s on a busy machine, hence the long warm-up. One long
 * iteration shares JMH's own allocation among enough calls.
 */
@Warmup(iterations = 24, time = 1)
@Measurement(iterations = 1, time = 10)
public class Allocation extends CostBenchmark {
  /** Larger normal matrices would take most of the time, and leave too few calls. */
  private static final int MOST_FOR_MATRIX = 50;

  private final List<Runnable> calls = new ArrayList<>();

  /**
   * Lists the calls. The shapes reach every tile, a ragged block, two hidden layers, and the small
   * and one-pattern paths.
   */
  @Setup
  public void setUp() {
    for (String shape : List.of("6-13-1x140", "2-5-5x20", "2-4-3-2x9", "2-7-1x12", "1-3-1x1")) {
      Shape sizes = Shape.parse(shape);
      for (Activation activation : Activation.values()) {
        for (OutputKind output : OutputKind.values()) {
          if (output.isCoupled() && sizes.network().outputs() == 1) {
            continue;
          }
          Workload load =
              new Workload(
                  sizes.network().withActivation(activation).withOutput(output), sizes.patterns());
          for (WeightNoise noise :
              List.of(WeightNoise.NONE, Workload.NOISE, WeightNoise.multiplicative(0.2))) {
            addCalls(
                load, load.objective("vector").withPenalty(Penalty.SQUARED, 0.1).withNoise(noise));
          }
        }
      }
    }
    // Wide enough for the transposed products.
    Workload wide = new Workload("32-32-1x32");
    addCalls(wide, wide.objective("vector").withNoise(Workload.NOISE));
  }

  private void addCalls(Workload load, NetworkObjective objective) {
    NetworkEvaluator evaluator = objective.newEvaluator();
    double[] outputs = new double[objective.patternCount() * load.network.outputs()];
    calls.add(() -> evaluator.predict(load.weights, outputs));
    calls.add(
        () -> evaluator.rangeGradient(load.weights, 0, objective.patternCount(), load.gradient));
    calls.add(() -> evaluator.value(load.weights));
    calls.add(() -> evaluator.valueAndGradient(load.weights, load.gradient));
    calls.add(() -> evaluator.curvature(load.direction));
    if (load.weights.length <= MOST_FOR_MATRIX) {
      double[] matrix = new double[load.weights.length * load.weights.length];
      calls.add(() -> evaluator.normalMatrix(matrix));
    }
    if (objective.capabilities().contains(Capability.HESSIAN_VECTOR)) {
      calls.add(() -> evaluator.hessianVector(load.direction, load.gradient));
      if (load.network.layerCount() == 2) {
        calls.add(() -> evaluator.hessianDiagonal(load.gradient));
        calls.add(() -> evaluator.hessianTraceGradient(load.gradient));
      }
    }
  }

  /** All the calls, once each. */
  @Benchmark
  public void everyHotMethod() {
    for (int i = 0; i < calls.size(); i++) {
      calls.get(i).run();
    }
  }
}
