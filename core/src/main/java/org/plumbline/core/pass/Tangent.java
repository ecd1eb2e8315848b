package org.plumbline.core.pass;

import static org.plumbline.core.pass.Rows.ONE;
import static org.plumbline.core.pass.Rows.ZERO;

import java.util.Arrays;
import org.plumbline.core.kernel.internal.Sigmoid;
import org.plumbline.core.network.Activation;
import org.plumbline.core.network.Network;

/**
 * A block's forward pass as jets along the direction. It needs y but no new exponential, which is
 * what makes BPQ's step length cheap (Saito and Nakano, "Second-order Learning Algorithm with
 * Squared Penalty Term", eq. 4). At order 0 it adds only the activations' derivatives.
 */
final class Tangent {
  final Rows rows;
  final Weights weights;
  final Loss loss;
  final int order;

  /** Each layer's x. */
  final Jet[] inputs;

  /** The changes of each layer's u; the last are those of a. */
  final Jet[] nets;

  /** Each hidden layer's s'. Its changes need {@link #expandSlopes}. */
  final Jet[] slopes;

  /** F and c. Their changes need {@link #expandSlopes} too. */
  final Jet outputs;

  final Jet gains;

  /** 1 for each pattern, and 0 in the padding. */
  final Jet ones;

  /** The forward pass of the last run. */
  Forward at;

  private final Network network;
  private final Jet[] units;
  private final double[][][] secondDerivatives;
  private final double[][][] thirdDerivatives;

  Tangent(Rows rows, Weights weights, Loss loss, Forward initial, int order) {
    this.rows = rows;
    this.weights = weights;
    this.loss = loss;
    this.order = order;
    at = initial;
    network = weights.network;
    int last = weights.last;
    inputs = new Jet[last + 1];
    inputs[0] = new Jet(rows, ZERO);
    units = new Jet[last];
    slopes = new Jet[last];
    for (int l = 0; l < last; l++) {
      units[l] = Jet.ofChanges(rows, order, network.units(l));
      inputs[l + 1] =
          new Jet(
              rows, Arrays.stream(units[l].terms).map(Rows::withBias).toArray(double[][][]::new));
      slopes[l] = new Jet(rows, order, network.units(l));
    }
    nets = new Jet[last + 1];
    // The first layer's inputs are fixed, so its net inputs are linear in the step.
    Arrays.setAll(
        nets, l -> Jet.ofChanges(rows, l == 0 && last > 0 ? Math.min(order, 1) : order, size(l)));
    secondDerivatives = new double[last][0][];
    thirdDerivatives = new double[last][0][];
    outputs = Jet.ofChanges(rows, order, size(last));
    gains = Jet.ofChanges(rows, order, size(last));
    ones = new Jet(rows, new double[1][1][]);
  }

  private int size(int layer) {
    return network.units(layer);
  }

  /** Expands each layer's x and u. */
  void run(Forward forward) {
    at = forward;
    ones.value()[0] = at.block.inputs[0];
    outputs.terms[0] = at.outputs;
    gains.terms[0] = at.gains;
    for (int l = 0; l < inputs.length; l++) {
      inputs[l].terms[0] = at.inputs[l];
      nets[l].multiply(1, weights.terms, network.offset(l), inputs[l]);
      if (l < units.length) {
        derive(l, 1, slopes[l].value());
        units[l].compose(slopes[l].value(), order > 0 ? secondDerivatives(l) : ZERO, nets[l]);
      }
    }
  }

  /** Expands s', F and c, after {@link #run}. */
  void expandSlopes() {
    for (int l = 0; l < slopes.length; l++) {
      slopes[l].compose(secondDerivatives[l], order > 1 ? thirdDerivatives(l) : ZERO, nets[l]);
    }
    loss.expand(at, nets[weights.last], outputs, gains);
  }

  /** Computes and returns a hidden layer's s''. */
  double[][] secondDerivatives(int layer) {
    return derive(layer, 2, reserve(secondDerivatives, layer));
  }

  /** Computes and returns a hidden layer's s''', after its s''. */
  double[][] thirdDerivatives(int layer) {
    return derive(layer, 3, reserve(thirdDerivatives, layer));
  }

  private double[][] reserve(double[][][] layers, int layer) {
    if (layers[layer].length == 0) {
      layers[layer] = rows.create(size(layer));
    }
    return layers[layer];
  }

  /** Writes the n-th derivative of s. A sigmoid's follows from the one before. */
  private double[][] derive(int layer, int n, double[][] out) {
    Activation activation = network.hiddenLayers().get(layer).activation();
    Sigmoid sigmoid = Sigmoid.of(activation);
    double[][] y = at.units[layer];
    if (sigmoid == null) {
      for (int j = 0; j < y.length; j++) {
        derive(activation, n, y[j], out[j], rows.width);
      }
      return out;
    }
    double[][] slope = slopes[layer].value();
    double[][] before = n == 1 ? y : n == 2 ? slope : secondDerivatives[layer];
    double[][] base =
        switch (sigmoid) {
          case TANH -> n == 1 ? ONE : ZERO;
          case LOGISTIC -> before;
        };
    rows.set(out, base, n == 1 ? -1 : -2, y, before, ONE);
    if (n == 3) {
      rows.add(out, -2, slope, slope);
    }
    return out;
  }

  private static void derive(Activation s, int n, double[] y, double[] out, int width) {
    if (n == 1) {
      for (int p = 0; p < width; p++) {
        out[p] = s.slope(y[p]);
      }
    } else {
      for (int p = 0; p < width; p++) {
        out[p] = n == 2 ? s.secondDerivative(y[p]) : s.thirdDerivative(y[p]);
      }
    }
  }
}
