package org.plumbline.core.pass;

import java.util.function.IntConsumer;

/**
 * H_j = (∂a/∂u_j)ᵀ C (∂a/∂u_j) for every unit, as jets. The Gauss-Newton matrix's diagonal entry
 * for the weight from x_i to unit j is H_j x_i².
 *
 * <pre>
 * outputs               H = c - F²
 * hidden layers         H = Σ_m c_m δ²     with δ from {@link Backward#jacobian}
 * the only hidden one   H = s'² q          q = Σ_m c_m V_mj² - v̄²        v̄ = V*ᵀ F
 * </pre>
 *
 * <p>Only coupled outputs have the terms in F. They are taken in the parts of {@link MeanWeights},
 * so that the peak's own cancel exactly. The last line is the one before it with the sum done
 * first, which saves a pass for each output.
 */
final class GaussNewtonDiagonal extends Pass {
  /** Each layer's H, or if they are summed, the one row Σ_j H_j. */
  final Jet[] layers;

  final Backward backward;

  final MeanWeights mean;

  /** With one hidden layer, s' q. */
  final Jet outgoing;

  /** The current output's c_m, and its δ² in each hidden layer, shaped like H. */
  final Jet gain;

  final Jet[] squares;

  /** The terms of the squares of V*ᵀ. */
  private final double[][] squaredWeights;

  private final Tangent tangent;

  GaussNewtonDiagonal(Tangent tangent, boolean summed) {
    super(tangent);
    this.tangent = tangent;
    int order = tangent.order;
    backward = new Backward(tangent);
    layers = jets(last + 1, order, l -> summed ? 1 : network.units(l));
    squares = jets(last > 1 ? last : 0, order, l -> layers[l].value().length);
    outgoing = new Jet(kernel, order, last == 1 ? network.units(0) : 0);
    mean = new MeanWeights(tangent);
    gain = new Jet(kernel, new double[order + 1][1][]);
    squaredWeights = new double[order + 1][outgoing.value().length * network.outputs()];
  }

  /** Reads the weights, after they have been bound. */
  void bind() {
    for (int k = 0; k < squaredWeights[0].length; k++) {
      double v = transposes[last][0][k];
      squaredWeights[0][k] = v * v;
      if (tangent.order > 0) {
        double change = transposes[last][1][k];
        squaredWeights[1][k] = 2 * v * change;
        squaredWeights[2][k] = change * change;
      }
    }
  }

  /** Writes every H, and calls the listener while each output's δ is in {@link #backward}. */
  void run(IntConsumer listener) {

    mean.run();
    layers[last].set(1, coupled ? mean.others : tangent.gains, tangent.ones);
    if (coupled) {
      layers[last].add(-1, tangent.outputs, mean.excess);
    }
    if (last == 1) {
      outgoing.multiply(0, squaredWeights, 0, coupled ? mean.excess : tangent.gains);
      if (coupled) {
        outgoing.add(-2, mean.peak, mean.shift);
        outgoing.add(-1, mean.shift, mean.shift);
      }
      outgoing.set(1, tangent.slopes[0], outgoing);
      layers[0].set(1, tangent.slopes[0], outgoing);
    }
    for (int m = 0; last > 1 && m < network.outputs(); m++) {
      backward.jacobian(m, mean);
      gain.select(tangent.gains, m);
      for (int l = 0; l < squares.length; l++) {
        squares[l].set(1, backward.deltas[l], backward.deltas[l]);
        if (m == 0) {
          layers[l].clear();
        }
        layers[l].add(1, gain, squares[l]);
      }
      listener.accept(m);
    }
  }
}
