package org.plumbline.core.objective;

import org.plumbline.core.internal.Require;

/**
 * The weight penalties Ω of Saito and Nakano, "Second-order Learning Algorithm with Squared Penalty
 * Term", eq. 2 and 5. Each is a sum over every weight, biases included.
 */
public enum Penalty {
  /** Ω = Σ w² / 2. */
  SQUARED,
  /** Ω = Σ |w|, with slope 0 at 0. */
  ABSOLUTE,
  /** Ω = Σ w² / (2 (1 + w²)). */
  NORMALIZED;

  /** Returns Ω(w). */
  public double value(double[] weights) {
    double sum = 0;
    for (double w : weights) {
      sum += term(w);
    }
    return sum;
  }

  /** Adds {@code factor} ∇Ω(w) to {@code gradient}. */
  public void addGradient(double[] weights, double factor, double[] gradient) {
    Require.length("gradient", gradient, weights.length);
    for (int k = 0; k < weights.length; k++) {
      gradient[k] += factor * slope(weights[k]);
    }
  }

  /** Returns the quadratic form dᵀ(∇²Ω)d, eq. 5. */
  public double curvature(double[] weights, double[] direction) {
    Require.length("direction", direction, weights.length);
    double sum = 0;
    for (int k = 0; k < weights.length; k++) {
      sum += secondDerivative(weights[k]) * direction[k] * direction[k];
    }
    return sum;
  }

  private double term(double w) {
    return switch (this) {
      case SQUARED -> w * w / 2;
      case ABSOLUTE -> Math.abs(w);
      case NORMALIZED -> w * w / (2 * (1 + w * w));
    };
  }

  private double slope(double w) {
    return switch (this) {
      case SQUARED -> w;
      case ABSOLUTE -> Math.signum(w);
      case NORMALIZED -> w / ((1 + w * w) * (1 + w * w));
    };
  }

  double secondDerivative(double w) {
    return switch (this) {
      case SQUARED -> 1;
      case ABSOLUTE -> 0;
      case NORMALIZED -> (1 - 3 * w * w) / ((1 + w * w) * (1 + w * w) * (1 + w * w));
    };
  }
}
