package org.plumbline.core.network;

import java.util.Arrays;

/**
 * How the output layer's net inputs a become the outputs F, and the error that goes with it. For
 * every kind, the error's gradient in a is the residual F - t.
 */
public enum OutputKind {
  /** F = a, with the error (F - t)² / 2. */
  LINEAR,
  /** F = tanh a, with the relative entropy as the error. Targets lie in [-1, 1]. */
  TANH,
  /**
   * F = exp a / Σ exp a, with the error -Σ t ln F. A pattern's targets are shares that sum to 1.
   */
  SOFTMAX;

  /** Returns whether each output depends on the others' net inputs as well as on its own. */
  public boolean isCoupled() {
    return switch (this) {
      case LINEAR, TANH -> false;
      case SOFTMAX -> true;
    };
  }

  /** Replaces one pattern's a by F and returns the array, with the same bits on every machine. */
  public double[] apply(double[] netInputs) {
    return switch (this) {
      case LINEAR -> netInputs;
      case TANH -> {
        Arrays.setAll(netInputs, m -> StrictMath.tanh(netInputs[m]));
        yield netInputs;
      }
      case SOFTMAX -> softmax(netInputs);
    };
  }

  private static double[] softmax(double[] a) {
    double largest = Arrays.stream(a).max().orElseThrow();
    double sum = 0;
    for (int m = 0; m < a.length; m++) {
      a[m] = StrictMath.exp(a[m] - largest);
      sum += a[m];
    }
    for (int m = 0; m < a.length; m++) {
      a[m] /= sum;
    }
    return a;
  }
}
