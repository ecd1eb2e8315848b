package org.plumbline.core.objective;

import java.util.Arrays;

/**
 * Derivatives along a direction d = (A for W, B for V), written with primes. They need the hidden
 * outputs but no new exponential, which is what makes BPQ's step length cheap (Saito and Nakano,
 * "Second-order Learning Algorithm with Squared Penalty Term", eq. 4).
 *
 * <pre>
 * u'_j = Σ_i A_ji x_i                    y' = s' u'        y'' = s'' u'²
 * a'_m = Σ_j (B_mj y_j + V_mj y'_j)      a''_m = Σ_j (2 B_mj y'_j + V_mj y''_j)
 * dᵀGd = Σ_m c_m a'_m²                   dᵀHd = dᵀGd + Σ_m e_m a''_m
 * </pre>
 */
final class DirectionalPass {
  /** u'_j. */
  final double[][] netChanges;

  /** a'_m. */
  final double[][] first;

  /** a''_m. */
  final double[][] second;

  /** c_m a'_m. */
  final double[][] gained;

  private final Workspace space;

  DirectionalPass(Workspace space) {
    this.space = space;
    netChanges = space.rows(space.hidden);
    first = space.rows(space.outputs);
    second = space.rows(space.outputs);
    gained = space.linear ? first : space.rows(space.outputs);
  }

  /** Fills the rows for the workspace's direction. */
  void run(Activity activity) {
    int width = activity.width;
    space.kernel.multiply(space.direction, 0, activity.block.inputs, netChanges, width);
    for (int m = 0; m < space.outputs; m++) {
      int bias = space.network.outputRow(m);
      Rows.scale(space.direction[bias], activity.layer[0], first[m], width);
      Arrays.fill(second[m], 0, width, 0);
      for (int j = 0; j < space.hidden; j++) {
        space.kernel.addTangent(
            space.activation,
            activity.units[j],
            netChanges[j],
            space.weights[bias + 1 + j],
            space.direction[bias + 1 + j],
            first[m],
            second[m],
            width);
      }
      if (!space.linear) {
        Rows.multiply(activity.gains[m], first[m], gained[m], width);
      }
    }
  }

  /** Adds dᵀ∇E = Σ_m e_m a'_m, after {@link #run}. */
  void addSlope(Activity activity, Sums sums) {
    for (int m = 0; m < space.outputs; m++) {
      sums.addDot(Sums.ERROR, activity.residuals[m], first[m], activity.width);
    }
  }

  /** Adds the two parts of dᵀHd, after {@link #run}. */
  void addCurvature(Activity activity, Sums sums) {
    for (int m = 0; m < space.outputs; m++) {
      sums.addDot(Sums.ERROR, gained[m], first[m], activity.width);
      sums.addDot(Sums.RESIDUAL_CURVATURE, activity.residuals[m], second[m], activity.width);
    }
  }
}
