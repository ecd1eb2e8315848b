package org.plumbline.verification.audit.checks;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.plumbline.core.noise.NoiseDistribution;
import org.plumbline.core.noise.NoiseTraining;
import org.plumbline.core.noise.NoiseTraining.Method;
import org.plumbline.core.noise.NoiseTraining.Step;
import org.plumbline.core.noise.RateSchedule;
import org.plumbline.verification.audit.faults.Fault;
import org.plumbline.verification.audit.oracle.AuditCase;
import org.plumbline.verification.audit.oracle.DenseReference;
import org.plumbline.verification.audit.oracle.ObjectiveTerms;
import org.plumbline.verification.audit.oracle.ObjectiveTerms.NoiseKind;

/**
 * One epoch of each form of {@link NoiseTraining}. With two patterns and two-point noise on two
 * weights, an epoch has at most 512 outcomes, so the oracle lists them and needs no random stream.
 */
record TrainingCheck(AuditCase at, Method method, Step step, int samples) {
  private static final double RATE = 0.1;

  /** The input weight and the outgoing weight are noisy, and the biases are not. */
  private static final double[] SIGMAS = {0, 0.3, 0, 0.2};

  static final ObjectiveTerms TERMS = ObjectiveTerms.E.with(NoiseKind.PER_WEIGHT, SIGMAS);

  /** Returns the worst of every method and step, with one sample and with two. */
  static Discrepancy of(CoreFormulas core, Fault fault, AuditCase at) {
    return IntStream.range(0, 12)
        .mapToObj(
            k -> new TrainingCheck(at, Method.values()[k % 3], Step.values()[k % 2], 1 + k / 6))
        .map(form -> form.measure(core, fault == Fault.UPDATE_AS_PRINTED))
        .reduce(Discrepancy.undecided(at.name()), Discrepancy::worse);
  }

  private Discrepancy measure(CoreFormulas core, boolean uphill) {
    double[] start = at.weights();
    double[] end =
        NoiseTraining.of(core.objective(at), RateSchedule.constant(RATE, 1))
            .withMethod(method)
            .withStep(step)
            .withSamples(samples, NoiseDistribution.TWO_POINT)
            .run(start, at.seed())
            .weights();
    double[] claimed = uphill ? moved(start, -1, moved(end, -1, start)) : end;
    String where = Check.label(method) + ", " + Check.label(step) + ", samples " + samples;
    Stream<double[]> outcomes =
        step == Step.PER_BATCH
            ? steps(start, 0, 2)
            : Stream.concat(
                steps(start, 0, 1).flatMap(between -> steps(between, 1, 2)),
                steps(start, 1, 2).flatMap(between -> steps(between, 0, 1)));
    return outcomes
        .map(outcome -> Discrepancy.of(claimed, outcome, where))
        .min(Comparator.comparingDouble(Discrepancy::error))
        .orElseThrow();
  }

  private Stream<double[]> steps(double[] weights, int from, int to) {
    DenseReference part = new DenseReference(at.range(from, to));
    if (method == Method.DETERMINISTIC) {
      return Stream.of(moved(weights, -RATE, part.objective().gradient(weights)));
    }
    List<double[]> all = new ArrayList<>();
    for (int signs = 0; signs < 1 << (2 * samples); signs++) {
      double[] base = weights;
      double[] sum = new double[weights.length];
      for (int s = 0; s < samples; s++) {
        double[] noisy = base.clone();
        noisy[1] += ((signs >> (2 * s)) & 1) == 0 ? SIGMAS[1] : -SIGMAS[1];
        noisy[3] += ((signs >> (2 * s)) & 2) == 0 ? SIGMAS[3] : -SIGMAS[3];
        sum = moved(sum, 1, part.error().gradient(noisy));
        base = method == Method.STOCHASTIC ? base : noisy;
      }
      all.add(moved(base, -RATE / samples, sum));
    }
    return all.stream();
  }

  private static double[] moved(double[] point, double length, double[] direction) {
    return IntStream.range(0, point.length)
        .mapToDouble(k -> point[k] + length * direction[k])
        .toArray();
  }
}
