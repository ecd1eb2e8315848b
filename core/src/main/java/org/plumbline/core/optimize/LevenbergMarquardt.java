package org.plumbline.core.optimize;

import java.util.Optional;
import java.util.Set;
import org.plumbline.core.objective.Capability;
import org.plumbline.core.objective.Objective;

/**
 * Levenberg-Marquardt: each step solves (JᵀJ + λD²) d = -∇F within a trust region, where D scales
 * each parameter by its column of the Jacobian J. It takes up to 4,000 parameters.
 *
 * <p>A sum of squares is solved by the QR factors of J, with geodesic acceleration. Where the
 * objective builds a normal matrix itself, which is much quicker, that serves until its factor
 * loses half of its digits. It also serves where J has more than 2²⁴ entries.
 */
public final class LevenbergMarquardt implements Optimizer {
  private LevenbergMarquardt() {}

  /** Returns the method, which has no settings. */
  public static LevenbergMarquardt standard() {
    return new LevenbergMarquardt();
  }

  @Override
  public String name() {
    return "lm";
  }

  @Override
  public int maxDimension() {
    return TrustRegion.MAX_DIMENSION;
  }

  @Override
  public Optional<String> refusal(Objective objective) {
    Set<Capability> offered = objective.capabilities();
    return offered.contains(Capability.LEAST_SQUARES) || offered.contains(Capability.NORMAL_MATRIX)
        ? Optimizer.super.refusal(objective)
        : Optional.of("needs residuals with their Jacobian, or a normal matrix");
  }

  @Override
  public Result minimize(
      Objective objective, double[] start, StoppingRule rule, Observer observer) {
    Run run = Run.start(this, objective, start, rule, observer);
    TrustRegion region = new TrustRegion(run, true);
    Set<Capability> offered = objective.capabilities();
    boolean jacobianFits =
        offered.contains(Capability.LEAST_SQUARES)
            && run.leastSquares().residualCount() <= JacobianModel.MAX_ENTRIES / start.length;
    if (!jacobianFits || offered.contains(Capability.NORMAL_MATRIX)) {
      MatrixModel normal = new MatrixModel(run, run.evaluator()::normalMatrix);
      while (run.isActive() && !(jacobianFits && normal.isIllConditioned())) {
        region.step(normal);
      }
    }
    if (run.isActive()) {
      JacobianModel jacobian = new JacobianModel(run.leastSquares(), start.length);
      while (run.isActive()) {
        region.step(jacobian);
      }
    }
    return run.result();
  }
}
