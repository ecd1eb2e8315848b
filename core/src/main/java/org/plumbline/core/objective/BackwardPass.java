package org.plumbline.core.objective;

/**
 * Carries a row k_m for each output back to the weights. With k = e, the result is ∇E.
 *
 * <pre>V_mj: k_m y_j        W_ji: x_i δ_j        δ_j = s'_j b_j        b_j = Σ_m k_m V_mj</pre>
 */
final class BackwardPass {
  /** Makes one hidden unit's δ. A term with more to give the unit adds it here. */
  interface UnitStep {
    /** Writes δ_j, given b_j as {@code scale} times {@code signal}, which may be δ_j's own row. */
    void write(Activity activity, int unit, double[] signal, double scale, double[] delta);
  }

  /** V without its biases, one row for each hidden unit. */
  final double[] transposed;

  /** δ_j = s'_j b_j. */
  final UnitStep plainStep;

  private final Workspace space;
  private final double[][] deltas;

  BackwardPass(Workspace space) {
    this.space = space;
    deltas = space.rows(space.hidden);
    transposed = new double[space.hidden * space.outputs];
    plainStep =
        (activity, unit, signal, scale, delta) ->
            space.kernel.backpropagate(
                space.activation, activity.units[unit], signal, scale, delta, activity.width);
  }

  /** Reads the workspace's weights. */
  void bind() {
    space.transposeOutputLayer(space.weights, transposed);
  }

  /** Adds the block's share of every weight to the slots from {@code slot} on. */
  void add(Activity activity, double[][] k, UnitStep step, Sums sums, int slot) {
    stepUnits(activity, k, step);
    sums.addProducts(slot, deltas, activity.block.inputs, activity.width);
    sums.addProducts(slot + space.network.hiddenWeightCount(), k, activity.layer, activity.width);
  }

  /** Runs the step on every unit. */
  void stepUnits(Activity activity, double[][] k, UnitStep step) {
    // With one output, b_j is a multiple of k and needs no row of its own.
    boolean several = k.length > 1;
    if (several) {
      space.kernel.multiply(transposed, 0, k, deltas, activity.width);
    }
    for (int j = 0; j < deltas.length; j++) {
      step.write(activity, j, several ? deltas[j] : k[0], several ? 1 : transposed[j], deltas[j]);
    }
  }
}
