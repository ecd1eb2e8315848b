package org.plumbline.core.objective;

import static org.plumbline.core.objective.Workspace.GROUP;

import java.util.Arrays;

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
  private final double[][] group;
  private final double[][] lastGroup;

  BackwardPass(Workspace space) {
    this.space = space;
    group = space.rows(Math.min(GROUP, space.hidden));
    lastGroup = Arrays.copyOf(group, (space.hidden - 1) % GROUP + 1);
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
    for (int first = 0; first < space.hidden; first += GROUP) {
      double[][] deltas = stepGroup(activity, k, step, first);
      sums.addProducts(
          slot + space.network.hiddenRow(first), deltas, activity.block.inputs, activity.width);
    }
    sums.addProducts(slot + space.network.hiddenWeightCount(), k, activity.layer, activity.width);
  }

  /** Runs the step on every unit, for the sake of what else it does. */
  void stepUnits(Activity activity, double[][] k, UnitStep step) {
    for (int first = 0; first < space.hidden; first += GROUP) {
      stepGroup(activity, k, step, first);
    }
  }

  private double[][] stepGroup(Activity activity, double[][] k, UnitStep step, int first) {
    double[][] deltas = first + GROUP < space.hidden ? group : lastGroup;
    // With one output, b_j is a multiple of k and needs no row of its own.
    boolean several = k.length > 1;
    if (several) {
      space.kernel.multiply(transposed, first * k.length, k, deltas, activity.width);
    }
    for (int j = 0; j < deltas.length; j++) {
      step.write(
          activity,
          first + j,
          several ? deltas[j] : k[0],
          several ? 1 : transposed[first + j],
          deltas[j]);
    }
    return deltas;
  }
}
