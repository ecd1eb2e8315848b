package org.plumbline.core.pass;

import static org.plumbline.core.kernel.internal.Kernel.ONE;
import static org.plumbline.core.kernel.internal.Kernel.ZERO;

import java.util.stream.Stream;
import org.plumbline.core.kernel.internal.Kernel;
import org.plumbline.core.kernel.internal.Sigmoid;
import org.plumbline.core.network.Activation;

/**
 * A block's forward pass as jets along the direction. It needs y but no new exponential, which is
 * what makes BPQ's step length cheap (Saito and Nakano, "Second-order Learning Algorithm with
 * Squared Penalty Term", eq. 4). At order 0 it adds only the activations' derivatives.
 */
final class Tangent extends Pass {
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

  private final Jet[] units;
  private final double[][][] secondDerivatives;
  private final double[][][] thirdDerivatives;

  Tangent(Worker worker, int order) {
    super(worker);
    this.order = order;
    at = worker.spare;
    inputs = new Jet[last + 1];
    inputs[0] = new Jet(kernel, ZERO);
    units = new Jet[last];
    slopes = jets(last, order, network::units);
    nets = new Jet[last + 1];
    nets[last] = Jet.ofChanges(kernel, order, network.outputs());
    for (int l = 0; l < last; l++) {
      units[l] = Jet.ofChanges(kernel, order, network.units(l));
      Stream<double[][]> rows = Stream.of(units[l].terms).map(Kernel::withBias);
      inputs[l + 1] = new Jet(kernel, rows.toArray(double[][][]::new));
      // The first layer's inputs are fixed, so its net inputs are linear in the step.
      nets[l] = Jet.ofChanges(kernel, l == 0 ? Math.min(order, 1) : order, network.units(l));
    }
    secondDerivatives = new double[last][0][];
    thirdDerivatives = new double[last][0][];
    outputs = Jet.ofChanges(kernel, order, network.units(last));
    gains = Jet.ofChanges(kernel, order, network.units(last));
    ones = new Jet(kernel, new double[1][1][]);
  }

  /** Expands each layer's x and u. */
  void run(Forward forward) {
    at = forward;
    ones.value()[0] = at.block.inputs[0];
    outputs.terms[0] = at.outputs;
    gains.terms[0] = at.gains;
    for (int l = 0; l < inputs.length; l++) {
      inputs[l].terms[0] = at.inputs[l];
      nets[l].multiply(1, weights, network.offset(l), inputs[l]);
      if (l < units.length) {
        writeSlopes(l);
        units[l].compose(slopes[l].value(), order > 0 ? secondDerivatives(l) : ZERO, nets[l]);
      }
    }
  }

  /** Expands s', F and c, after {@link #run}. */
  void expandSlopes() {
    for (int l = 0; l < slopes.length; l++) {
      slopes[l].compose(secondDerivatives[l], order > 1 ? thirdDerivatives(l) : ZERO, nets[l]);
    }
    loss.expand(at, nets[last], outputs, gains);
  }

  private void writeSlopes(int layer) {
    Activation activation = network.activation(layer);
    Sigmoid sigmoid = Sigmoid.of(activation);
    double[][] y = at.units[layer];
    double[][] out = slopes[layer].value();
    if (sigmoid != null) {
      kernel.set(out, sigmoid.d == 0 ? ONE : y, -1, y, y, ONE);
      return;
    }
    int width = kernel.width;
    for (int j = 0; j < y.length; j++) {
      double[] units = y[j];
      double[] row = out[j];
      for (int p = 0; p < width; p++) {
        row[p] = activation.slope(units[p]);
      }
    }
  }

  /** Writes out = in · s'' / s'. The two may be the same rows. */
  void timesBend(int layer, double[][] in, double[][] out) {
    Activation activation = network.activation(layer);
    Sigmoid sigmoid = Sigmoid.of(activation);
    double[][] y = at.units[layer];
    if (sigmoid != null) {
      kernel.set(out, sigmoid.d == 0 ? ZERO : in, -2, y, in, ONE);
      return;
    }
    int width = kernel.width;
    for (int j = 0; j < y.length; j++) {
      double[] units = y[j];
      double[] factors = in[j];
      double[] row = out[j];
      for (int p = 0; p < width; p++) {
        row[p] = factors[p] * activation.bend(units[p]);
      }
    }
  }

  /** Computes and returns a hidden layer's s''. */
  double[][] secondDerivatives(int layer) {
    timesBend(layer, slopes[layer].value(), reserve(secondDerivatives, layer));
    return secondDerivatives[layer];
  }

  /** Computes and returns a hidden layer's s''', after its s''. */
  double[][] thirdDerivatives(int layer) {
    double[][] out = reserve(thirdDerivatives, layer);
    Activation activation = network.activation(layer);
    if (Sigmoid.of(activation) != null) {
      timesBend(layer, secondDerivatives[layer], out);
      kernel.add(out, -2, slopes[layer].value(), slopes[layer].value());
      return out;
    }
    for (int j = 0; j < out.length; j++) {
      for (int p = 0; p < kernel.width; p++) {
        out[j][p] = activation.thirdDerivative(at.units[layer][j][p]);
      }
    }
    return out;
  }

  private double[][] reserve(double[][][] layers, int layer) {
    if (layers[layer].length == 0) {
      layers[layer] = kernel.create(network.units(layer));
    }
    return layers[layer];
  }
}
