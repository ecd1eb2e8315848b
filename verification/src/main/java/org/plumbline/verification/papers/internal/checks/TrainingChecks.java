package org.plumbline.verification.papers.internal.checks;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.plumbline.core.kernel.KernelKind;
import org.plumbline.core.network.Network;
import org.plumbline.core.network.OutputKind;
import org.plumbline.core.network.Patterns;
import org.plumbline.core.noise.NoiseDistribution;
import org.plumbline.core.noise.NoiseTraining;
import org.plumbline.core.noise.NoiseTraining.Method;
import org.plumbline.core.noise.NoiseTraining.Step;
import org.plumbline.core.noise.RateSchedule;
import org.plumbline.core.objective.NetworkObjective;
import org.plumbline.core.objective.WeightNoise;
import org.plumbline.verification.audit.internal.Check;
import org.plumbline.verification.audit.internal.Measurement;
import org.plumbline.verification.audit.internal.PlantedFault;
import org.plumbline.verification.papers.internal.checks.HyperDual.Definition;

/**
 * One epoch of each form of {@link NoiseTraining}. With two patterns and two-point noise on two
 * weights, an epoch has at most 512 outcomes, so the oracle lists them and needs no random stream.
 */
final class TrainingChecks {
  private static final Network NETWORK = Network.of(1, 1, 1);
  private static final double RATE = 0.1;

  /** The input weight and the outgoing weight are noisy, and the biases are not. */
  private static final double[] SIGMAS = {0, 0.3, 0, 0.2};

  private final Method method;
  private final Step step;
  private final int samples;
  private final double[][] x;
  private final double[][] targets;
  private final double[] start;

  private TrainingChecks(Draw draw) {
    method = Method.values()[draw.variant(3)];
    step = Step.values()[draw.variant(2)];
    samples = 1 + draw.variant(12) / 6;
    x = draw.matrix(2, 1, 2);
    targets = draw.matrix(2, 1, 1);
    start = draw.vector(SIGMAS.length, 1.5);
  }

  static Check check(KernelKind kernel) {
    return check(kernel, -1);
  }

  static PlantedFault fault(KernelKind kernel) {
    return new PlantedFault(
        "update-as-printed", "section 4 adds λ ∇E to the weights", check(kernel, 1));
  }

  /** The sign is that of the gradient in the update under test. */
  private static Check check(KernelKind kernel, int sign) {
    return new Check(
        "papers/training-epoch",
        "an epoch of each training method",
        "every possible outcome",
        12,
        seed -> new TrainingChecks(new Draw(seed)).measure(kernel, seed, sign));
  }

  private Measurement measure(KernelKind kernel, long seed, int sign) {
    NetworkObjective objective =
        NetworkObjective.of(NETWORK, Patterns.of(x, targets))
            .withNoise(WeightNoise.perWeight(SIGMAS))
            .withKernel(kernel);
    double[] end =
        NoiseTraining.of(objective, RateSchedule.constant(RATE, 1))
            .withMethod(method)
            .withStep(step)
            .withSamples(samples, NoiseDistribution.TWO_POINT)
            .run(start, seed)
            .weights();
    double[] claimed = sign < 0 ? end : moved(start, -1, moved(end, -1, start));
    String where = Draw.name(method) + ", " + Draw.name(step) + ", samples " + samples;
    return outcomes().stream()
        .map(outcome -> Draw.compare(claimed, outcome, where))
        .min(Comparator.comparingDouble(Measurement::error))
        .orElseThrow();
  }

  private List<double[]> outcomes() {
    if (step == Step.PER_BATCH) {
      return steps(start, 0, 2);
    }
    List<double[]> all = new ArrayList<>();
    steps(start, 0, 1).forEach(between -> all.addAll(steps(between, 1, 2)));
    steps(start, 1, 2).forEach(between -> all.addAll(steps(between, 0, 1)));
    return all;
  }

  private List<double[]> steps(double[] weights, int from, int to) {
    List<Definition> outputs = Definitions.netInputs(NETWORK, Arrays.copyOfRange(x, from, to));
    Definition error =
        Definitions.error(outputs, Arrays.copyOfRange(targets, from, to), OutputKind.LINEAR);
    if (method == Method.DETERMINISTIC) {
      return List.of(
          moved(weights, -RATE, Definitions.regularizedGradient(error, outputs, SIGMAS, weights)));
    }
    List<double[]> all = new ArrayList<>();
    for (int signs = 0; signs < 1 << (2 * samples); signs++) {
      double[] base = weights;
      double[] sum = new double[weights.length];
      for (int s = 0; s < samples; s++) {
        double[] noisy = base.clone();
        noisy[1] += ((signs >> (2 * s)) & 1) == 0 ? SIGMAS[1] : -SIGMAS[1];
        noisy[3] += ((signs >> (2 * s)) & 2) == 0 ? SIGMAS[3] : -SIGMAS[3];
        sum = moved(sum, 1, error.gradient(noisy));
        base = method == Method.STOCHASTIC ? base : noisy;
      }
      all.add(moved(base, -RATE / samples, sum));
    }
    return all;
  }

  private static double[] moved(double[] point, double length, double[] direction) {
    return IntStream.range(0, point.length)
        .mapToDouble(k -> point[k] + length * direction[k])
        .toArray();
  }
}
