package org.plumbline.benchmarks.tracking.internal;

import java.util.Arrays;

/** Corrections for testing m benchmarks at once. Each returns the largest p-value it rejects. */
public final class Corrections {
  /** The cut-off when nothing is rejected: below every p-value. */
  private static final double NONE = -1;

  private Corrections() {}

  /**
   * Rejects p₍₁₎, p₍₂₎, … while p₍ₖ₎ ≤ level / (m − k + 1). Holm, "A simple sequentially rejective
   * multiple test procedure", 1979.
   */
  public static double holm(double[] pValues, double level) {
    double[] sorted = sorted(pValues);
    double cutOff = NONE;
    for (int k = 0; k < sorted.length && sorted[k] <= level / (sorted.length - k); k++) {
      cutOff = sorted[k];
    }
    return cutOff;
  }

  /**
   * Rejects up to the last k with p₍ₖ₎ ≤ k level / m. Benjamini and Hochberg, "Controlling the
   * false discovery rate", 1995. When nothing has changed, the chance of any rejection is the
   * level.
   */
  public static double benjaminiHochberg(double[] pValues, double level) {
    double[] sorted = sorted(pValues);
    for (int k = sorted.length; k > 0; k--) {
      if (sorted[k - 1] <= k * level / sorted.length) {
        return sorted[k - 1];
      }
    }
    return NONE;
  }

  private static double[] sorted(double[] values) {
    double[] copy = values.clone();
    Arrays.sort(copy);
    return copy;
  }
}
