package org.plumbline.core.objective;

/**
 * Carries a row k_m for each output back to the weights. With k = e, the result is ∇E.
 *
 * <pre>V_mj: k_m y_j        W_ji: x_i δ_j        δ_j = s'_j Σ_m k_m V_mj</pre>
 *
 * <p>Terms that have more to give a hidden unit add it to {@link #deltas} before {@link #sum}.
 */
final class BackwardPass {
  /** δ_j. */
  final double[][] deltas;

  /** V without its biases, one row for each hidden unit. */
  final double[] transposed;

  private final Workspace space;
  private final boolean oneOutput;

  BackwardPass(Workspace space) {
    this.space = space;
    oneOutput = space.outputs == 1;
    deltas = space.rows(space.hidden);
    transposed = new double[space.hidden * space.outputs];
  }

  /** Reads the workspace's weights. */
  void bind() {
    space.transposeOutputLayer(space.weights, transposed);
  }

  /** Writes δ. */
  void propagate(Activity activity, double[][] k) {
    spread(k, activity.width);
    for (int j = 0; j < deltas.length; j++) {
      space.kernel.backpropagate(
          space.activation, activity.units[j], signal(k, j), scale(j), deltas[j], activity.width);
    }
  }

  /**
   * Makes Σ_m k_m V_mj available as {@link #scale} times {@link #signal}. One output needs no row
   * of its own for each unit; several use the rows that δ will overwrite.
   */
  void spread(double[][] k, int width) {
    if (!oneOutput) {
      space.kernel.multiply(transposed, 0, k, deltas, width);
    }
  }

  double[] signal(double[][] k, int unit) {
    return oneOutput ? k[0] : deltas[unit];
  }

  double scale(int unit) {
    return oneOutput ? transposed[unit] : 1;
  }

  /** Adds the block's share of every weight to the slots from {@code slot} on. */
  void sum(Activity activity, double[][] k, Sums sums, int slot) {
    sums.addProducts(slot, deltas, activity.block.inputs, activity.width);
    sums.addProducts(slot + space.network.hiddenWeightCount(), k, activity.layer, activity.width);
  }
}
