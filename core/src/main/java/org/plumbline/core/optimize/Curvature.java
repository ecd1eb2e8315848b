package org.plumbline.core.optimize;

import java.util.Arrays;
import org.plumbline.core.internal.Vectors;
import org.plumbline.core.objective.Capability;

/**
 * The curvature dᵀ(∇²F)d at a run's point, from the best source that the objective offers: its own
 * curvature, the Jacobian's form |Jd|², or else a difference of gradients.
 */
final class Curvature {
  /** The difference's step, as a share of |x|: about the root of the rounding error. */
  private static final double DIFFERENCE_STEP = 1e-7;

  private final Run run;
  private final boolean exact;
  private final boolean squares;
  private double[] product;
  private double sum;

  Curvature(Run run) {
    this.run = run;
    exact = run.objective.capabilities().contains(Capability.CURVATURE);
    squares = run.objective.capabilities().contains(Capability.LEAST_SQUARES);
    product = new double[run.dimension];
  }

  /** Returns the curvature, or 0 if it is not finite. */
  double along(double[] direction) {
    sum = 0;
    if (exact) {
      run.rebind();
      sum = run.evaluator().curvature(direction);
    } else if (squares) {
      run.rebind();
      run.evaluator().jacobian((columns, rows) -> addSquares(columns, rows, direction));
    } else {
      double length = DIFFERENCE_STEP * Vectors.firstStep(run.point()) / Vectors.norm(direction);
      sum = run.difference(direction, length, product) ? Vectors.dot(product, direction) : 0;
    }
    return Double.isFinite(sum) ? sum : 0;
  }

  /** Returns the curvature if it is positive, or else the objective's stand-in, or else 0. */
  double positiveAlong(double[] direction) {
    double curvature = along(direction);
    if (exact && curvature <= 0) {
      curvature = run.evaluator().positiveCurvature(direction);
    }
    return curvature > 0 && Double.isFinite(curvature) ? curvature : 0;
  }

  private void addSquares(double[][] columns, int rows, double[] direction) {
    product = product.length == rows ? product : new double[rows];
    Arrays.fill(product, 0);
    for (int k = 0; k < direction.length; k++) {
      Vectors.add(direction[k], columns[k], product);
    }
    sum += Vectors.dot(product, product);
  }
}
