package org.plumbline.core.pass;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.plumbline.core.kernel.internal.Kernel;
import org.plumbline.core.network.Network;

/** What the passes of one thread share: the terms, the kernel, the point and the direction. */
abstract class Pass {
  final Terms terms;
  final Network network;
  final Kernel kernel;
  final Loss loss;
  final boolean coupled;

  /** The index of the outputs' layer, which is also the number of hidden layers. */
  final int last;

  /** The terms of w + t d, and for each layer but the first those of W*ᵀ. */
  final double[][] weights;

  final double[][][] transposes;

  Pass(Terms terms, Kernel kernel, double[]... weights) {
    this.terms = terms;
    this.kernel = kernel;
    this.weights = weights;
    network = terms.network();
    coupled = network.output().isCoupled();
    last = network.layerCount() - 1;
    loss = Loss.of(network.output(), kernel, network.outputs());
    transposes = new double[last + 1][][];
    Arrays.setAll(transposes, l -> new double[l > 0 ? 2 : 0][network.units(l) * network.fanIn(l)]);
  }

  Pass(Pass other) {
    terms = other.terms;
    kernel = other.kernel;
    weights = other.weights;
    network = other.network;
    coupled = other.coupled;
    last = other.last;
    loss = other.loss;
    transposes = other.transposes;
  }

  /** Reads w, and d too if the order is above 0. */
  final void bindWeights(int order) {
    for (int l = 1; l <= last; l++) {
      for (int k = 0; k <= Math.min(order, 1); k++) {
        transpose(l, weights[k], transposes[l][k]);
      }
    }
  }

  /** Writes a layer's part of a vector, without its biases, with one row for each input. */
  final void transpose(int layer, double[] vector, double[] transposed) {
    int units = network.units(layer);
    int fanIn = network.fanIn(layer);
    for (int j = 0; j < units; j++) {
      int first = network.row(layer, j) + 1;
      for (int i = 0; i < fanIn; i++) {
        transposed[i * units + j] = vector[first + i];
      }
    }
  }

  /** Returns a new jet for each of the first layers, given its number of rows. */
  final Jet[] jets(int layers, int order, IntUnaryOperator rows) {
    return IntStream.range(0, layers)
        .map(rows)
        .mapToObj(n -> new Jet(kernel, order, n))
        .toArray(Jet[]::new);
  }
}
