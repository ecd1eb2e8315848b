package org.plumbline.core.optimize;

import java.util.Arrays;
import org.plumbline.core.objective.Capability;
import org.plumbline.core.objective.LeastSquares;
import org.plumbline.core.objective.Objective;

/**
 * The curvature dᵀ(∇²F)d at a run's point, from the best source that the objective offers: its own
 * curvature, the Jacobian's form |Jd|², or else a difference of gradients.
 */
final class Curvature implements LeastSquares.Block {
  /** The difference's step, as a share of |x|: about the root of the rounding error. */
  private static final double DIFFERENCE_STEP = 1e-7;

  private final Run run;
  private final boolean exact;
  private final boolean squares;
  private final double[] shift;
  private final double[] found;
  private double[] product = {};
  private double sum;

  Curvature(Run run, Objective objective) {
    this.run = run;
    exact = objective.capabilities().contains(Capability.CURVATURE);
    squares = objective.capabilities().contains(Capability.LEAST_SQUARES);
    shift = new double[objective.dimension()];
    found = new double[objective.dimension()];
  }

  /** Returns the curvature, or NaN. The evaluator must be bound to the run's point. */
  double along(double[] direction) {
    if (exact) {
      return run.evaluator().curvature(direction);
    }
    if (squares) {
      System.arraycopy(direction, 0, shift, 0, shift.length);
      sum = 0;
      run.leastSquares().jacobian(this);
      return sum;
    }
    double length = DIFFERENCE_STEP * Vectors.firstStep(run.point()) / Vectors.norm(direction);
    Vectors.scale(length, direction, shift);
    if (!run.probe(shift, found)) {
      return Double.NaN;
    }
    Vectors.add(-1, run.gradient(), found);
    return Vectors.dot(found, direction) / length;
  }

  /** Returns the curvature if it is positive, or else the objective's stand-in, or else 0. */
  double positiveAlong(double[] direction) {
    double curvature = along(direction);
    if (exact && !isUsable(curvature)) {
      curvature = run.evaluator().positiveCurvature(direction);
    }
    return isUsable(curvature) ? curvature : 0;
  }

  @Override
  public void accept(double[][] columns, int rows) {
    if (product.length < rows) {
      product = new double[rows];
    }
    Arrays.fill(product, 0);
    for (int k = 0; k < shift.length; k++) {
      for (int i = 0; i < rows; i++) {
        product[i] += shift[k] * columns[k][i];
      }
    }
    sum += Vectors.dot(product, product);
  }

  private static boolean isUsable(double curvature) {
    return curvature > 0 && curvature < Double.POSITIVE_INFINITY;
  }
}
