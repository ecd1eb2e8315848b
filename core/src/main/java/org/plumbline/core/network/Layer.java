package org.plumbline.core.network;

import org.plumbline.core.internal.Require;

/** A hidden layer of a {@link Network}: so many units, which share one activation. */
public record Layer(int units, Activation activation) {
  public Layer {
    Require.atLeast("a hidden layer's units", units, 1);
  }
}
