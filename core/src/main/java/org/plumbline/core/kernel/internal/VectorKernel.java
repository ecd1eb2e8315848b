package org.plumbline.core.kernel.internal;

import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromArray;
import static org.plumbline.core.kernel.internal.Lanes.FUSED;
import static org.plumbline.core.kernel.internal.Lanes.LANES;
import static org.plumbline.core.kernel.internal.Lanes.SPECIES;
import static org.plumbline.core.kernel.internal.OutOfLineCall.unchecked;

import java.util.Arrays;
import jdk.incubator.vector.DoubleVector;
import org.plumbline.core.network.Activation;
import org.plumbline.core.network.internal.PatternBlock;

/** The operations on the Vector API. Vector code is reached through an {@link OutOfLineCall}. */
final class VectorKernel extends Kernel {
  private static final OutOfLineCall SET = new OutOfLineCall(VectorKernel.class, "setRows");
  private static final OutOfLineCall MULTIPLY = new OutOfLineCall(PackedMatrix.class, "multiply");
  private static final OutOfLineCall PRODUCTS = new OutOfLineCall(VectorProducts.class, "add");
  private static final OutOfLineCall DOTS = new OutOfLineCall(VectorProducts.class, "addDots");

  // Typed as the handles take their receivers, since invokeExact converts nothing.
  private final Object packed = new PackedMatrix();
  private final Object products = new VectorProducts(sums);
  private final VectorActivations activations;

  VectorKernel(int patterns, int slots) {
    super(LANES, patterns, slots * LANES + WideProducts.extraSums(slots));
    activations = new VectorActivations(PatternBlock.rowLength(patterns));
  }

  @Override
  public void multiply(double[] matrix, int offset, double[][] in, double[][] out) {
    try {
      MULTIPLY.handle.invokeExact(packed, matrix, offset, in, out, width);
    } catch (Throwable e) {
      throw unchecked(e);
    }
  }

  @Override
  public void addProducts(int slot, double[][] left, double[][] right, int first, int end) {
    try {
      PRODUCTS.handle.invokeExact(products, slot, left, right, first, end, width);
    } catch (Throwable e) {
      throw unchecked(e);
    }
  }

  @Override
  public void addDots(int slot, double[][] left, double[][] right) {
    try {
      DOTS.handle.invokeExact(products, slot, left, right, width);
    } catch (Throwable e) {
      throw unchecked(e);
    }
  }

  @Override
  public void set(
      double[][] out, double[][] base, double scale, double[][] a, double[][] b, double[][] c) {
    try {
      SET.handle.invokeExact((Object) this, out, base, scale, a, b, c);
    } catch (Throwable e) {
      throw unchecked(e);
    }
  }

  void setRows(
      double[][] out, double[][] base, double scale, double[][] a, double[][] b, double[][] c) {
    int end = width;
    for (int r = 0; r < rowCount(out, a, b, c); r++) {
      double[] result = row(out, r);
      double[] start = r < out.length ? row(base, r) : result;
      double[] x = row(a, r);
      double[] y = row(b, r);
      double[] z = row(c, r);
      DoubleVector scales = broadcast(SPECIES, scale);
      if (start == ZERO[0] && c == ONE) {
        for (int p = 0; p < end; p += LANES) {
          fromArray(SPECIES, x, p).mul(scales).mul(fromArray(SPECIES, y, p)).intoArray(result, p);
        }
      } else if (c == ONE) {
        for (int p = 0; p < end; p += LANES) {
          DoubleVector left = fromArray(SPECIES, x, p).mul(scales).mul(fromArray(SPECIES, y, p));
          left.add(fromArray(SPECIES, start, p)).intoArray(result, p);
        }
      } else {
        for (int p = 0; p < end; p += LANES) {
          DoubleVector left = fromArray(SPECIES, x, p).mul(scales).mul(fromArray(SPECIES, y, p));
          DoubleVector right = fromArray(SPECIES, z, p);
          DoubleVector sum = fromArray(SPECIES, start, p);
          (FUSED ? left.fma(right, sum) : left.mul(right).add(sum)).intoArray(result, p);
        }
      }
    }
  }

  @Override
  public void fold(int slots, double[] totals) {
    for (int slot = 0; slot < slots; slot++) {
      totals[slot] += Lanes.sum(sums, slot);
    }
    Arrays.fill(sums, 0, slots * LANES, 0);
    WideProducts.fold(sums, slots, totals);
  }

  @Override
  void activate(Sigmoid sigmoid, double[][] rows) {
    activations.apply(sigmoid, rows, width);
  }

  @Override
  public UnitSweep newSweep(Activation activation, int units) {
    return new VectorUnitSweep(this, activation, units);
  }
}
