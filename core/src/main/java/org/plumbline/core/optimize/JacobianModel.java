package org.plumbline.core.optimize;

import java.util.Arrays;
import org.plumbline.core.internal.Vectors;
import org.plumbline.core.objective.LeastSquares;

/**
 * The model JᵀJ, which is never formed. As in MINPACK, J = QR, and a step is the least-squares
 * solution of [R; √λ D] d = -[Qᵀr; 0], so its error grows with J's condition and not its square.
 * Both factorizations are by modified Gram-Schmidt, which for this is as stable as Householder's.
 *
 * <p>A poor step is bent by Transtrum and Sethna's geodesic acceleration. The residuals' second
 * derivative along it comes from the trial itself, r(x + d) - r - Jd, at no further evaluation.
 */
final class JacobianModel extends DampedModel {
  private final LeastSquares evaluator;
  private final double[][] jacobian;
  private final double[][] triangle;
  private final double[] residuals;
  private final double[] projected;

  /** The columns of [R; √λ D], whose two halves' rows alternate so that each ends in zeros. */
  private final double[][] damped;

  private int filled;

  JacobianModel(Run run) {
    super(run.dimension, 1e-28);
    evaluator = run.evaluator();
    residuals = new double[evaluator.residualCount()];
    jacobian = new double[run.dimension][residuals.length];
    triangle = new double[run.dimension][run.dimension];
    projected = new double[run.dimension];
    damped = new double[run.dimension][];
  }

  @Override
  void build(double[] diagonal) {
    filled = 0;
    evaluator.jacobian(
        (columns, rows) -> {
          for (int k = 0; k < jacobian.length; k++) {
            System.arraycopy(columns[k], 0, jacobian[k], filled, rows);
          }
          filled += rows;
        });
    Arrays.setAll(diagonal, k -> Vectors.dot(jacobian[k], jacobian[k]));
    orthonormalize(jacobian, triangle);
    evaluator.residuals(residuals);
    Arrays.setAll(projected, k -> remove(jacobian[k], residuals));
  }

  @Override
  boolean factor(double damping, double[] scales) {
    for (int k = 0; k < damped.length; k++) {
      damped[k] = new double[2 * k + 2];
      for (int i = 0; i <= k; i++) {
        damped[k][2 * i] = triangle[i][k];
      }
      damped[k][2 * k + 1] = Math.sqrt(damping) * scales[k];
    }
    orthonormalize(damped, upper);
    return true;
  }

  @Override
  void step(double[] step) {
    Vectors.scale(-1, projected, step);
    fit(step);
  }

  @Override
  void correction(double[] step, double[] correction) {
    evaluator.residuals(residuals);
    for (int k = 0; k < step.length; k++) {
      correction[k] =
          projected[k] - remove(jacobian[k], residuals) + Vectors.dot(triangle[k], step);
    }
    fit(correction);
  }

  @Override
  int corrections(double gain) {
    return gain < 0.5 ? 1 : 0;
  }

  /** Overwrites b with the least-squares solution of [R; √λ D] d = [b; 0]. */
  private void fit(double[] b) {
    double[] right = new double[2 * b.length];
    Arrays.setAll(right, i -> i % 2 == 0 ? b[i / 2] : 0);
    Arrays.setAll(b, k -> remove(damped[k], right));
    substituteBack(b);
  }

  /** Overwrites the columns with those of Q, and writes the rows of R. */
  private static void orthonormalize(double[][] columns, double[][] rows) {
    for (int k = 0; k < columns.length; k++) {
      rows[k][k] = Vectors.norm(columns[k]);
      Vectors.scale(rows[k][k] > 0 ? 1 / rows[k][k] : 0, columns[k], columns[k]);
      for (int j = k + 1; j < columns.length; j++) {
        rows[k][j] = remove(columns[k], columns[j]);
      }
    }
  }

  /** Takes from a vector its part along a unit vector, which may be shorter, and returns that. */
  private static double remove(double[] unit, double[] vector) {
    double part = Vectors.dot(unit, vector);
    subtract(part, unit, vector, 0);
    return part;
  }
}
