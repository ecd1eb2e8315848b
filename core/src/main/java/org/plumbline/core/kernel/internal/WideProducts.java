package org.plumbline.core.kernel.internal;

import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromArray;
import static org.plumbline.core.kernel.internal.Kernel.ZERO;
import static org.plumbline.core.kernel.internal.Lanes.FUSED;
import static org.plumbline.core.kernel.internal.Lanes.LANES;
import static org.plumbline.core.kernel.internal.Lanes.OPAQUE;
import static org.plumbline.core.kernel.internal.Lanes.SPECIES;
import static org.plumbline.core.kernel.internal.PackedMatrix.STRIP;

import jdk.incubator.vector.DoubleVector;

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

  /** One strip of the right side, pattern by pattern. */
  private double[] strip = {};

  /** Returns how many numbers follow the slots' vectors: one a slot, if a product would fit. */
  static int extraSums(int slots) {
    return slots >= LEAST_SLOTS ? slots : 0;
  }

  private static int firstExtra(double[] sums) {
    return sums.length / (LANES + 1) * LANES;
  }

  static void fold(double[] sums, int slots, double[] totals) {
    int first = firstExtra(sums);
    for (int slot = 0; slot < slots && sums.length >= LEAST_SLOTS * LANES; slot++) {
      totals[slot] += sums[first + slot];
      sums[first + slot] = 0;
    }
  }

  /** Adds as many columns as pay, which may be none, and returns the first that is left. */
  int add(
      double[][] left, double[][] right, int first, int end, int width, double[] sums, int slot) {
    if (!FUSED || left.length < LEAST || end - first < LEAST_COLUMNS || width < LEAST) {
      return first;
    }
    int k = first;
    for (; k + STRIP <= end; k += STRIP) {
      transpose(right, k, width);
      for (int next = 0; next < left.length; next += 5) {
        // The last tile moves up to fit, and adds nothing to the rows that are done.
        int r = Math.min(next, left.length - 5);
        double[] a = r < next ? ZERO[0] : left[r];
        double[] b = r + 1 < next ? ZERO[0] : left[r + 1];
        double[] c = r + 2 < next ? ZERO[0] : left[r + 2];
        double[] d = r + 3 < next ? ZERO[0] : left[r + 3];
        tile(a, b, c, d, left[r + 4], width, sums, firstExtra(sums) + slot + r * end + k, end);
      }
    }
    return k;
  }

  private void transpose(double[][] rows, int first, int width) {
    if (strip.length < STRIP * width) {
      strip = new double[STRIP * width];
    }
    double[] x = strip;
    for (int k = 0; k < STRIP; k += 4) {
      double[] a = rows[first + k];
      double[] b = rows[first + k + 1];
      double[] c = rows[first + k + 2];
      double[] d = rows[first + k + 3];
      for (int p = 0; p < width; p++) {
        x[k + p * STRIP] = a[p];
        x[k + p * STRIP + 1] = b[p];
        x[k + p * STRIP + 2] = c[p];
        x[k + p * STRIP + 3] = d[p];
      }
    }
  }

  /** The rows are arguments: Java 17 spills those that it must load here, and is a third slower. */
  private void tile(
      double[] rowA,
      double[] rowB,
      double[] rowC,
      double[] rowD,
      double[] rowE,
      int width,
      double[] sums,
      int at,
      int stride) {
    double[] x = strip;
    DoubleVector a0 = fromArray(SPECIES, sums, at);
    DoubleVector a1 = fromArray(SPECIES, sums, at + LANES);
    DoubleVector b0 = fromArray(SPECIES, sums, at + stride);
    DoubleVector b1 = fromArray(SPECIES, sums, at + stride + LANES);
    DoubleVector c0 = fromArray(SPECIES, sums, at + 2 * stride);
    DoubleVector c1 = fromArray(SPECIES, sums, at + 2 * stride + LANES);
    DoubleVector d0 = fromArray(SPECIES, sums, at + 3 * stride);
    DoubleVector d1 = fromArray(SPECIES, sums, at + 3 * stride + LANES);
    DoubleVector e0 = fromArray(SPECIES, sums, at + 4 * stride);
    DoubleVector e1 = fromArray(SPECIES, sums, at + 4 * stride + LANES);
    for (int p = 0; p < width; p++) {
      DoubleVector x0 = fromArray(SPECIES, x, (p * STRIP) & OPAQUE);
      DoubleVector x1 = fromArray(SPECIES, x, ((p * STRIP) & OPAQUE) + LANES);
      DoubleVector a = broadcast(SPECIES, rowA[p]);
      a0 = a.fma(x0, a0);
      a1 = a.fma(x1, a1);
      DoubleVector b = broadcast(SPECIES, rowB[p]);
      b0 = b.fma(x0, b0);
      b1 = b.fma(x1, b1);
      DoubleVector c = broadcast(SPECIES, rowC[p]);
      c0 = c.fma(x0, c0);
      c1 = c.fma(x1, c1);
      DoubleVector d = broadcast(SPECIES, rowD[p]);
      d0 = d.fma(x0, d0);
      d1 = d.fma(x1, d1);
      DoubleVector e = broadcast(SPECIES, rowE[p]);
      e0 = e.fma(x0, e0);
      e1 = e.fma(x1, e1);
    }
    a0.intoArray(sums, at);
    a1.intoArray(sums, at + LANES);
    b0.intoArray(sums, at + stride);
    b1.intoArray(sums, at + stride + LANES);
    c0.intoArray(sums, at + 2 * stride);
    c1.intoArray(sums, at + 2 * stride + LANES);
    d0.intoArray(sums, at + 3 * stride);
    d1.intoArray(sums, at + 3 * stride + LANES);
    e0.intoArray(sums, at + 4 * stride);
    e1.intoArray(sums, at + 4 * stride + LANES);
  }
}
