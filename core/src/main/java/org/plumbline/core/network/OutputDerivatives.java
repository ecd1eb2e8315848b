package org.plumbline.core.network;

/**
 * One pattern's outputs, with their first and second derivatives in each weight alone. These are
 * the F, F_i and F_ii of Ruiz de Angulo and Torras, "Averaging over networks", eq. 27.
 *
 * <p>A weight acts only through its unit's net input, so one pass from each unit up to the outputs
 * serves all that unit's weights.
 *
 * @param values F_m
 * @param first ∂F_m/∂w_k, as {@code first[m][k]}
 * @param second ∂²F_m/∂w_k², as {@code second[m][k]}
 */
@SuppressWarnings("ArrayRecordComponent") // The arrays are new, and the caller's own.
public record OutputDerivatives(double[] values, double[][] first, double[][] second) {
  /** Takes the input and each layer's values. */
  static OutputDerivatives of(Network network, double[] weights, double[][] values) {
    int last = network.layerCount() - 1;
    double[][] first = new double[network.outputs()][weights.length];
    double[][] second = new double[network.outputs()][weights.length];
    for (int l = 0; l <= last; l++) {
      for (int j = 0; j < network.units(l); j++) {
        double[][] change = new double[2][network.units(l)];
        change[0][j] = 1;
        for (int above = l + 1; above <= last; above++) {
          change = raise(network, weights, above, values[above], change);
        }
        squash(network.output(), values[last + 1], change[0], change[1]);
        for (int i = 0; i <= network.fanIn(l); i++) {
          double input = i == 0 ? 1 : values[l][i - 1];
          for (int m = 0; m < first.length; m++) {
            first[m][network.row(l, j) + i] = change[0][m] * input;
            second[m][network.row(l, j) + i] = change[1][m] * input * input;
          }
        }
      }
    }
    return new OutputDerivatives(values[last + 1], first, second);
  }

  /** Returns u' and u'' of a layer, from those of the layer below, whose values are y. */
  private static double[][] raise(
      Network network, double[] weights, int layer, double[] y, double[][] below) {
    Activation s = network.activation(layer - 1);
    for (int i = 0; i < y.length; i++) {
      below[1][i] = s.slope(y[i]) * (below[1][i] + s.bend(y[i]) * below[0][i] * below[0][i]);
      below[0][i] *= s.slope(y[i]);
    }
    double[][] change = new double[2][network.units(layer)];
    for (int j = 0; j < network.units(layer); j++) {
      change[0][j] = Network.dot(0, weights, network.row(layer, j) + 1, below[0]);
      change[1][j] = Network.dot(0, weights, network.row(layer, j) + 1, below[1]);
    }
    return change;
  }

  /** Turns a' and a'' into F' and F''. */
  private static void squash(OutputKind kind, double[] f, double[] first, double[] second) {
    double mean = Network.dot(0, f, 0, first);
    for (int m = 0; m < f.length; m++) {
      second[m] +=
          switch (kind) {
            case LINEAR -> 0;
            case TANH -> -2 * f[m] * first[m] * first[m];
            case SOFTMAX -> (first[m] - mean) * (first[m] - mean);
          };
    }
    for (double[] change : new double[][] {first, second}) {
      mean = Network.dot(0, f, 0, change);
      for (int m = 0; m < f.length; m++) {
        change[m] =
            switch (kind) {
              case LINEAR -> change[m];
              case TANH -> (1 - f[m] * f[m]) * change[m];
              case SOFTMAX -> f[m] * (change[m] - mean);
            };
      }
    }
  }
}
