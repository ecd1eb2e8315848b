package org.plumbline.core.pass;

import java.util.Arrays;
import org.plumbline.core.network.Network;

/**
 * What the passes sum: a network's error E, if wanted, and the noise term Σ_k Λ_k G_kk. A weight's
 * level Λ_k is half its noise variance: a fixed part, plus {@code growth} · w_k² / 2.
 *
 * @param levels the fixed part, for each layer or else for each weight
 */
@SuppressWarnings("ArrayRecordComponent") // Internal, and nobody writes to it.
public record Terms(Network network, boolean error, double[] levels, double growth, boolean noisy) {
  /** A σ whose square underflows is no noise. */
  public Terms(Network network, boolean error, double[] levels, double growth) {
    this(network, error, levels, growth, growth > 0 || Arrays.stream(levels).sum() > 0);
  }

  /** Returns whether all the weights of a layer share one level. */
  boolean perLayer() {
    return growth == 0 && levels.length == network.layerCount();
  }

  /** Returns the fixed part of a weight's level. */
  double level(int layer, int index) {
    return levels[levels.length == network.layerCount() ? layer : index];
  }
}
