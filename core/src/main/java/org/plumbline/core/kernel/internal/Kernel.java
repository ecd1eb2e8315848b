package org.plumbline.core.kernel.internal;

import java.util.stream.DoubleStream;
import org.plumbline.core.network.Activation;
import org.plumbline.core.network.internal.PatternBlock;

/**
 * The block primitives that the JIT cannot vectorize by itself.
 *
 * <p>A <em>row</em> holds one quantity for each pattern of a block, and a primitive works on the
 * first {@code width} entries of its rows. A sum over patterns goes to a <em>slot</em> of {@code
 * sums}: {@link #lanes} partial sums that {@link #fold} adds in a fixed order. The JDK's own lane
 * reduction has no fixed order, so its bits could change when the JIT compiles a method.
 *
 * <p>A kernel may keep scratch space, so each thread needs its own.
 */
@SuppressWarnings("MutablePublicArray") // Internal, and the passes need the rows themselves.
public interface Kernel {
  /** Up to so many patterns, a vector would be nearly all padding, and plain loops are faster. */
  int FEW_PATTERNS = 2;

  /** Rows of 0 and of 1, which nobody writes. {@link #combine} is quicker if it meets them. */
  double[][] ZERO = {new double[PatternBlock.CAPACITY]};

  double[][] ONE = {DoubleStream.generate(() -> 1).limit(PatternBlock.CAPACITY).toArray()};

  /** Returns the number of patterns that one instruction handles. */
  int lanes();

  /** Returns the {@code width} that covers {@code count} patterns. */
  int width(int count);

  /** Returns so many slots, all 0. */
  double[] newSums(int slots);

  /**
   * Writes out[r] = Σ_k matrix[offset + r · rows.length + k] · rows[k]. It may also write past the
   * width, into the rows' padding.
   */
  void multiply(double[] matrix, int offset, double[][] rows, double[][] out, int width);

  /**
   * Adds left[r] · right[k] to slot {@code slot + r · columns + k}, for k from first up to columns.
   */
  void addProducts(
      double[][] left,
      double[][] right,
      int first,
      int columns,
      int width,
      double[] sums,
      int slot);

  /** Adds every left[r] · right[r] to one slot. */
  void addDots(double[][] left, double[][] right, int width, double[] sums, int slot);

  /**
   * Writes out[r] = base[r] + scale · a[r] b[r] c[r], entry by entry. An operand of one row serves
   * for every r, and an {@code out} of one row receives the base plus the sum over r.
   */
  void combine(
      double[][] out,
      double[][] base,
      double scale,
      double[][] a,
      double[][] b,
      double[][] c,
      int width);

  /** Adds each of the first {@code slots} slots to its entry of {@code totals}, and clears it. */
  void fold(double[] sums, int slots, double[] totals);

  /** Replaces each u by s(u), to within a few units in the last place. An infinity may give NaN. */
  void activate(Sigmoid sigmoid, double[][] rows, int width);

  /** Does the same for any activation. */
  default void activate(Activation activation, double[][] rows, int width) {
    Sigmoid sigmoid = Sigmoid.of(activation);
    if (sigmoid != null) {
      activate(sigmoid, rows, width);
      return;
    }
    for (double[] row : rows) {
      for (int p = 0; p < width; p++) {
        row[p] = activation.value(row[p]);
      }
    }
  }

  /** Returns a new sweep whose sums have this kernel's lanes. */
  UnitSweep newSweep(Sigmoid sigmoid, int units);

  /** Returns row r of an operand of {@link #combine}. */
  static double[] row(double[][] rows, int r) {
    return rows[rows.length == 1 ? 0 : r];
  }

  /** Returns the number of rows that {@link #combine} runs over. */
  static int rowCount(double[][] out, double[][] a, double[][] b, double[][] c) {
    return Math.max(Math.max(out.length, a.length), Math.max(b.length, c.length));
  }
}
