package org.plumbline.core.kernel.internal;

import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromArray;
import static org.plumbline.core.kernel.internal.Lanes.LANES;
import static org.plumbline.core.kernel.internal.Lanes.SPECIES;
import static org.plumbline.core.kernel.internal.Lanes.fma;

import jdk.incubator.vector.DoubleVector;

/** {@link Kernel#multiply} in register tiles, two vectors wide. */
final class VectorTiles {
  private VectorTiles() {}

  static void multiply(double[] matrix, int offset, double[][] rows, double[][] out, int width) {
    int r = 0;
    for (; r + 4 <= out.length; r += 4) {
      fourRows(matrix, offset + r * rows.length, rows, out, r, width);
    }
    for (; r < out.length; r++) {
      oneRow(matrix, offset + r * rows.length, rows, out[r], width);
    }
  }

  private static void fourRows(
      double[] matrix, int at, double[][] rows, double[][] out, int r, int width) {
    int depth = rows.length;
    for (int p = 0; p < width; p += 2 * LANES) {
      DoubleVector zero = DoubleVector.zero(SPECIES);
      DoubleVector a0 = zero;
      DoubleVector a1 = zero;
      DoubleVector b0 = zero;
      DoubleVector b1 = zero;
      DoubleVector c0 = zero;
      DoubleVector c1 = zero;
      DoubleVector d0 = zero;
      DoubleVector d1 = zero;
      for (int k = 0; k < depth; k++) {
        DoubleVector x0 = fromArray(SPECIES, rows[k], p);
        DoubleVector x1 = fromArray(SPECIES, rows[k], p + LANES);
        DoubleVector a = broadcast(SPECIES, matrix[at + k]);
        a0 = fma(a, x0, a0);
        a1 = fma(a, x1, a1);
        DoubleVector b = broadcast(SPECIES, matrix[at + depth + k]);
        b0 = fma(b, x0, b0);
        b1 = fma(b, x1, b1);
        DoubleVector c = broadcast(SPECIES, matrix[at + 2 * depth + k]);
        c0 = fma(c, x0, c0);
        c1 = fma(c, x1, c1);
        DoubleVector d = broadcast(SPECIES, matrix[at + 3 * depth + k]);
        d0 = fma(d, x0, d0);
        d1 = fma(d, x1, d1);
      }
      a0.intoArray(out[r], p);
      a1.intoArray(out[r], p + LANES);
      b0.intoArray(out[r + 1], p);
      b1.intoArray(out[r + 1], p + LANES);
      c0.intoArray(out[r + 2], p);
      c1.intoArray(out[r + 2], p + LANES);
      d0.intoArray(out[r + 3], p);
      d1.intoArray(out[r + 3], p + LANES);
    }
  }

  private static void oneRow(double[] matrix, int at, double[][] rows, double[] out, int width) {
    for (int p = 0; p < width; p += 2 * LANES) {
      DoubleVector a0 = DoubleVector.zero(SPECIES);
      DoubleVector a1 = a0;
      for (int k = 0; k < rows.length; k++) {
        DoubleVector a = broadcast(SPECIES, matrix[at + k]);
        a0 = fma(a, fromArray(SPECIES, rows[k], p), a0);
        a1 = fma(a, fromArray(SPECIES, rows[k], p + LANES), a1);
      }
      a0.intoArray(out, p);
      a1.intoArray(out, p + LANES);
    }
  }
}
