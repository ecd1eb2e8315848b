package org.plumbline.verification.audit.checks;

import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.plumbline.core.network.Network;
import org.plumbline.core.noise.NoiseDistribution;
import org.plumbline.verification.audit.oracle.AuditCase;
import org.plumbline.verification.audit.oracle.DenseReference;
import org.plumbline.verification.audit.oracle.NetworkQuantity;
import org.plumbline.verification.audit.oracle.ObjectiveTerms;
import org.plumbline.verification.audit.oracle.Quadrature;
import org.plumbline.verification.papers.Estimates;
import org.plumbline.verification.papers.SquaredMisfit;

/**
 * Each estimate of a mean errs at the fourth order in σ. Its error is a σ² + b σ⁴ + …, so 16 times
 * the error at σ / 2, less the error at σ, is 3 a σ², and the claim is that a = 0. Since a depends
 * on the noise through its variance alone, the mean is taken over two-point noise, exactly.
 */
final class OrderChecks {
  /** Here the term in σ⁶ and rounding each add about 1e-8 to a. */
  private static final double SIGMA = 1e-3;

  /** A hundred times that, where a wrong term of second order gives about 1. */
  private static final double TOLERANCE = 1e-6;

  private static final CaseSpace CASES =
      CaseSpace.upTo(1, 1, 2, 1, 1).ofThePapers().linear().plain(0);

  private final CoreFormulas core;
  private final AuditCase at;
  private final double sigma;

  private OrderChecks(CoreFormulas core, AuditCase at, double sigma) {
    this.core = core;
    this.at = at.with(ObjectiveTerms.ERROR);
    this.sigma = sigma;
  }

  static List<Check<AuditCase>> on(CoreFormulas core) {
    NoiseDistribution any = NoiseDistribution.GAUSSIAN;
    return List.of(
        order(core, "24", s -> Estimates.independent(s.value(), s.diagonal(), s.sigma) - s.mean()),
        order(core, "25", s -> Estimates.discrete(s.value(), s.diagonal(), s.set()) - s.setMean()),
        order(core, "26", s -> s.misfit().estimate(s.sigma) - s.mean()),
        order(core, "26-unsupervised", s -> s.misfit().unsupervised(s.sigma) - s.fitted().mean()),
        order(core, "27", s -> s.misfit().positiveEstimate(s.sigma, any) - s.mean()),
        order(core, "27-printed", s -> s.misfit().printedPositiveEstimate(s.sigma, any) - s.mean()),
        order(core, "29", s -> Estimates.cross(s.value(), s.diagonal(), s.sigma) - s.crossMean()));
  }

  static PlantedFault fault(CoreFormulas core) {
    ToDoubleFunction<OrderChecks> printed =
        s -> s.value() + s.sigma * s.sigma * Arrays.stream(s.diagonal()).sum() - s.mean();
    return new PlantedFault(
        "taylor-as-printed",
        "the Taylor line before eq. 4 has no 1/2 on its second-order term",
        order(core, "24", printed));
  }

  private static Check<AuditCase> order(
      CoreFormulas core, String equation, ToDoubleFunction<OrderChecks> error) {
    return new Check<>(
        "papers/order-eq" + equation,
        "A eq. " + equation.substring(0, 2) + " errs by O(σ⁴)",
        "exact means",
        6,
        CASES,
        at -> {
          double wide = error.applyAsDouble(new OrderChecks(core, at, SIGMA));
          double narrow = error.applyAsDouble(new OrderChecks(core, at, SIGMA / 2));
          double a = (16 * narrow - wide) / (3 * SIGMA * SIGMA);
          return new Discrepancy(Math.abs(a), TOLERANCE, at.name());
        });
  }

  private double value() {
    return core.compute(NetworkQuantity.VALUE, at)[0];
  }

  private double[] diagonal() {
    return core.compute(NetworkQuantity.HESSIAN_DIAGONAL, at);
  }

  private SquaredMisfit misfit() {
    Network network = CoreFormulas.network(at.network());
    return SquaredMisfit.of(network, at.weights(), at.x()[0], 0, at.targets()[0][0]);
  }

  /** Returns the same with the network's own output as the target. */
  private OrderChecks fitted() {
    return new OrderChecks(core, at.withPatterns(at.x(), DenseReference.of(at).outputs()), sigma);
  }

  private double mean() {
    return Quadrature.of(NoiseDistribution.TWO_POINT)
        .mean(DenseReference.of(at).error()::at, at.weights(), sigma);
  }

  /** Returns two perturbations, along the direction and along the weights. */
  private double[][] set() {
    return Stream.of(at.direction(), at.weights())
        .map(offset -> Arrays.stream(offset).map(r -> sigma * r).toArray())
        .toArray(double[][]::new);
  }

  private double setMean() {
    return Quadrature.meanOverSigns(DenseReference.of(at).error()::at, at.weights(), set());
  }

  private double crossMean() {
    int size = at.weights().length;
    double[][] arms = new double[size][size];
    IntStream.range(0, size).forEach(k -> arms[k][k] = sigma);
    return Quadrature.meanOverSigns(DenseReference.of(at).error()::at, at.weights(), arms);
  }
}
