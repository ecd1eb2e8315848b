package org.plumbline.core.optimize;

import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.plumbline.core.objective.Capability;
import org.plumbline.core.objective.Objective;

/** The methods whose steps solve (A + λD²) d = -∇F within a {@link TrustRegion}. */
final class DampedNewton extends SteppingMethod {
  /** A is the Hessian, which costs N products, and D is the identity. */
  static final Optimizer NEWTON =
      new DampedNewton("newton", DampedNewton::newton, Set.of(Capability.HESSIAN_VECTOR));

  /**
   * A is JᵀJ, and D scales each parameter by its column of the Jacobian J. Where the objective
   * builds that matrix itself, which is much quicker than J's QR factors, it serves until its
   * factor loses half of its digits. It also serves where J is too large to hold.
   */
  static final Optimizer LEVENBERG_MARQUARDT =
      new DampedNewton("lm", DampedNewton::levenbergMarquardt, Set.of());

  /** A matrix and its factor then take 256 MB. */
  private static final int MAX_DIMENSION = 4000;

  /** The Jacobian then takes 128 MB. */
  private static final int MAX_ENTRIES = 1 << 24;

  private final Set<Capability> needs;

  private DampedNewton(String name, Consumer<Run> steps, Set<Capability> needs) {
    super(name, "", steps);
    this.needs = needs;
  }

  @Override
  public Set<Capability> needs() {
    return needs;
  }

  @Override
  public Optional<String> refusal(Objective objective) {
    Set<Capability> offered = objective.capabilities();
    if (objective.dimension() > MAX_DIMENSION) {
      return Optional.of(
          "takes at most " + MAX_DIMENSION + " parameters, not " + objective.dimension());
    }
    return this == NEWTON
            || offered.contains(Capability.LEAST_SQUARES)
            || offered.contains(Capability.NORMAL_MATRIX)
        ? super.refusal(objective)
        : Optional.of("needs residuals with their Jacobian, or a normal matrix");
  }

  private static void newton(Run run) {
    int n = run.dimension;
    double[] axis = new double[n];
    double[] row = new double[n];
    Consumer<double[]> hessian =
        matrix -> {
          for (int k = 0; k < n && run.mayEvaluate(); k++) {
            axis[k] = 1;
            run.evaluator().hessianVector(axis, row);
            axis[k] = 0;
            System.arraycopy(row, 0, matrix, k * n, n);
          }
        };
    DampedModel model = new MatrixModel(run, hessian);
    TrustRegion region = new TrustRegion(run, false);
    while (run.isActive()) {
      region.step(model);
    }
  }

  private static void levenbergMarquardt(Run run) {
    TrustRegion region = new TrustRegion(run, true);
    Set<Capability> offered = run.objective.capabilities();
    boolean jacobianFits =
        offered.contains(Capability.LEAST_SQUARES)
            && run.evaluator().residualCount() <= MAX_ENTRIES / run.dimension;
    if (!jacobianFits || offered.contains(Capability.NORMAL_MATRIX)) {
      MatrixModel normal = new MatrixModel(run, run.evaluator()::normalMatrix);
      while (run.isActive() && !(jacobianFits && normal.isIllConditioned())) {
        region.step(normal);
      }
    }
    if (run.isActive()) {
      DampedModel jacobian = new JacobianModel(run);
      while (run.isActive()) {
        region.step(jacobian);
      }
    }
  }
}
