package org.plumbline.core.objective;

import java.util.Arrays;
import org.plumbline.core.internal.Vectors;

/**
 * The evaluator of a sum of squares, F = ½ Σ r_i², whose gradient is Jᵀr with J_ik = ∂r_i/∂x_k. An
 * objective that offers {@code Capability.LEAST_SQUARES} makes evaluators of this type.
 *
 * <p>The methods refer to the point bound last. The residuals have one order, which is the same at
 * every point and in both {@link #residuals} and {@link #jacobian}.
 */
public interface LeastSquares extends Evaluator {
  /** Receives consecutive rows of the Jacobian, so that the whole of it need never be held. */
  @FunctionalInterface
  interface Block {
    /**
     * Takes the next rows. The arrays are the evaluator's own: read them during the call, and do
     * not change them.
     *
     * @param columns {@code columns[k][i]} is the slope of the block's residual i along parameter
     *     k; there may be more arrays than parameters, and more entries than rows
     * @param rows the number of residuals in this block
     */
    void accept(double[][] columns, int rows);
  }

  int residualCount();

  void residuals(double[] residuals);

  /** Hands over every row of the Jacobian, in order, in blocks of any size. */
  void jacobian(Block block);

  /** Writes JᵀJ, summed over the blocks. */
  @Override
  default void normalMatrix(double[] matrix) {
    int n = (int) Math.sqrt(matrix.length);
    Arrays.fill(matrix, 0);
    jacobian(
        (columns, rows) -> {
          for (int j = 0; j < n; j++) {
            for (int k = 0; k <= j; k++) {
              matrix[j * n + k] += Vectors.dot(columns[j], columns[k], 0, rows);
              matrix[k * n + j] = matrix[j * n + k];
            }
          }
        });
  }
}
