package org.plumbline.core.pass;

import static org.plumbline.core.kernel.internal.Kernel.ZERO;

import java.util.Arrays;

/**
 * Carries rows k from the outputs' net inputs back to every unit's. With k = e this gives ∇E at
 * order 0, and the Hessian times the direction at order 1.
 *
 * <pre>signal = W*ᵀ δ of the layer above        δ = s' · signal + extra        gradient = δ xᵀ
 * </pre>
 */
final class Backward extends Pass {
  /** Each hidden layer's δ. */
  final Jet[] deltas;

  /** For each hidden layer, what another term adds to δ. */
  final double[][][] extras;

  private final Tangent tangent;

  Backward(Tangent tangent) {
    super(tangent);
    this.tangent = tangent;
    deltas = jets(last, tangent.order, network::units);
    extras = new double[last][][];
    Arrays.fill(extras, ZERO);
  }

  /** Runs the pass, and adds the highest term of each weight's δ xᵀ from {@code slot} on. */
  void add(Jet k, int slot) {
    Jet delta = k;
    for (int l = last; l >= 0; l--) {
      Jet x = tangent.inputs[l];
      for (int i = 0; i < x.terms.length; i++) {
        kernel.addProducts(slot + network.offset(l), delta.terms[tangent.order - i], x.terms[i]);
      }
      if (l > 0) {
        delta = descend(l, delta, extras[l - 1]);
      }
    }
  }

  /** Takes a layer's δ, and returns that of the layer below. */
  private Jet descend(int layer, Jet delta, double[][] extra) {
    deltas[layer - 1].multiply(0, transposes[layer], 0, delta);
    deltas[layer - 1].set(extra, 1, tangent.slopes[layer - 1], deltas[layer - 1]);
    return deltas[layer - 1];
  }

  /**
   * Makes each δ the Jacobian of one output's net input in that layer's. Coupled outputs take a_m -
   * F · a for fixed F instead, so that the Gauss-Newton matrix is Σ_m c_m δ δᵀ for all kinds.
   */
  void jacobian(int output, MeanWeights mean) {
    int top = last - 1;
    deltas[top].multiply(0, weights, network.outputRow(output) + 1, tangent.ones);
    if (coupled) {
      deltas[top].add(-1, mean.peak, tangent.ones);
      deltas[top].add(-1, mean.shift, tangent.ones);
    }
    deltas[top].set(1, tangent.slopes[top], deltas[top]);
    for (int l = top; l > 0; l--) {
      descend(l, deltas[l], ZERO);
    }
  }
}
