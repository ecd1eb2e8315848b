package org.plumbline.core.optimize;

import java.util.Arrays;
import org.plumbline.core.objective.LeastSquares;

/**
 * The model JᵀJ, which is never formed. As in MINPACK, J = QR, and a step is the least-squares
 * solution of [R; √λ D] d = -[Qᵀr; 0], so its error grows with J's condition and not its square.
 *
 * <p>A poor step is bent by Transtrum and Sethna's geodesic acceleration. The residuals' second
 * derivative along it comes from the trial itself, r(x + d) - r - Jd, at no further evaluation.
 */
final class JacobianModel implements DampedModel {
  /** The Jacobian then takes 128 MB. */
  static final long MAX_ENTRIES = 1 << 24;

  private final LeastSquares evaluator;
  private final Householder jacobian;
  private final Householder damped;
  private final double[] residuals;
  private final double[] projected;
  private final double[] zeros;
  private int filled;

  JacobianModel(LeastSquares evaluator, int dimension) {
    this.evaluator = evaluator;
    residuals = new double[evaluator.residualCount()];
    jacobian = new Householder(dimension, residuals.length);
    damped = new Householder(dimension, dimension);
    projected = new double[dimension];
    zeros = new double[dimension];
  }

  @Override
  public void build(double[] diagonal) {
    filled = 0;
    evaluator.jacobian(this::take);
    for (int k = 0; k < diagonal.length; k++) {
      diagonal[k] = Vectors.dot(jacobian.block[k], jacobian.block[k]);
      Arrays.fill(jacobian.triangle[k], 0);
    }
    jacobian.factor();
    project(projected);
  }

  private void take(double[][] columns, int rows) {
    for (int k = 0; k < projected.length; k++) {
      System.arraycopy(columns[k], 0, jacobian.block[k], filled, rows);
    }
    filled += rows;
  }

  /** Writes Qᵀr for the residuals at the bound point. */
  private void project(double[] out) {
    evaluator.residuals(residuals);
    Arrays.fill(out, 0);
    jacobian.transform(out, residuals);
  }

  @Override
  public double leastDamping() {
    return 1e-28;
  }

  @Override
  public boolean factor(double damping, double[] scales) {
    for (int k = 0; k < scales.length; k++) {
      System.arraycopy(jacobian.triangle[k], 0, damped.triangle[k], 0, k + 1);
      Arrays.fill(damped.block[k], 0);
      damped.block[k][k] = Math.sqrt(damping) * scales[k];
    }
    damped.factor();
    return true;
  }

  @Override
  public void step(double[] step) {
    Vectors.scale(-1, projected, step);
    fit(step);
  }

  @Override
  public void solve(double[] b) {
    damped.solveTransposed(b);
    damped.solve(b);
  }

  @Override
  public void correction(double[] step, double[] correction) {
    project(correction);
    Vectors.combine(projected, -1, correction, correction);
    for (int k = 0; k < step.length; k++) {
      for (int i = 0; i <= k; i++) {
        correction[i] += jacobian.triangle[k][i] * step[k];
      }
    }
    fit(correction);
  }

  @Override
  public int corrections(double gain) {
    return gain < 0.5 ? 1 : 0;
  }

  /** Overwrites b with the least-squares solution of [R; √λ D] d = [b; 0]. */
  private void fit(double[] b) {
    Arrays.fill(zeros, 0);
    damped.transform(b, zeros);
    damped.solve(b);
  }
}
