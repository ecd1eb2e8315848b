package org.plumbline.core.optimize;

import java.util.Set;
import org.plumbline.core.objective.Capability;
import org.plumbline.core.objective.Objective;

/**
 * Damped Newton: each step solves (∇²F + λI) d = -∇F, where λ makes the matrix positive definite
 * and keeps the step within a trust region. The Hessian costs N products. It takes up to 4,000
 * parameters.
 */
public final class DampedNewton implements Optimizer {
  private DampedNewton() {}

  /** Returns the method, which has no settings. */
  public static DampedNewton standard() {
    return new DampedNewton();
  }

  @Override
  public String name() {
    return "newton";
  }

  @Override
  public Set<Capability> needs() {
    return Set.of(Capability.HESSIAN_VECTOR);
  }

  @Override
  public int maxDimension() {
    return TrustRegion.MAX_DIMENSION;
  }

  @Override
  public Result minimize(
      Objective objective, double[] start, StoppingRule rule, Observer observer) {
    Run run = Run.start(this, objective, start, rule, observer);
    int n = start.length;
    double[] axis = new double[n];
    double[] row = new double[n];
    MatrixModel model =
        new MatrixModel(
            run,
            hessian -> {
              for (int k = 0; k < n && run.mayEvaluate(); k++) {
                axis[k] = 1;
                run.evaluator().hessianVector(axis, row);
                axis[k] = 0;
                System.arraycopy(row, 0, hessian, k * n, n);
              }
            });
    TrustRegion region = new TrustRegion(run, false);
    while (run.isActive()) {
      region.step(model);
    }
    return run.result();
  }
}
