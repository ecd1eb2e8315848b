package org.plumbline.core.pass;

import org.plumbline.core.network.Network;

/**
 * What the passes sum: a network's error E, if wanted, and the noise term Σ_k Λ_k G_kk. A weight's
 * level Λ_k is half its noise variance: a fixed part, plus {@code growth} · w_k² / 2.
 */
public final class Terms {
  final Network network;
  final boolean error;
  final double growth;

  /** The fixed part, for each layer or else for each weight. */
  final double[] levels;

  /** Whether all the weights of a layer share one level. */
  final boolean perLayer;

  final boolean noisy;

  /** Takes one fixed level for each layer, or one for each weight. */
  public Terms(Network network, boolean error, double[] levels, double growth) {
    this.network = network;
    this.error = error;
    this.levels = levels;
    this.growth = growth;
    perLayer = growth == 0 && levels.length == network.layerCount();
    boolean any = growth > 0;
    for (double level : levels) {
      any |= level > 0;
    }
    noisy = any;
  }

  /** Returns the fixed part of a weight's level. */
  double level(int layer, int index) {
    return levels[levels.length == network.layerCount() ? layer : index];
  }
}
