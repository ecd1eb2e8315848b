package org.plumbline.core.kernel.internal;

import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromArray;
import static org.plumbline.core.kernel.internal.Kernel.ZERO;
import static org.plumbline.core.kernel.internal.Lanes.FUSED;
import static org.plumbline.core.kernel.internal.Lanes.LANES;
import static org.plumbline.core.kernel.internal.Lanes.MANY_REGISTERS;
import static org.plumbline.core.kernel.internal.Lanes.SPECIES;

import java.util.Arrays;
import jdk.incubator.vector.DoubleVector;

/**
 * The right-hand side of a matrix product, copied into the order in which a register tile reads it:
 * strips of two vectors, each holding all the rows. The tile then runs along one array, with no
 * check for each row. A product of few rows, or without fused multiply-add, needs no copy.
 */
final class PackedMatrix {
  /** The columns in a strip. */
  static final int STRIP = 2 * LANES;

  /** Five rows keep 16 registers busiest. */
  private static final int TILE_ROWS = 5;

  private double[] entries = {};
  private int depth;

  /** 1 if the first row is all ones, so that a tile can start from the biases; otherwise 0. */
  private int leadingOnes;

  void multiply(double[] matrix, int offset, double[][] rows, double[][] out, int width) {
    if (!FUSED || out.length < TILE_ROWS) {
      for (int r = 0; r < out.length; r++) {
        multiplyRow(matrix, offset + r * rows.length, rows, out[r], width);
      }
      return;
    }
    pack(rows, width);
    int r = 0;
    for (; MANY_REGISTERS && r + 8 <= out.length; r += 8) {
      eightRows(matrix, offset + r * depth, out, r, width);
    }
    for (; r < out.length; r += TILE_ROWS) {
      // The last tile moves up to fit, and repeats a few rows.
      int first = Math.min(r, out.length - TILE_ROWS);
      fiveRows(matrix, offset + first * depth, out, first, width);
    }
  }

  /** Writes one row of the product, four terms at a time. Terms past the last have the factor 0. */
  private static void multiplyRow(
      double[] matrix, int at, double[][] rows, double[] out, int width) {
    int last = rows.length - 1;
    for (int k = 0; k <= last; k += 4) {
      DoubleVector a = broadcast(SPECIES, matrix[at + k]);
      DoubleVector b = broadcast(SPECIES, k + 1 <= last ? matrix[at + k + 1] : 0);
      DoubleVector c = broadcast(SPECIES, k + 2 <= last ? matrix[at + k + 2] : 0);
      DoubleVector d = broadcast(SPECIES, k + 3 <= last ? matrix[at + k + 3] : 0);
      double[] rowA = rows[k];
      double[] rowB = k + 1 <= last ? rows[k + 1] : ZERO[0];
      double[] rowC = k + 2 <= last ? rows[k + 2] : ZERO[0];
      double[] rowD = k + 3 <= last ? rows[k + 3] : ZERO[0];
      double[] sofar = k == 0 ? ZERO[0] : out;
      for (int p = 0; p < width; p += LANES) {
        DoubleVector x = fromArray(SPECIES, rowA, p);
        DoubleVector y = fromArray(SPECIES, rowB, p);
        DoubleVector z = fromArray(SPECIES, rowC, p);
        DoubleVector w = fromArray(SPECIES, rowD, p);
        DoubleVector sum = fromArray(SPECIES, sofar, p);
        DoubleVector ab = FUSED ? x.fma(a, y.fma(b, sum)) : x.mul(a).add(y.mul(b).add(sum));
        DoubleVector cd = FUSED ? z.fma(c, w.mul(d)) : z.mul(c).add(w.mul(d));
        ab.add(cd).intoArray(out, p);
      }
    }
  }

  private void pack(double[][] rows, int width) {
    depth = rows.length;
    if (entries.length < depth * (width + STRIP)) {
      entries = new double[depth * (width + STRIP)];
    }
    double[] x = entries;
    leadingOnes = Arrays.equals(rows[0], 0, width, Kernel.ONE[0], 0, width) ? 1 : 0;
    for (int k = 0; k < rows.length; k++) {
      double[] row = rows[k];
      for (int p = 0; p < width; p += STRIP) {
        int at = p * rows.length + k * STRIP;
        fromArray(SPECIES, row, p).intoArray(x, at);
        fromArray(SPECIES, row, p + LANES).intoArray(x, at + LANES);
      }
    }
  }

  private void eightRows(double[] matrix, int at, double[][] out, int r, int width) {
    double[] x = entries;
    int depth = this.depth;
    for (int p = 0; p < width; p += STRIP) {
      DoubleVector zero = DoubleVector.zero(SPECIES);
      DoubleVector a0 = zero;
      DoubleVector a1 = zero;
      DoubleVector b0 = zero;
      DoubleVector b1 = zero;
      DoubleVector c0 = zero;
      DoubleVector c1 = zero;
      DoubleVector d0 = zero;
      DoubleVector d1 = zero;
      DoubleVector e0 = zero;
      DoubleVector e1 = zero;
      DoubleVector f0 = zero;
      DoubleVector f1 = zero;
      DoubleVector g0 = zero;
      DoubleVector g1 = zero;
      DoubleVector h0 = zero;
      DoubleVector h1 = zero;
      // With one counter for both arrays, Java 25 takes a fifth longer here.
      for (int k = at, q = p * depth; k < at + depth; k++, q += STRIP) {
        DoubleVector x0 = fromArray(SPECIES, x, q);
        DoubleVector x1 = fromArray(SPECIES, x, q + LANES);
        DoubleVector a = broadcast(SPECIES, matrix[k]);
        a0 = a.fma(x0, a0);
        a1 = a.fma(x1, a1);
        DoubleVector b = broadcast(SPECIES, matrix[k + depth]);
        b0 = b.fma(x0, b0);
        b1 = b.fma(x1, b1);
        DoubleVector c = broadcast(SPECIES, matrix[k + 2 * depth]);
        c0 = c.fma(x0, c0);
        c1 = c.fma(x1, c1);
        DoubleVector d = broadcast(SPECIES, matrix[k + 3 * depth]);
        d0 = d.fma(x0, d0);
        d1 = d.fma(x1, d1);
        DoubleVector e = broadcast(SPECIES, matrix[k + 4 * depth]);
        e0 = e.fma(x0, e0);
        e1 = e.fma(x1, e1);
        DoubleVector f = broadcast(SPECIES, matrix[k + 5 * depth]);
        f0 = f.fma(x0, f0);
        f1 = f.fma(x1, f1);
        DoubleVector g = broadcast(SPECIES, matrix[k + 6 * depth]);
        g0 = g.fma(x0, g0);
        g1 = g.fma(x1, g1);
        DoubleVector h = broadcast(SPECIES, matrix[k + 7 * depth]);
        h0 = h.fma(x0, h0);
        h1 = h.fma(x1, h1);
      }
      a0.intoArray(out[r], p);
      a1.intoArray(out[r], p + LANES);
      b0.intoArray(out[r + 1], p);
      b1.intoArray(out[r + 1], p + LANES);
      c0.intoArray(out[r + 2], p);
      c1.intoArray(out[r + 2], p + LANES);
      d0.intoArray(out[r + 3], p);
      d1.intoArray(out[r + 3], p + LANES);
      e0.intoArray(out[r + 4], p);
      e1.intoArray(out[r + 4], p + LANES);
      f0.intoArray(out[r + 5], p);
      f1.intoArray(out[r + 5], p + LANES);
      g0.intoArray(out[r + 6], p);
      g1.intoArray(out[r + 6], p + LANES);
      h0.intoArray(out[r + 7], p);
      h1.intoArray(out[r + 7], p + LANES);
    }
  }

  private void fiveRows(double[] matrix, int at, double[][] out, int r, int width) {
    double[] x = entries;
    int depth = this.depth;
    int skip = leadingOnes;
    double[] outA = out[r];
    double[] outB = out[r + 1];
    double[] outC = out[r + 2];
    double[] outD = out[r + 3];
    double[] outE = out[r + 4];
    for (int p = 0; p < width; p += STRIP) {
      DoubleVector a0 = broadcast(SPECIES, skip * matrix[at]);
      DoubleVector a1 = a0;
      DoubleVector b0 = broadcast(SPECIES, skip * matrix[at + depth]);
      DoubleVector b1 = b0;
      DoubleVector c0 = broadcast(SPECIES, skip * matrix[at + 2 * depth]);
      DoubleVector c1 = c0;
      DoubleVector d0 = broadcast(SPECIES, skip * matrix[at + 3 * depth]);
      DoubleVector d1 = d0;
      DoubleVector e0 = broadcast(SPECIES, skip * matrix[at + 4 * depth]);
      DoubleVector e1 = e0;
      // With one counter for both arrays, Java 17 spills registers here and takes twice as long.
      for (int k = at + skip, q = p * depth + skip * STRIP; k < at + depth; k++, q += STRIP) {
        DoubleVector x0 = fromArray(SPECIES, x, q);
        DoubleVector x1 = fromArray(SPECIES, x, q + LANES);
        DoubleVector a = broadcast(SPECIES, matrix[k]);
        a0 = a.fma(x0, a0);
        a1 = a.fma(x1, a1);
        DoubleVector b = broadcast(SPECIES, matrix[k + depth]);
        b0 = b.fma(x0, b0);
        b1 = b.fma(x1, b1);
        DoubleVector c = broadcast(SPECIES, matrix[k + 2 * depth]);
        c0 = c.fma(x0, c0);
        c1 = c.fma(x1, c1);
        DoubleVector d = broadcast(SPECIES, matrix[k + 3 * depth]);
        d0 = d.fma(x0, d0);
        d1 = d.fma(x1, d1);
        DoubleVector e = broadcast(SPECIES, matrix[k + 4 * depth]);
        e0 = e.fma(x0, e0);
        e1 = e.fma(x1, e1);
      }
      a0.intoArray(outA, p);
      a1.intoArray(outA, p + LANES);
      b0.intoArray(outB, p);
      b1.intoArray(outB, p + LANES);
      c0.intoArray(outC, p);
      c1.intoArray(outC, p + LANES);
      d0.intoArray(outD, p);
      d1.intoArray(outD, p + LANES);
      e0.intoArray(outE, p);
      e1.intoArray(outE, p + LANES);
    }
  }
}
