package org.plumbline.core.kernel.internal;

import static org.plumbline.core.kernel.internal.Lanes.FUSED;
import static org.plumbline.core.kernel.internal.Lanes.LANES;

/**
 * {@link Kernel#addProducts} for many rows on both sides, with lanes across the columns instead of
 * the patterns. That costs a transposition, but loads a third as many vectors, and keeps one number
 * for each sum where {@link VectorProducts} keeps a vector.
 */
final class WideProducts {
  /** With fewer rows, columns or patterns, the transposition costs more than it saves. */
  private static final int LEAST = 32;

  /** The rows of the left side that are multiplied at once: the tallest tile. */
  private static final int BAND = 8;

  private final Panel panel;
  private double[] band = {};
  private double[][] products = new double[BAND][0];

  WideProducts(Panel panel) {
    this.panel = panel;
  }

  /** Adds as many of the leading columns as pay, which may be none, and returns their number. */
  int add(double[][] left, double[][] right, int columns, int width, double[] sums, int slot) {
    if (!FUSED || left.length < LEAST || columns < LEAST || width < LEAST) {
      return 0;
    }
    int count = columns & -Panel.STRIP;
    if (band.length < BAND * width) {
      band = new double[BAND * width];
    }
    if (products[0].length < count) {
      products = new double[BAND][count];
    }
    panel.packTransposed(right, count, width);
    for (int first = 0; first < left.length; first += BAND) {
      int rows = Math.min(BAND, left.length - first);
      for (int r = 0; r < rows; r++) {
        System.arraycopy(left[first + r], 0, band, r * width, width);
      }
      panel.multiply(band, 0, products, count);
      for (int r = 0; r < rows; r++) {
        addToSlots(products[r], count, sums, slot + (first + r) * columns);
      }
    }
    return count;
  }

  private static void addToSlots(double[] values, int count, double[] sums, int slot) {
    for (int k = 0; k < count; k++) {
      sums[(slot + k) * LANES] += values[k];
    }
  }
}
