package org.plumbline.core.kernel.internal;

import static jdk.incubator.vector.DoubleVector.fromArray;
import static org.plumbline.core.kernel.internal.Lanes.LANES;
import static org.plumbline.core.kernel.internal.Lanes.SPECIES;
import static org.plumbline.core.kernel.internal.Lanes.fma;

import jdk.incubator.vector.DoubleVector;

/** {@link Kernel#addProducts} in register tiles. */
final class VectorProducts {
  private VectorProducts() {}

  static void add(
      double[][] left, double[][] right, int columns, int width, double[] sums, int slot) {
    int r = 0;
    for (; r + 4 <= left.length; r += 4) {
      int k = 0;
      for (; k + 2 <= columns; k += 2) {
        fourByTwo(left, r, right[k], right[k + 1], width, sums, slot + r * columns + k, columns);
      }
      if (k < columns) {
        fourByOne(left, r, right[k], width, sums, slot + r * columns + k, columns);
      }
    }
    for (; r < left.length; r++) {
      int k = 0;
      for (; k + 4 <= columns; k += 4) {
        fourByOne(right, k, left[r], width, sums, slot + r * columns + k, 1);
      }
      for (; k < columns; k++) {
        addDot(left[r], right[k], width, sums, slot + r * columns + k);
      }
    }
  }

  private static void fourByTwo(
      double[][] rows,
      int r,
      double[] first,
      double[] second,
      int width,
      double[] sums,
      int slot,
      int slotStride) {
    int at = slot * LANES;
    int stride = slotStride * LANES;
    double[] rowA = rows[r];
    double[] rowB = rows[r + 1];
    double[] rowC = rows[r + 2];
    double[] rowD = rows[r + 3];
    DoubleVector a0 = fromArray(SPECIES, sums, at);
    DoubleVector a1 = fromArray(SPECIES, sums, at + LANES);
    DoubleVector b0 = fromArray(SPECIES, sums, at + stride);
    DoubleVector b1 = fromArray(SPECIES, sums, at + stride + LANES);
    DoubleVector c0 = fromArray(SPECIES, sums, at + 2 * stride);
    DoubleVector c1 = fromArray(SPECIES, sums, at + 2 * stride + LANES);
    DoubleVector d0 = fromArray(SPECIES, sums, at + 3 * stride);
    DoubleVector d1 = fromArray(SPECIES, sums, at + 3 * stride + LANES);
    for (int p = 0; p < width; p += LANES) {
      DoubleVector x0 = fromArray(SPECIES, first, p);
      DoubleVector x1 = fromArray(SPECIES, second, p);
      DoubleVector a = fromArray(SPECIES, rowA, p);
      a0 = fma(a, x0, a0);
      a1 = fma(a, x1, a1);
      DoubleVector b = fromArray(SPECIES, rowB, p);
      b0 = fma(b, x0, b0);
      b1 = fma(b, x1, b1);
      DoubleVector c = fromArray(SPECIES, rowC, p);
      c0 = fma(c, x0, c0);
      c1 = fma(c, x1, c1);
      DoubleVector d = fromArray(SPECIES, rowD, p);
      d0 = fma(d, x0, d0);
      d1 = fma(d, x1, d1);
    }
    a0.intoArray(sums, at);
    a1.intoArray(sums, at + LANES);
    b0.intoArray(sums, at + stride);
    b1.intoArray(sums, at + stride + LANES);
    c0.intoArray(sums, at + 2 * stride);
    c1.intoArray(sums, at + 2 * stride + LANES);
    d0.intoArray(sums, at + 3 * stride);
    d1.intoArray(sums, at + 3 * stride + LANES);
  }

  private static void fourByOne(
      double[][] rows, int r, double[] other, int width, double[] sums, int slot, int slotStride) {
    int at = slot * LANES;
    int stride = slotStride * LANES;
    double[] rowA = rows[r];
    double[] rowB = rows[r + 1];
    double[] rowC = rows[r + 2];
    double[] rowD = rows[r + 3];
    DoubleVector a = fromArray(SPECIES, sums, at);
    DoubleVector b = fromArray(SPECIES, sums, at + stride);
    DoubleVector c = fromArray(SPECIES, sums, at + 2 * stride);
    DoubleVector d = fromArray(SPECIES, sums, at + 3 * stride);
    for (int p = 0; p < width; p += LANES) {
      DoubleVector x = fromArray(SPECIES, other, p);
      a = fma(fromArray(SPECIES, rowA, p), x, a);
      b = fma(fromArray(SPECIES, rowB, p), x, b);
      c = fma(fromArray(SPECIES, rowC, p), x, c);
      d = fma(fromArray(SPECIES, rowD, p), x, d);
    }
    a.intoArray(sums, at);
    b.intoArray(sums, at + stride);
    c.intoArray(sums, at + 2 * stride);
    d.intoArray(sums, at + 3 * stride);
  }

  static void addDot(double[] left, double[] right, int width, double[] sums, int slot) {
    DoubleVector sum = fromArray(SPECIES, sums, slot * LANES);
    for (int p = 0; p < width; p += LANES) {
      sum = fma(fromArray(SPECIES, left, p), fromArray(SPECIES, right, p), sum);
    }
    sum.intoArray(sums, slot * LANES);
  }
}
