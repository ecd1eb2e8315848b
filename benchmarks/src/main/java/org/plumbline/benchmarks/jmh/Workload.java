package org.plumbline.benchmarks.jmh;

import java.util.Locale;
import org.apache.commons.rng.UniformRandomProvider;
import org.plumbline.benchmarks.cost.Shape;
import org.plumbline.core.Seeds;
import org.plumbline.core.kernel.KernelKind;
import org.plumbline.core.network.Network;
import org.plumbline.core.network.Patterns;
import org.plumbline.core.objective.NetworkEvaluator;
import org.plumbline.core.objective.NetworkObjective;
import org.plumbline.core.objective.WeightNoise;

/** Seeded inputs of variance 1, with weights that keep the hidden units in their curved range. */
final class Workload {
  /** The noise of paper A's Fig. 3. Its size does not change the cost. */
  static final WeightNoise NOISE = WeightNoise.additive(0.2);

  private static final double UNIT_VARIANCE = Math.sqrt(3);

  final Network network;
  final Patterns patterns;
  final double[] weights;
  final double[] direction;
  final double[] gradient;

  Workload(String shape) {
    this(Shape.parse(shape).network(), Shape.parse(shape).patterns());
  }

  Workload(Network network, int count) {
    this.network = network;
    UniformRandomProvider random = Seeds.stream(1);
    patterns =
        Patterns.of(
            count,
            network.inputs(),
            network.outputs(),
            (p, i) -> random.nextDouble(-UNIT_VARIANCE, UNIT_VARIANCE),
            (p, m) ->
                network.output().isCoupled()
                    ? oneHot(p % network.outputs(), m)
                    : random.nextDouble(-1, 1));
    double range = UNIT_VARIANCE / Math.sqrt(network.inputs() + 1);
    weights = random.doubles(network.weightCount(), -range, range).toArray();
    direction = random.doubles(weights.length, -1, 1).toArray();
    gradient = new double[weights.length];
  }

  private static double oneHot(int label, int output) {
    return label == output ? 1 : 0;
  }

  /** Returns E on the named kernel. There is no fallback: a missing kernel fails the benchmark. */
  NetworkObjective objective(String kernel) {
    if (!kernel.equals("scalar") && !kernel.equals("vector")) {
      throw new IllegalArgumentException(
          "kernel must be scalar or vector, but is '" + kernel + "'");
    }
    return NetworkObjective.of(network, patterns)
        .withKernel(KernelKind.valueOf(kernel.toUpperCase(Locale.ROOT)));
  }

  /** Returns an evaluator with the weights bound. */
  NetworkEvaluator bound(NetworkObjective objective) {
    NetworkEvaluator evaluator = objective.newEvaluator();
    evaluator.value(weights);
    return evaluator;
  }
}
