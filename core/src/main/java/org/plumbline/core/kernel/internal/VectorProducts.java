package org.plumbline.core.kernel.internal;

import static jdk.incubator.vector.DoubleVector.fromArray;
import static org.plumbline.core.kernel.internal.Lanes.FUSED;
import static org.plumbline.core.kernel.internal.Lanes.LANES;
import static org.plumbline.core.kernel.internal.Lanes.MANY_REGISTERS;
import static org.plumbline.core.kernel.internal.Lanes.SPECIES;

import jdk.incubator.vector.DoubleVector;

/**
 * {@link Kernel#addProducts} in register tiles, four rows tall and as wide as the columns allow.
 */
final class VectorProducts {
  private VectorProducts() {}

  static void add(
      double[][] left, double[][] right, int columns, int width, double[] sums, int slot) {
    int stride = columns * LANES;
    int r = 0;
    for (; FUSED && r + 4 <= left.length; r += 4) {
      int at = slot * LANES + r * stride;
      int k = 0;
      for (; MANY_REGISTERS && k + 4 <= columns; k += 4) {
        fourByFour(left, r, right, k, width, sums, at + k * LANES, stride);
      }
      for (; k + 2 <= columns; k += 2) {
        fourByTwo(left, r, right, k, width, sums, at + k * LANES, stride);
      }
      if (k < columns) {
        fourByOne(left, r, right, k, width, sums, at + k * LANES, stride);
      }
    }
    for (; r < left.length; r++) {
      int k = 0;
      for (; FUSED && k + 4 <= columns; k += 4) {
        fourByOne(right, k, left, r, width, sums, (slot + k) * LANES + r * stride, LANES);
      }
      for (; k < columns; k++) {
        addDot(left[r], right[k], width, sums, slot + r * columns + k);
      }
    }
  }

  private static void fourByFour(
      double[][] left,
      int r,
      double[][] right,
      int k,
      int width,
      double[] sums,
      int at,
      int stride) {
    double[] rowA = left[r];
    double[] rowB = left[r + 1];
    double[] rowC = left[r + 2];
    double[] rowD = left[r + 3];
    double[] column0 = right[k];
    double[] column1 = right[k + 1];
    double[] column2 = right[k + 2];
    double[] column3 = right[k + 3];
    DoubleVector a0 = fromArray(SPECIES, sums, at);
    DoubleVector a1 = fromArray(SPECIES, sums, at + LANES);
    DoubleVector a2 = fromArray(SPECIES, sums, at + 2 * LANES);
    DoubleVector a3 = fromArray(SPECIES, sums, at + 3 * LANES);
    DoubleVector b0 = fromArray(SPECIES, sums, at + stride);
    DoubleVector b1 = fromArray(SPECIES, sums, at + stride + LANES);
    DoubleVector b2 = fromArray(SPECIES, sums, at + stride + 2 * LANES);
    DoubleVector b3 = fromArray(SPECIES, sums, at + stride + 3 * LANES);
    DoubleVector c0 = fromArray(SPECIES, sums, at + 2 * stride);
    DoubleVector c1 = fromArray(SPECIES, sums, at + 2 * stride + LANES);
    DoubleVector c2 = fromArray(SPECIES, sums, at + 2 * stride + 2 * LANES);
    DoubleVector c3 = fromArray(SPECIES, sums, at + 2 * stride + 3 * LANES);
    DoubleVector d0 = fromArray(SPECIES, sums, at + 3 * stride);
    DoubleVector d1 = fromArray(SPECIES, sums, at + 3 * stride + LANES);
    DoubleVector d2 = fromArray(SPECIES, sums, at + 3 * stride + 2 * LANES);
    DoubleVector d3 = fromArray(SPECIES, sums, at + 3 * stride + 3 * LANES);
    for (int p = 0; p < width; p += LANES) {
      DoubleVector x0 = fromArray(SPECIES, column0, p);
      DoubleVector x1 = fromArray(SPECIES, column1, p);
      DoubleVector x2 = fromArray(SPECIES, column2, p);
      DoubleVector x3 = fromArray(SPECIES, column3, p);
      DoubleVector a = fromArray(SPECIES, rowA, p);
      a0 = a.fma(x0, a0);
      a1 = a.fma(x1, a1);
      a2 = a.fma(x2, a2);
      a3 = a.fma(x3, a3);
      DoubleVector b = fromArray(SPECIES, rowB, p);
      b0 = b.fma(x0, b0);
      b1 = b.fma(x1, b1);
      b2 = b.fma(x2, b2);
      b3 = b.fma(x3, b3);
      DoubleVector c = fromArray(SPECIES, rowC, p);
      c0 = c.fma(x0, c0);
      c1 = c.fma(x1, c1);
      c2 = c.fma(x2, c2);
      c3 = c.fma(x3, c3);
      DoubleVector d = fromArray(SPECIES, rowD, p);
      d0 = d.fma(x0, d0);
      d1 = d.fma(x1, d1);
      d2 = d.fma(x2, d2);
      d3 = d.fma(x3, d3);
    }
    a0.intoArray(sums, at);
    a1.intoArray(sums, at + LANES);
    a2.intoArray(sums, at + 2 * LANES);
    a3.intoArray(sums, at + 3 * LANES);
    b0.intoArray(sums, at + stride);
    b1.intoArray(sums, at + stride + LANES);
    b2.intoArray(sums, at + stride + 2 * LANES);
    b3.intoArray(sums, at + stride + 3 * LANES);
    c0.intoArray(sums, at + 2 * stride);
    c1.intoArray(sums, at + 2 * stride + LANES);
    c2.intoArray(sums, at + 2 * stride + 2 * LANES);
    c3.intoArray(sums, at + 2 * stride + 3 * LANES);
    d0.intoArray(sums, at + 3 * stride);
    d1.intoArray(sums, at + 3 * stride + LANES);
    d2.intoArray(sums, at + 3 * stride + 2 * LANES);
    d3.intoArray(sums, at + 3 * stride + 3 * LANES);
  }

  private static void fourByTwo(
      double[][] left,
      int r,
      double[][] right,
      int k,
      int width,
      double[] sums,
      int at,
      int stride) {
    double[] rowA = left[r];
    double[] rowB = left[r + 1];
    double[] rowC = left[r + 2];
    double[] rowD = left[r + 3];
    double[] column0 = right[k];
    double[] column1 = right[k + 1];
    DoubleVector a0 = fromArray(SPECIES, sums, at);
    DoubleVector a1 = fromArray(SPECIES, sums, at + LANES);
    DoubleVector b0 = fromArray(SPECIES, sums, at + stride);
    DoubleVector b1 = fromArray(SPECIES, sums, at + stride + LANES);
    DoubleVector c0 = fromArray(SPECIES, sums, at + 2 * stride);
    DoubleVector c1 = fromArray(SPECIES, sums, at + 2 * stride + LANES);
    DoubleVector d0 = fromArray(SPECIES, sums, at + 3 * stride);
    DoubleVector d1 = fromArray(SPECIES, sums, at + 3 * stride + LANES);
    for (int p = 0; p < width; p += LANES) {
      DoubleVector x0 = fromArray(SPECIES, column0, p);
      DoubleVector x1 = fromArray(SPECIES, column1, p);
      DoubleVector a = fromArray(SPECIES, rowA, p);
      a0 = a.fma(x0, a0);
      a1 = a.fma(x1, a1);
      DoubleVector b = fromArray(SPECIES, rowB, p);
      b0 = b.fma(x0, b0);
      b1 = b.fma(x1, b1);
      DoubleVector c = fromArray(SPECIES, rowC, p);
      c0 = c.fma(x0, c0);
      c1 = c.fma(x1, c1);
      DoubleVector d = fromArray(SPECIES, rowD, p);
      d0 = d.fma(x0, d0);
      d1 = d.fma(x1, d1);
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
      double[][] left,
      int r,
      double[][] right,
      int k,
      int width,
      double[] sums,
      int at,
      int stride) {
    double[] rowA = left[r];
    double[] rowB = left[r + 1];
    double[] rowC = left[r + 2];
    double[] rowD = left[r + 3];
    double[] column0 = right[k];
    DoubleVector a0 = fromArray(SPECIES, sums, at);
    DoubleVector b0 = fromArray(SPECIES, sums, at + stride);
    DoubleVector c0 = fromArray(SPECIES, sums, at + 2 * stride);
    DoubleVector d0 = fromArray(SPECIES, sums, at + 3 * stride);
    for (int p = 0; p < width; p += LANES) {
      DoubleVector x0 = fromArray(SPECIES, column0, p);
      DoubleVector a = fromArray(SPECIES, rowA, p);
      a0 = a.fma(x0, a0);
      DoubleVector b = fromArray(SPECIES, rowB, p);
      b0 = b.fma(x0, b0);
      DoubleVector c = fromArray(SPECIES, rowC, p);
      c0 = c.fma(x0, c0);
      DoubleVector d = fromArray(SPECIES, rowD, p);
      d0 = d.fma(x0, d0);
    }
    a0.intoArray(sums, at);
    b0.intoArray(sums, at + stride);
    c0.intoArray(sums, at + 2 * stride);
    d0.intoArray(sums, at + 3 * stride);
  }

  static void addDot(double[] left, double[] right, int width, double[] sums, int slot) {
    DoubleVector sum = fromArray(SPECIES, sums, slot * LANES);
    for (int p = 0; p < width; p += LANES) {
      sum = fromArray(SPECIES, left, p).mul(fromArray(SPECIES, right, p)).add(sum);
    }
    sum.intoArray(sums, slot * LANES);
  }
}
