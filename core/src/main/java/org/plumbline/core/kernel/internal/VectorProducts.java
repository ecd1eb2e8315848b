package org.plumbline.core.kernel.internal;

import static jdk.incubator.vector.DoubleVector.fromArray;
import static org.plumbline.core.kernel.internal.Lanes.FUSED;
import static org.plumbline.core.kernel.internal.Lanes.LANES;
import static org.plumbline.core.kernel.internal.Lanes.OPAQUE;
import static org.plumbline.core.kernel.internal.Lanes.SPECIES;

import jdk.incubator.vector.DoubleVector;

/**
 * {@link Kernel#addProducts} in register tiles of four rows by three. A tile that reaches past the
 * last row of either side repeats that row, and stores the same sum twice.
 */
final class VectorProducts {
  private final double[] sums;
  private final WideProducts wide = new WideProducts();

  VectorProducts(double[] sums) {
    this.sums = sums;
  }

  void add(int slot, double[][] left, double[][] right, int first, int end, int width) {
    int done = wide.add(left, right, first, end, width, sums, slot);
    for (int r = 0; r < left.length; r += FUSED ? 4 : 1) {
      for (int k = done; k < end; k += FUSED ? 3 : 1) {
        if (FUSED) {
          tile(left, r, right, k, end, width, slot);
        } else {
          addDot(left[r], right[k], width, slot + r * end + k);
        }
      }
    }
  }

  void addDots(int slot, double[][] left, double[][] right, int width) {
    for (int r = 0; r < left.length; r++) {
      addDot(left[r], right[r], width, slot);
    }
  }

  private void tile(double[][] left, int r, double[][] right, int k, int end, int width, int slot) {
    int rB = Math.min(r + 1, left.length - 1);
    int rC = Math.min(r + 2, left.length - 1);
    int rD = Math.min(r + 3, left.length - 1);
    int k1 = Math.min(k + 1, end - 1);
    int k2 = Math.min(k + 2, end - 1);
    double[] rowA = left[r];
    double[] rowB = left[rB];
    double[] rowC = left[rC];
    double[] rowD = left[rD];
    double[] column0 = right[k];
    double[] column1 = right[k1];
    double[] column2 = right[k2];
    int atA = slot + r * end;
    int atB = slot + rB * end;
    int atC = slot + rC * end;
    int atD = slot + rD * end;
    DoubleVector a0 = fromArray(SPECIES, sums, (atA + k) * LANES);
    DoubleVector a1 = fromArray(SPECIES, sums, (atA + k1) * LANES);
    DoubleVector a2 = fromArray(SPECIES, sums, (atA + k2) * LANES);
    DoubleVector b0 = fromArray(SPECIES, sums, (atB + k) * LANES);
    DoubleVector b1 = fromArray(SPECIES, sums, (atB + k1) * LANES);
    DoubleVector b2 = fromArray(SPECIES, sums, (atB + k2) * LANES);
    DoubleVector c0 = fromArray(SPECIES, sums, (atC + k) * LANES);
    DoubleVector c1 = fromArray(SPECIES, sums, (atC + k1) * LANES);
    DoubleVector c2 = fromArray(SPECIES, sums, (atC + k2) * LANES);
    DoubleVector d0 = fromArray(SPECIES, sums, (atD + k) * LANES);
    DoubleVector d1 = fromArray(SPECIES, sums, (atD + k1) * LANES);
    DoubleVector d2 = fromArray(SPECIES, sums, (atD + k2) * LANES);
    for (int p = 0; p < width; p += LANES) {
      DoubleVector x0 = fromArray(SPECIES, column0, p);
      DoubleVector x1 = fromArray(SPECIES, column1, p);
      DoubleVector x2 = fromArray(SPECIES, column2, p);
      DoubleVector a = fromArray(SPECIES, rowA, p & OPAQUE);
      a0 = a.fma(x0, a0);
      a1 = a.fma(x1, a1);
      a2 = a.fma(x2, a2);
      DoubleVector b = fromArray(SPECIES, rowB, p & OPAQUE);
      b0 = b.fma(x0, b0);
      b1 = b.fma(x1, b1);
      b2 = b.fma(x2, b2);
      DoubleVector c = fromArray(SPECIES, rowC, p & OPAQUE);
      c0 = c.fma(x0, c0);
      c1 = c.fma(x1, c1);
      c2 = c.fma(x2, c2);
      DoubleVector d = fromArray(SPECIES, rowD, p & OPAQUE);
      d0 = d.fma(x0, d0);
      d1 = d.fma(x1, d1);
      d2 = d.fma(x2, d2);
    }
    a0.intoArray(sums, (atA + k) * LANES);
    a1.intoArray(sums, (atA + k1) * LANES);
    a2.intoArray(sums, (atA + k2) * LANES);
    b0.intoArray(sums, (atB + k) * LANES);
    b1.intoArray(sums, (atB + k1) * LANES);
    b2.intoArray(sums, (atB + k2) * LANES);
    c0.intoArray(sums, (atC + k) * LANES);
    c1.intoArray(sums, (atC + k1) * LANES);
    c2.intoArray(sums, (atC + k2) * LANES);
    d0.intoArray(sums, (atD + k) * LANES);
    d1.intoArray(sums, (atD + k1) * LANES);
    d2.intoArray(sums, (atD + k2) * LANES);
  }

  private void addDot(double[] left, double[] right, int width, int slot) {
    DoubleVector sum = fromArray(SPECIES, sums, slot * LANES);
    for (int p = 0; p < width; p += LANES) {
      sum = fromArray(SPECIES, left, p).mul(fromArray(SPECIES, right, p)).add(sum);
    }
    sum.intoArray(sums, slot * LANES);
  }
}
