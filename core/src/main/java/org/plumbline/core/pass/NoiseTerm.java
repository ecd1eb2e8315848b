package org.plumbline.core.pass;

import java.util.Arrays;
import java.util.function.IntConsumer;
import org.plumbline.core.kernel.internal.Kernel;
import org.plumbline.core.network.Network;

/**
 * The noise term Σ_k Λ_k G_kk for any network and noise: its value at order 0, and its curvature
 * along the direction at order 2. It sums over the units of every layer:
 *
 * <pre>Σ_j Q_j H_j        Q_j = Σ_i Λ_ji x_i²</pre>
 *
 * <p>Q_j is half the variance that the noise in unit j's own weights gives its net input, and H_j
 * comes from {@link GaussNewtonDiagonal}. Where a layer's weights share one level, Q is the one row
 * Λ P_p.
 */
final class NoiseTerm {
  static final IntConsumer NO_LISTENER = output -> {};

  final GaussNewtonDiagonal diagonal;

  /** Each layer's Q. */
  final Jet[] variances;

  /** Each layer's x², and the terms of Λ for each weight, unless there is one level a layer. */
  final Jet[] squares;

  final double[][] levels;

  private final Terms terms;
  private final Network network;
  private final Tangent tangent;
  private final Kernel kernel;
  private final Jet firstNorms;

  NoiseTerm(Terms terms, Tangent tangent) {
    this.terms = terms;
    this.tangent = tangent;
    network = terms.network;
    kernel = tangent.kernel;
    diagonal = new GaussNewtonDiagonal(tangent, terms.perLayer);
    variances = new Jet[network.layerCount()];
    Arrays.setAll(
        variances, l -> new Jet(kernel, tangent.order, terms.perLayer ? 1 : network.units(l)));
    squares = new Jet[terms.perLayer ? 0 : variances.length];
    Arrays.setAll(squares, l -> new Jet(kernel, l == 0 ? 0 : tangent.order, network.fanIn(l) + 1));
    levels =
        new double[terms.growth > 0 ? tangent.order + 1 : 1]
            [terms.perLayer ? 0 : network.weightCount()];
    firstNorms = new Jet(kernel, new double[1][1][]);
  }

  /** Reads the weights, after they have been bound. */
  void bind() {
    diagonal.bind();
    double[] w = tangent.weights.terms[0];
    double[] d = tangent.weights.terms[1];
    for (int l = 0; l < squares.length; l++) {
      for (int k = network.offset(l); k < network.offset(l + 1); k++) {
        levels[0][k] = terms.level(l, k) + terms.growth * w[k] * w[k] / 2;
        if (levels.length > 1) {
          levels[1][k] = terms.growth * w[k] * d[k];
          levels[2][k] = terms.growth * d[k] * d[k] / 2;
        }
      }
    }
  }

  /** Adds the highest term of the block's share. The listener is {@link GaussNewtonDiagonal}'s. */
  void add(IntConsumer listener) {
    for (int l = 0; l < variances.length; l++) {
      Jet x = tangent.inputs[l];
      if (!terms.perLayer) {
        squares[l].set(1, x, x);
        variances[l].multiply(0, levels, network.offset(l), squares[l]);
      } else if (l == 0) {
        firstNorms.value()[0] = tangent.at.block.squaredNorms;
        variances[l].set(terms.levels[l], firstNorms, tangent.ones);
      } else {
        variances[l].set(terms.levels[l], x, x);
      }
    }
    diagonal.run(listener);
    for (int l = 0; l < variances.length; l++) {
      for (int k = 0; k <= tangent.order; k++) {
        kernel.addDots(
            Worker.NOISE, variances[l].terms[k], diagonal.layers[l].terms[tangent.order - k]);
      }
    }
  }
}
