package org.plumbline.core.network;

/** The function of an output unit, and the error that goes with it. */
public enum OutputKind {
  /** F = a, with the error (F - t)² / 2. */
  LINEAR,
  /** F = tanh a, with the relative entropy as the error. Targets lie in [-1, 1]. */
  TANH
}
