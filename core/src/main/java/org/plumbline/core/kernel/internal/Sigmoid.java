package org.plumbline.core.kernel.internal;

import org.jspecify.annotations.Nullable;
import org.plumbline.core.network.Activation;

/**
 * The activations that the kernels compute themselves. Each has a slope that is quadratic in its
 * value, so one loop serves both: a branch would make the JIT box vectors once it had seen both.
 *
 * <pre>s' = c + y (d - y)        s'' = s' (d - 2 y)        d is 0 or 1, and c = 1 - d</pre>
 */
public enum Sigmoid {
  TANH(0),
  LOGISTIC(1);

  public final double c;
  public final double d;

  Sigmoid(double d) {
    c = 1 - d;
    this.d = d;
  }

  /** Returns the sigmoid that an activation is, or null if it must go by its own methods. */
  public static @Nullable Sigmoid of(Activation activation) {
    return switch (activation) {
      case TANH -> TANH;
      case LOGISTIC -> LOGISTIC;
      case RELU -> null;
    };
  }
}
