package org.plumbline.core.objective;

import java.util.Arrays;

/**
 * T_m, half the variance that weight noise gives an output's net input, to first order. Every noise
 * term is Σ_m c_m T_m. With Λ = σ² / 2 for each weight and g_j = s'_j²:
 *
 * <pre>Q_j = Σ_i Λ_ji x_i²        T_m = Σ_{j≥0} Λ_mj y_j² + Σ_j V_mj² Q_j g_j</pre>
 *
 * <p>So T is a {@link #matrix} times the {@link #parts} y_0² … y_h², Q_1 g_1 … Q_h g_h.
 */
final class NoiseSpread {
  /** The number of parts, 2 h + 1. */
  final int partCount;

  /** For each output, Λ_m0 … Λ_mh, then V_m1² … V_mh². */
  final double[] matrix;

  final double[][] parts;

  /** Q_j. */
  final double[][] netVariances;

  /** x_i². Where Λ is the same for all of W, the one row P stands in for them. */
  final double[][] features;

  final WeightNoise noise;
  private final Workspace space;
  private final double[] hiddenLevels;

  NoiseSpread(Workspace space, WeightNoise noise) {
    this.space = space;
    this.noise = noise;
    partCount = 2 * space.hidden + 1;
    matrix = new double[space.outputs * partCount];
    parts = space.rows(partCount);
    netVariances = space.rows(space.hidden);
    features = space.rows(noise.isPerLayer() ? 1 : space.network.inputs() + 1);
    hiddenLevels = new double[space.hidden * features.length];
  }

  /** Returns the place among the parts of y_j², where the bias is unit -1. */
  static int squarePart(int unit) {
    return unit + 1;
  }

  /** Returns the place among the parts of Q_j g_j. */
  int slopePart(int unit) {
    return space.hidden + 1 + unit;
  }

  /** Reads the workspace's weights. */
  void bind() {
    if (noise.isPerLayer()) {
      Arrays.fill(hiddenLevels, level(0));
    } else {
      for (int k = 0; k < hiddenLevels.length; k++) {
        hiddenLevels[k] = level(k);
      }
    }
    for (int m = 0; m < space.outputs; m++) {
      matrix[m * partCount] = level(space.network.outputRow(m));
      for (int j = 0; j < space.hidden; j++) {
        int k = space.outputWeight(m, j);
        matrix[m * partCount + squarePart(j)] = level(k);
        matrix[m * partCount + slopePart(j)] = space.weights[k] * space.weights[k];
      }
    }
  }

  private double level(int index) {
    return noise.level(space.network, index, space.weights[index]);
  }

  /** Fills the features, Q and the parts for a block. */
  void run(Activity activity) {
    int width = activity.width;
    if (noise.isPerLayer()) {
      features[0] = activity.block.norms;
    } else {
      Rows.square(activity.block.inputs, features, width);
    }
    space.kernel.multiply(hiddenLevels, 0, features, netVariances, width);
    Rows.square(activity.layer, parts, width);
    for (int j = 0; j < space.hidden; j++) {
      timesSlopeSquared(netVariances[j], activity.units[j], parts[slopePart(j)], width);
    }
  }

  /** Writes out = factor · s'(y)². */
  void timesSlopeSquared(double[] factor, double[] y, double[] out, int width) {
    space.kernel.backpropagate(space.activation, y, factor, 1, out, width);
    space.kernel.backpropagate(space.activation, y, out, 1, out, width);
  }
}
