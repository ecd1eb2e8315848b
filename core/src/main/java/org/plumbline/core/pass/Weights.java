package org.plumbline.core.pass;

import org.plumbline.core.network.Network;

/** The point and the direction in use, as the terms of w + t d, and each layer's W*ᵀ. */
final class Weights {
  final Network network;

  /** The index of the outputs' layer, which is also the number of hidden layers. */
  final int last;

  /** w and d, which the threads share. */
  final double[][] terms;

  /** For each layer but the first, the terms of W*ᵀ. */
  final double[][][] transposes;

  Weights(Network network, double[][] terms) {
    this.network = network;
    this.terms = terms;
    last = network.layerCount() - 1;
    transposes = new double[last + 1][][];
    for (int l = 1; l <= last; l++) {
      transposes[l] = new double[2][network.units(l) * network.fanIn(l)];
    }
  }

  /** Reads w, and d too if the order is above 0. */
  void bind(int order) {
    for (int l = 1; l <= last; l++) {
      for (int k = 0; k <= Math.min(order, 1); k++) {
        transpose(l, terms[k], transposes[l][k]);
      }
    }
  }

  /** Writes a layer's part of a vector, without its biases, with one row for each input. */
  void transpose(int layer, double[] vector, double[] transposed) {
    int units = network.units(layer);
    int fanIn = network.fanIn(layer);
    for (int j = 0; j < units; j++) {
      int first = network.row(layer, j) + 1;
      for (int i = 0; i < fanIn; i++) {
        transposed[i * units + j] = vector[first + i];
      }
    }
  }
}
