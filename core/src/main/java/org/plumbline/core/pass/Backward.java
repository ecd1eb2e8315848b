package org.plumbline.core.pass;

import static org.plumbline.core.kernel.internal.Kernel.ZERO;

import java.util.Arrays;
import org.plumbline.core.network.Network;

/**
 * Carries rows k from the outputs' net inputs back to every unit's. With k = e this gives ∇E at
 * order 0, and the Hessian times the direction at order 1.
 *
 * <pre>signal = W*ᵀ δ of the layer above        δ = s' · signal + extra        gradient = δ xᵀ
 * </pre>
 */
final class Backward {
  /** Each hidden layer's δ. */
  final Jet[] deltas;

  /** For each hidden layer, what another term adds to δ. */
  final double[][][] extras;

  private final Tangent tangent;
  private final Weights weights;
  private final Network network;

  Backward(Tangent tangent) {
    this.tangent = tangent;
    weights = tangent.weights;
    network = weights.network;
    deltas = new Jet[weights.last];
    extras = new double[weights.last][][];
    Arrays.setAll(deltas, l -> new Jet(tangent.kernel, tangent.order, network.units(l)));
    Arrays.fill(extras, ZERO);
  }

  /** Runs the pass, and adds the highest term of each weight's δ xᵀ from {@code slot} on. */
  void add(Jet k, int slot) {
    Jet delta = k;
    for (int l = weights.last; l >= 0; l--) {
      Jet x = tangent.inputs[l];
      for (int i = 0; i < x.terms.length; i++) {
        tangent.kernel.addProducts(
            slot + network.offset(l), delta.terms[tangent.order - i], x.terms[i]);
      }
      if (l > 0) {
        delta = descend(l, delta, extras[l - 1]);
      }
    }
  }

  /** Takes a layer's δ, and returns that of the layer below. */
  private Jet descend(int layer, Jet delta, double[][] extra) {
    deltas[layer - 1].multiply(0, weights.transposes[layer], 0, delta);
    deltas[layer - 1].set(extra, 1, tangent.slopes[layer - 1], deltas[layer - 1]);
    return deltas[layer - 1];
  }

  /**
   * Makes each δ the Jacobian of one output's net input in that layer's. Coupled outputs take a_m -
   * F · a for fixed F instead, so that the Gauss-Newton matrix is Σ_m c_m δ δᵀ for all kinds.
   */
  void jacobian(int output, MeanWeights mean) {
    int top = weights.last - 1;
    deltas[top].multiply(0, weights.terms, network.outputRow(output) + 1, tangent.ones);
    if (network.output().isCoupled()) {
      deltas[top].add(-1, mean.peak, tangent.ones);
      deltas[top].add(-1, mean.shift, tangent.ones);
    }
    deltas[top].set(1, tangent.slopes[top], deltas[top]);
    for (int l = top; l > 0; l--) {
      descend(l, deltas[l], ZERO);
    }
  }
}
