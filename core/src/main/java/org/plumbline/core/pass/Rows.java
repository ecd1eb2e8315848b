package org.plumbline.core.pass;

import java.util.Arrays;
import org.plumbline.core.kernel.internal.Kernel;
import org.plumbline.core.network.internal.PatternBlock;

/**
 * One thread's arithmetic on rows, and its sums over patterns. A row holds one quantity for each
 * pattern of a block. An operand of one row stands for as many as are needed, and a result of one
 * row receives the sum of them all.
 */
final class Rows {
  /** The slot of twice E, or of dᵀGd for the Gauss-Newton matrix G. */
  static final int ERROR = 0;

  /** The slot of half of what dᵀHd adds to dᵀGd. */
  static final int RESIDUAL_CURVATURE = 1;

  /** The slot of the noise term, or of half its curvature. The slots of its own gradient follow. */
  static final int NOISE = 2;

  static final int SCALARS = 3;

  static final double[][] ZERO = Kernel.ZERO;
  static final double[][] ONE = Kernel.ONE;

  final Kernel kernel;
  final double[] sums;

  /** The entries of each row that the current block uses. */
  int width;

  private final int length;

  Rows(Kernel kernel, int patterns, int slots) {
    this.kernel = kernel;
    length = PatternBlock.rowLength(patterns);
    sums = kernel.newSums(slots);
  }

  double[][] create(int count) {
    return new double[count][length];
  }

  /** Returns the same rows after a row of zeros, to meet a matrix that has a column of biases. */
  static double[][] withBias(double[][] rows) {
    double[][] longer = new double[rows.length + 1][];
    longer[0] = ZERO[0];
    System.arraycopy(rows, 0, longer, 1, rows.length);
    return longer;
  }

  /** Writes out = base + scale · a b c. */
  void set(
      double[][] out, double[][] base, double scale, double[][] a, double[][] b, double[][] c) {
    kernel.combine(out, base, scale, a, b, c, width);
  }

  void set(double[][] out, double scale, double[][] a, double[][] b, double[][] c) {
    set(out, ZERO, scale, a, b, c);
  }

  void set(double[][] out, double scale, double[][] a, double[][] b) {
    set(out, ZERO, scale, a, b, ONE);
  }

  void add(double[][] out, double scale, double[][] a, double[][] b, double[][] c) {
    set(out, out, scale, a, b, c);
  }

  void add(double[][] out, double scale, double[][] a, double[][] b) {
    set(out, out, scale, a, b, ONE);
  }

  void clear(double[][] out) {
    for (double[] row : out) {
      Arrays.fill(row, 0, width, 0);
    }
  }

  /** Writes the matrix that starts at {@code offset}, row by row, times {@code in}. */
  void multiply(double[] matrix, int offset, double[][] in, double[][] out) {
    kernel.multiply(matrix, offset, in, out, width);
  }

  /** Adds every left[r] · right[k], row by row from {@code slot} on. */
  void addProducts(int slot, double[][] left, double[][] right) {
    kernel.addProducts(left, right, 0, right.length, width, sums, slot);
  }

  /** Adds every left[r] · right[r] to one slot. */
  void addDots(int slot, double[][] left, double[][] right) {
    kernel.addDots(left, right, width, sums, slot);
  }

  /** Adds the first {@code slots} sums to {@code totals}, and clears them. */
  void fold(int slots, double[] totals) {
    kernel.fold(sums, slots, totals);
  }
}
