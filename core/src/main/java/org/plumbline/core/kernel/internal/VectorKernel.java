package org.plumbline.core.kernel.internal;

import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromArray;
import static org.plumbline.core.kernel.internal.Kernel.row;
import static org.plumbline.core.kernel.internal.Lanes.FUSED;
import static org.plumbline.core.kernel.internal.Lanes.LANES;
import static org.plumbline.core.kernel.internal.Lanes.SPECIES;

import jdk.incubator.vector.DoubleVector;
import org.plumbline.core.network.internal.PatternBlock;

/** The primitives on the Vector API. Widths are whole vectors, so no loop has a tail. */
final class VectorKernel implements Kernel {
  private final PackedMatrix packed = new PackedMatrix();
  private final WideProducts wideProducts = new WideProducts();
  private final VectorActivations activations = new VectorActivations(PatternBlock.CAPACITY);

  @Override
  public int lanes() {
    return LANES;
  }

  @Override
  public int width(int count) {
    return Lanes.width(count);
  }

  @Override
  public double[] newSums(int slots) {
    return new double[slots * LANES + WideProducts.extraSums(slots)];
  }

  @Override
  public void multiply(double[] matrix, int offset, double[][] rows, double[][] out, int width) {
    if (FUSED && out.length >= PackedMatrix.TILE_ROWS) {
      packed.multiply(matrix, offset, rows, out, width);
    } else {
      for (int r = 0; r < out.length; r++) {
        multiplyRow(matrix, offset + r * rows.length, rows, out[r], width);
      }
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

  @Override
  public void addProducts(
      double[][] left,
      double[][] right,
      int first,
      int columns,
      int width,
      double[] sums,
      int slot) {
    int done = wideProducts.add(left, right, first, columns, width, sums, slot);
    VectorProducts.add(left, right, done, columns, width, sums, slot);
  }

  @Override
  public void addDots(double[][] left, double[][] right, int width, double[] sums, int slot) {
    for (int r = 0; r < left.length; r++) {
      VectorProducts.addDot(left[r], right[r], width, sums, slot);
    }
  }

  @Override
  public void combine(
      double[][] out,
      double[][] base,
      double scale,
      double[][] a,
      double[][] b,
      double[][] c,
      int width) {
    for (int r = 0; r < Kernel.rowCount(out, a, b, c); r++) {
      double[] result = row(out, r);
      double[] start = r < out.length ? row(base, r) : result;
      double[] x = row(a, r);
      double[] y = row(b, r);
      double[] z = row(c, r);
      DoubleVector scales = broadcast(SPECIES, scale);
      if (start == ZERO[0] && c == ONE) {
        for (int p = 0; p < width; p += LANES) {
          fromArray(SPECIES, x, p).mul(scales).mul(fromArray(SPECIES, y, p)).intoArray(result, p);
        }
      } else {
        for (int p = 0; p < width; p += LANES) {
          DoubleVector left = fromArray(SPECIES, x, p).mul(scales).mul(fromArray(SPECIES, y, p));
          DoubleVector right = fromArray(SPECIES, z, p);
          DoubleVector sum = fromArray(SPECIES, start, p);
          (FUSED ? left.fma(right, sum) : left.mul(right).add(sum)).intoArray(result, p);
        }
      }
    }
  }

  @Override
  public void fold(double[] sums, int slots, double[] totals) {
    for (int slot = 0; slot < slots; slot++) {
      totals[slot] += Lanes.sum(sums, slot);
      DoubleVector.zero(SPECIES).intoArray(sums, slot * LANES);
    }
    WideProducts.fold(sums, slots, totals);
  }

  @Override
  public void activate(Sigmoid sigmoid, double[][] rows, int width) {
    activations.apply(sigmoid, rows, width);
  }

  @Override
  public UnitSweep newSweep(Sigmoid sigmoid, int units) {
    return new VectorUnitSweep(sigmoid, units);
  }
}
