package org.plumbline.verification.audit.checks;

import java.util.Arrays;
import java.util.List;
import org.plumbline.core.noise.NoiseDistribution;
import org.plumbline.verification.audit.faults.Fault;
import org.plumbline.verification.audit.oracle.AuditCase;
import org.plumbline.verification.audit.oracle.AuditCase.Example;
import org.plumbline.verification.audit.oracle.DenseReference;
import org.plumbline.verification.audit.oracle.NetworkQuantity;
import org.plumbline.verification.audit.oracle.ObjectiveTerms;
import org.plumbline.verification.audit.oracle.Quadrature;
import org.plumbline.verification.papers.Estimates;
import org.plumbline.verification.papers.SquaredMisfit;

/**
 * Paper A's estimates of a mean, which each err at the fourth order in σ. The error is a σ² + b σ⁴
 * + …, so 16 times the error at σ / 2, less the error at σ, is 3 a σ², and the claim is that a = 0.
 * Since a depends on the noise through its variance alone, the mean is over two-point noise,
 * exactly.
 */
enum OrderCheck {
  EQ24,
  EQ25,
  EQ26,
  EQ26_UNSUPERVISED,
  EQ27,
  EQ27_PRINTED,
  EQ29;

  /** Here the term in σ⁶ and rounding each add about 1e-8 to a. */
  private static final double SIGMA = 1e-3;

  /** A hundred times that, where a wrong term of second order gives about 1. */
  private static final double TOLERANCE = 1e-6;

  Discrepancy measure(CoreFormulas core, Fault fault, AuditCase given) {
    AuditCase at = given.with(ObjectiveTerms.E);
    double thrice = 16 * error(core, fault, at, SIGMA / 2) - error(core, fault, at, SIGMA);
    return new Discrepancy(Math.abs(thrice) / (3 * SIGMA * SIGMA), TOLERANCE, at.name());
  }

  private double error(CoreFormulas core, Fault fault, AuditCase at, double sigma) {
    double[] w = at.weights();
    double[] x = at.x()[0];
    double value = core.compute(NetworkQuantity.VALUE, at)[0];
    double[] diagonal = core.compute(NetworkQuantity.HESSIAN_DIAGONAL, at);
    SquaredMisfit misfit =
        SquaredMisfit.of(core.objective(at).network(), w, x, 0, at.targets()[0][0]);
    // The perturbations: along the direction and the weights, along each axis, or of all at once.
    double[][] set = new double[this == EQ25 ? 2 : this == EQ29 ? w.length : 1][w.length];
    for (int n = 0; n < set.length; n++) {
      for (int k = 0; k < w.length; k++) {
        double along = n == 0 ? at.direction()[k] : w[k];
        set[n][k] = sigma * (this == EQ25 ? along : this != EQ29 || k == n ? 1 : 0);
      }
    }
    double estimate =
        switch (this) {
          case EQ24 ->
              fault == Fault.TAYLOR_AS_PRINTED
                  ? value + sigma * sigma * Arrays.stream(diagonal).sum()
                  : Estimates.independent(value, diagonal, sigma);
          case EQ25 -> Estimates.discrete(value, diagonal, set);
          case EQ26 -> misfit.estimate(sigma);
          case EQ26_UNSUPERVISED -> misfit.unsupervised(sigma);
          case EQ27 -> misfit.positiveEstimate(sigma, NoiseDistribution.GAUSSIAN);
          case EQ27_PRINTED -> misfit.printedPositiveEstimate(sigma, NoiseDistribution.GAUSSIAN);
          case EQ29 -> Estimates.cross(value, diagonal, sigma);
        };
    // The unsupervised part is the whole mean when the network's own output is the target.
    Example fitted = new Example(x, new DenseReference(at).compute(NetworkQuantity.OUTPUTS));
    var reference = new DenseReference(this == EQ26_UNSUPERVISED ? at.with(List.of(fitted)) : at);
    return estimate
        - Quadrature.of(NoiseDistribution.TWO_POINT).mean(reference.error()::at, w, set);
  }
}
