package org.plumbline.core.optimize;

import java.util.Collections;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.plumbline.core.objective.Capability;
import org.plumbline.core.objective.Objective;

/** The methods whose steps solve (A + λD²) d = -∇F within a {@link TrustRegion}. */
final class DampedNewton extends SteppingMethod {
  /** A is the Hessian, which costs N products, and D is the identity. */
  static final Optimizer NEWTON = new DampedNewton("newton", DampedNewton::newton);

  /**
   * A is JᵀJ, and D scales each parameter by its column of the Jacobian J. Where the objective
   * builds that matrix itself, which is much quicker than J's QR factors, it serves until its
   * factor loses half of its digits. It also serves where J is too large to hold.
   */
  static final Optimizer LEVENBERG_MARQUARDT =
      new DampedNewton("lm", DampedNewton::levenbergMarquardt);

  /** A matrix and its factor then take 256 MB. */
  private static final int MAX_DIMENSION = 4000;

  /** The Jacobian then takes 128 MB. */
  private static final int MAX_ENTRIES = 1 << 24;

  private DampedNewton(String name, Consumer<Run> steps) {
    super(name, "", steps);
  }

  @Override
  public Set<Capability> needs() {
    return this == NEWTON ? Set.of(Capability.HESSIAN_VECTOR) : Set.of();
  }

  @Override
  public Optional<String> refusal(Objective objective) {
    int n = objective.dimension();
    if (n > MAX_DIMENSION) {
      return Optional.of("takes at most " + MAX_DIMENSION + " parameters, not " + n);
    }
    Set<Capability> sources = Set.of(Capability.LEAST_SQUARES, Capability.NORMAL_MATRIX);
    return this != NEWTON && Collections.disjoint(sources, objective.capabilities())
        ? Optional.of("needs residuals with their Jacobian, or a normal matrix")
        : super.refusal(objective);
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
    new TrustRegion(run, false).descend(new MatrixModel(run, hessian), false);
  }

  private static void levenbergMarquardt(Run run) {
    TrustRegion region = new TrustRegion(run, true);
    Set<Capability> offered = run.objective.capabilities();
    boolean jacobianFits =
        offered.contains(Capability.LEAST_SQUARES)
            && run.evaluator().residualCount() <= MAX_ENTRIES / run.dimension;
    if (!jacobianFits || offered.contains(Capability.NORMAL_MATRIX)) {
      region.descend(new MatrixModel(run, run.evaluator()::normalMatrix), jacobianFits);
    }
    if (run.isActive()) {
      region.descend(new JacobianModel(run), false);
    }
  }
}
