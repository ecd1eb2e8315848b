package org.plumbline.core.network;

/** The function y = s(u) of a hidden unit. */
public enum Activation {
  /** y = tanh u, so s' = 1 - y². */
  TANH,
  /** y = 1 / (1 + exp(-u)), so s' = y (1 - y). */
  LOGISTIC;

  /** Returns s(u), with the same bits on every machine. */
  public double value(double u) {
    return this == TANH ? StrictMath.tanh(u) : 1 / (1 + StrictMath.exp(-u));
  }

  /** Returns s'(u), given y = s(u). */
  public double slope(double y) {
    return this == TANH ? 1 - y * y : y * (1 - y);
  }

  /** Returns s''(u) / s'(u), given y = s(u). */
  public double bend(double y) {
    return (this == TANH ? 0 : 1) - 2 * y;
  }
}
