package org.plumbline.core.kernel.internal;

import static org.plumbline.core.kernel.internal.Lanes.FUSED;
import static org.plumbline.core.kernel.internal.Lanes.LANES;

/**
 * {@link Kernel#addProducts} for many rows on both sides, with lanes across the columns instead of
 * the patterns. That costs a transposition, but loads a third as many vectors, and keeps one number
 * for each sum where {@link VectorProducts} keeps a vector.
 */
final class WideProducts {
  /** With fewer rows, patterns or columns, the transposition costs more than it saves. */
  private static final int LEAST = 32;

  private static final int LEAST_COLUMNS = 16;
  private static final int LEAST_SLOTS = LEAST * LEAST_COLUMNS;

  /** The rows of the left side that are multiplied at once. */
  private static final int BAND = PackedMatrix.BEST_ROWS;

  private final PackedMatrix packed;
  private double[] band = {};
  private double[][] products = new double[BAND][0];

  WideProducts(PackedMatrix packed) {
    this.packed = packed;
  }

  /**
   * Returns how many numbers follow the slots' vectors: one a slot, if a wide product would fit.
   */
  static int extraSums(int slots) {
    return slots >= LEAST_SLOTS ? slots : 0;
  }

  private static int firstExtra(double[] sums) {
    return sums.length / (LANES + 1) * LANES;
  }

  /** Does the work of {@link Kernel#fold} on those numbers. */
  static void fold(double[] sums, int slots, double[] totals) {
    if (sums.length >= LEAST_SLOTS * LANES) {
      int first = firstExtra(sums);
      for (int slot = 0; slot < slots; slot++) {
        totals[slot] += sums[first + slot];
        sums[first + slot] = 0;
      }
    }
  }

  /** Adds as many columns as pay, which may be none, and returns the first that is left. */
  int add(
      double[][] left,
      double[][] right,
      int first,
      int columns,
      int width,
      double[] sums,
      int slot) {
    if (!FUSED || left.length < LEAST || columns - first < LEAST_COLUMNS || width < LEAST) {
      return first;
    }
    int count = (columns - first) & -PackedMatrix.STRIP;
    if (band.length < BAND * width) {
      band = new double[BAND * width];
    }
    if (products[0].length < count) {
      products = new double[BAND][count];
    }
    packed.packTransposed(right, first, count, width);
    for (int top = 0; top < left.length; top += BAND) {
      int rows = Math.min(BAND, left.length - top);
      for (int r = 0; r < rows; r++) {
        System.arraycopy(left[top + r], 0, band, r * width, width);
      }
      packed.multiply(band, 0, products, count);
      for (int r = 0; r < rows; r++) {
        add(products[r], count, sums, firstExtra(sums) + slot + (top + r) * columns + first);
      }
    }
    return first + count;
  }

  private static void add(double[] values, int count, double[] sums, int at) {
    for (int k = 0; k < count; k++) {
      sums[at + k] += values[k];
    }
  }
}
