package org.plumbline.core.pass;

import java.util.Arrays;
import java.util.function.IntConsumer;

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
final class NoiseTerm extends Pass {
  static final IntConsumer NO_LISTENER = output -> {};

  final GaussNewtonDiagonal diagonal;

  /** Each layer's Q. */
  final Jet[] variances;

  /** Each layer's x², and the terms of Λ for each weight, unless there is one level a layer. */
  final Jet[] squares;

  final double[][] levels;

  private final Tangent tangent;

  private final Jet firstNorms;

  NoiseTerm(Tangent tangent) {
    super(tangent);
    this.tangent = tangent;
    diagonal = new GaussNewtonDiagonal(tangent, terms.perLayer());
    variances = jets(last + 1, tangent.order, l -> terms.perLayer() ? 1 : network.units(l));
    squares = new Jet[terms.perLayer() ? 0 : last + 1];
    Arrays.setAll(squares, l -> new Jet(kernel, l == 0 ? 0 : tangent.order, network.fanIn(l) + 1));
    int changes = terms.growth() > 0 ? tangent.order : 0;
    levels = new double[1 + changes][terms.perLayer() ? 0 : network.weightCount()];
    firstNorms = new Jet(kernel, new double[1][1][]);
  }

  /** Reads the weights, after they have been bound. */
  void bind() {
    diagonal.bind();
    double[] w = weights[0];
    double[] d = weights[1];
    for (int l = 0; l < squares.length; l++) {
      for (int k = network.offset(l); k < network.offset(l + 1); k++) {
        levels[0][k] = terms.level(l, k) + terms.growth() * w[k] * w[k] / 2;
        if (levels.length > 1) {
          levels[1][k] = terms.growth() * w[k] * d[k];
          levels[2][k] = terms.growth() * d[k] * d[k] / 2;
        }
      }
    }
  }

  /** Adds the highest term of the block's share. The listener is {@link GaussNewtonDiagonal}'s. */
  void add(IntConsumer listener) {
    for (int l = 0; l < variances.length; l++) {
      Jet x = tangent.inputs[l];
      if (!terms.perLayer()) {
        squares[l].set(1, x, x);
        variances[l].multiply(0, levels, network.offset(l), squares[l]);
      } else if (l == 0) {
        firstNorms.value()[0] = tangent.at.block.squaredNorms;
        variances[l].set(terms.levels()[l], firstNorms, tangent.ones);
      } else {
        variances[l].set(terms.levels()[l], x, x);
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
