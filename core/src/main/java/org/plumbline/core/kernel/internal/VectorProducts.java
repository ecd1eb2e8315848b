package org.plumbline.core.kernel.internal;

import static jdk.incubator.vector.DoubleVector.fromArray;
import static org.plumbline.core.kernel.internal.Lanes.FUSED;
import static org.plumbline.core.kernel.internal.Lanes.LANES;
import static org.plumbline.core.kernel.internal.Lanes.MANY_REGISTERS;
import static org.plumbline.core.kernel.internal.Lanes.SPECIES;

import jdk.incubator.vector.DoubleVector;

/**
 * {@link Kernel#addProducts} in register tiles, four rows tall and as wide as the columns allow. A
 * tile that reaches past the last row repeats that row, and stores the same sum twice.
 */
final class VectorProducts {
  private VectorProducts() {}

  /** Adds the columns from {@code first} on. */
  static void add(
      double[][] left,
      double[][] right,
      int first,
      int columns,
      int width,
      double[] sums,
      int slot) {
    if (!FUSED) {
      for (int r = 0; r < left.length; r++) {
        for (int k = first; k < columns; k++) {
          addDot(left[r], right[k], width, sums, slot + r * columns + k);
        }
      }
    } else if (left.length == 1 && first == 0 && columns == right.length) {
      for (int k = 0; k < columns; k += 4) {
        fourByOne(right, k, left, 0, width, sums, slot, 1);
      }
    } else {
      for (int r = 0; r < left.length; r += 4) {
        int k = first;
        for (; MANY_REGISTERS && k + 4 <= columns; k += 4) {
          fourByFour(left, r, right, k, width, sums, slot + k, columns);
        }
        for (; k + 2 <= columns; k += 2) {
          fourByTwo(left, r, right, k, width, sums, slot + k, columns);
        }
        if (k < columns) {
          fourByOne(left, r, right, k, width, sums, slot + k, columns);
        }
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
      int slot,
      int stride) {
    int last = left.length - 1;
    int rB = Math.min(r + 1, last);
    int rC = Math.min(r + 2, last);
    int rD = Math.min(r + 3, last);
    double[] rowA = left[r];
    double[] rowB = left[rB];
    double[] rowC = left[rC];
    double[] rowD = left[rD];
    double[] column0 = right[k];
    double[] column1 = right[k + 1];
    double[] column2 = right[k + 2];
    double[] column3 = right[k + 3];
    int atA = (slot + r * stride) * LANES;
    int atB = (slot + rB * stride) * LANES;
    int atC = (slot + rC * stride) * LANES;
    int atD = (slot + rD * stride) * LANES;
    DoubleVector a0 = fromArray(SPECIES, sums, atA);
    DoubleVector a1 = fromArray(SPECIES, sums, atA + LANES);
    DoubleVector a2 = fromArray(SPECIES, sums, atA + 2 * LANES);
    DoubleVector a3 = fromArray(SPECIES, sums, atA + 3 * LANES);
    DoubleVector b0 = fromArray(SPECIES, sums, atB);
    DoubleVector b1 = fromArray(SPECIES, sums, atB + LANES);
    DoubleVector b2 = fromArray(SPECIES, sums, atB + 2 * LANES);
    DoubleVector b3 = fromArray(SPECIES, sums, atB + 3 * LANES);
    DoubleVector c0 = fromArray(SPECIES, sums, atC);
    DoubleVector c1 = fromArray(SPECIES, sums, atC + LANES);
    DoubleVector c2 = fromArray(SPECIES, sums, atC + 2 * LANES);
    DoubleVector c3 = fromArray(SPECIES, sums, atC + 3 * LANES);
    DoubleVector d0 = fromArray(SPECIES, sums, atD);
    DoubleVector d1 = fromArray(SPECIES, sums, atD + LANES);
    DoubleVector d2 = fromArray(SPECIES, sums, atD + 2 * LANES);
    DoubleVector d3 = fromArray(SPECIES, sums, atD + 3 * LANES);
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
    a0.intoArray(sums, atA);
    a1.intoArray(sums, atA + LANES);
    a2.intoArray(sums, atA + 2 * LANES);
    a3.intoArray(sums, atA + 3 * LANES);
    b0.intoArray(sums, atB);
    b1.intoArray(sums, atB + LANES);
    b2.intoArray(sums, atB + 2 * LANES);
    b3.intoArray(sums, atB + 3 * LANES);
    c0.intoArray(sums, atC);
    c1.intoArray(sums, atC + LANES);
    c2.intoArray(sums, atC + 2 * LANES);
    c3.intoArray(sums, atC + 3 * LANES);
    d0.intoArray(sums, atD);
    d1.intoArray(sums, atD + LANES);
    d2.intoArray(sums, atD + 2 * LANES);
    d3.intoArray(sums, atD + 3 * LANES);
  }

  private static void fourByTwo(
      double[][] left,
      int r,
      double[][] right,
      int k,
      int width,
      double[] sums,
      int slot,
      int stride) {
    int last = left.length - 1;
    int rB = Math.min(r + 1, last);
    int rC = Math.min(r + 2, last);
    int rD = Math.min(r + 3, last);
    double[] rowA = left[r];
    double[] rowB = left[rB];
    double[] rowC = left[rC];
    double[] rowD = left[rD];
    double[] column0 = right[k];
    double[] column1 = right[k + 1];
    int atA = (slot + r * stride) * LANES;
    int atB = (slot + rB * stride) * LANES;
    int atC = (slot + rC * stride) * LANES;
    int atD = (slot + rD * stride) * LANES;
    DoubleVector a0 = fromArray(SPECIES, sums, atA);
    DoubleVector a1 = fromArray(SPECIES, sums, atA + LANES);
    DoubleVector b0 = fromArray(SPECIES, sums, atB);
    DoubleVector b1 = fromArray(SPECIES, sums, atB + LANES);
    DoubleVector c0 = fromArray(SPECIES, sums, atC);
    DoubleVector c1 = fromArray(SPECIES, sums, atC + LANES);
    DoubleVector d0 = fromArray(SPECIES, sums, atD);
    DoubleVector d1 = fromArray(SPECIES, sums, atD + LANES);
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
    a0.intoArray(sums, atA);
    a1.intoArray(sums, atA + LANES);
    b0.intoArray(sums, atB);
    b1.intoArray(sums, atB + LANES);
    c0.intoArray(sums, atC);
    c1.intoArray(sums, atC + LANES);
    d0.intoArray(sums, atD);
    d1.intoArray(sums, atD + LANES);
  }

  private static void fourByOne(
      double[][] left,
      int r,
      double[][] right,
      int k,
      int width,
      double[] sums,
      int slot,
      int stride) {
    int last = left.length - 1;
    int rB = Math.min(r + 1, last);
    int rC = Math.min(r + 2, last);
    int rD = Math.min(r + 3, last);
    double[] rowA = left[r];
    double[] rowB = left[rB];
    double[] rowC = left[rC];
    double[] rowD = left[rD];
    double[] column0 = right[k];
    int atA = (slot + r * stride) * LANES;
    int atB = (slot + rB * stride) * LANES;
    int atC = (slot + rC * stride) * LANES;
    int atD = (slot + rD * stride) * LANES;
    DoubleVector a0 = fromArray(SPECIES, sums, atA);
    DoubleVector b0 = fromArray(SPECIES, sums, atB);
    DoubleVector c0 = fromArray(SPECIES, sums, atC);
    DoubleVector d0 = fromArray(SPECIES, sums, atD);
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
    a0.intoArray(sums, atA);
    b0.intoArray(sums, atB);
    c0.intoArray(sums, atC);
    d0.intoArray(sums, atD);
  }

  static void addDot(double[] left, double[] right, int width, double[] sums, int slot) {
    DoubleVector sum = fromArray(SPECIES, sums, slot * LANES);
    for (int p = 0; p < width; p += LANES) {
      sum = fromArray(SPECIES, left, p).mul(fromArray(SPECIES, right, p)).add(sum);
    }
    sum.intoArray(sums, slot * LANES);
  }
}
