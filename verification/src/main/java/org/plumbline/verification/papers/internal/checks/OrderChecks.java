package org.plumbline.verification.papers.internal.checks;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.plumbline.core.kernel.KernelKind;
import org.plumbline.core.network.Activation;
import org.plumbline.core.network.Network;
import org.plumbline.core.network.OutputKind;
import org.plumbline.core.network.Patterns;
import org.plumbline.core.noise.NoiseDistribution;
import org.plumbline.core.objective.NetworkEvaluator;
import org.plumbline.core.objective.NetworkObjective;
import org.plumbline.verification.audit.internal.Check;
import org.plumbline.verification.audit.internal.Measurement;
import org.plumbline.verification.audit.internal.PlantedFault;
import org.plumbline.verification.papers.Estimates;
import org.plumbline.verification.papers.SquaredMisfit;
import org.plumbline.verification.papers.internal.checks.HyperDual.Definition;

/** The order of each estimate's error on a network: log₂ of its fall when the noise is halved. */
final class OrderChecks {
  /** Here σ⁴ = 1e-8 is far above rounding, and the next order is 1e4 times smaller again. */
  private static final double SIGMA = 0.01;

  /** The errors are even in σ, so a wrong order is off by 2; the next term adds under 0.01. */
  private static final double TOLERANCE = 0.1;

  /** One network's leading coefficient can be near 0 by chance, so several are pooled. */
  private static final int NETWORKS = 4;

  private interface Estimate {
    double of(Subject subject, double sigma);
  }

  /** A 1-2-1 network on one pattern: small enough for a product rule over its 7 weights. */
  private record Subject(
      Network network,
      double[] weights,
      double[][] x,
      double[][] target,
      NoiseDistribution distribution,
      double[][] set) {
    static Subject draw(Draw draw) {
      Network network = Network.of(1, 2, 1).withActivation(Activation.values()[draw.variant(2)]);
      return new Subject(
          network,
          draw.vector(network.weightCount(), 1.5),
          draw.matrix(1, 1, 1.5),
          draw.matrix(1, 1, 2),
          draw.distribution(),
          draw.matrix(2, network.weightCount(), 2));
    }

    Definition error() {
      return Definitions.error(Definitions.netInputs(network, x), target, OutputKind.LINEAR);
    }

    double mean(double sigma) {
      return Quadrature.toDegreeFive(distribution)
          .mean(error()::at, weights, Draw.filled(weights.length, sigma));
    }

    double[][] scaledSet(double sigma) {
      return Arrays.stream(set)
          .map(offset -> Arrays.stream(offset).map(r -> sigma * r).toArray())
          .toArray(double[][]::new);
    }

    double[] diagonal() {
      NetworkEvaluator evaluator =
          NetworkObjective.of(network, Patterns.of(x, target))
              .withKernel(KernelKind.SCALAR)
              .newEvaluator();
      double[] diagonal = new double[weights.length];
      evaluator.value(weights);
      evaluator.hessianDiagonal(diagonal);
      return diagonal;
    }

    SquaredMisfit misfit() {
      return SquaredMisfit.of(network, weights, x[0], 0, target[0][0]);
    }

    double value() {
      return misfit().value();
    }
  }

  private OrderChecks() {}

  static List<Check> checks() {
    return List.of(
        secondOrder((s, sigma) -> Estimates.independent(s.value(), s.diagonal(), sigma)),
        order(
            "eq25",
            "eq. 25",
            4,
            (s, sigma) -> Estimates.discrete(s.value(), s.diagonal(), s.scaledSet(sigma)),
            (s, sigma) -> Quadrature.meanOverSigns(s.error()::at, s.weights, s.scaledSet(sigma))),
        order("eq26", "eq. 26", 4, (s, sigma) -> s.misfit().estimate(sigma), Subject::mean),
        order(
            "eq26-unsupervised",
            "eq. 26 without e S",
            2,
            (s, sigma) -> s.value() + s.misfit().unsupervised(sigma),
            Subject::mean),
        order(
            "eq27",
            "corrected eq. 27",
            4,
            (s, sigma) -> s.misfit().positiveEstimate(sigma, s.distribution),
            Subject::mean),
        order(
            "eq27-printed",
            "printed eq. 27",
            4,
            (s, sigma) -> s.misfit().printedPositiveEstimate(sigma, s.distribution),
            Subject::mean),
        order(
            "eq29",
            "eq. 29",
            4,
            (s, z) -> Estimates.cross(s.value(), s.diagonal(), z),
            (s, z) -> Definitions.overCross(s.error(), z).at(s.weights)));
  }

  static PlantedFault fault() {
    return new PlantedFault(
        "taylor-as-printed",
        "the Taylor line before eq. 4 has no 1/2 on its second-order term",
        secondOrder((s, sigma) -> s.value() + sigma * sigma * Arrays.stream(s.diagonal()).sum()));
  }

  private static Check secondOrder(Estimate estimate) {
    return order("eq24", "eq. 24", 4, estimate, Subject::mean);
  }

  private static Check order(
      String name, String formula, int order, Estimate estimate, Estimate exact) {
    return new Check(
        "papers/order-" + name,
        formula + " errs at order " + order,
        "the mean at two noise levels",
        6,
        seed -> {
          Draw draw = new Draw(seed);
          double wide = 0;
          double narrow = 0;
          for (int n = 0; n < NETWORKS; n++) {
            Subject s = Subject.draw(draw);
            wide += Math.abs(estimate.of(s, SIGMA) - exact.of(s, SIGMA));
            narrow += Math.abs(estimate.of(s, SIGMA / 2) - exact.of(s, SIGMA / 2));
          }
          double measured = Math.log(wide / narrow) / Math.log(2);
          return new Measurement(
              Math.abs(measured - order),
              TOLERANCE,
              String.format(Locale.ROOT, "measured order %.4f", measured));
        });
  }
}
