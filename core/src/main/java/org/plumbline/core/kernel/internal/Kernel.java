package org.plumbline.core.kernel.internal;

import java.util.Arrays;
import java.util.stream.DoubleStream;
import org.plumbline.core.network.Activation;
import org.plumbline.core.network.internal.PatternBlock;

/**
 * One thread's arithmetic on rows, and its sums over patterns.
 *
 * <p>A <em>row</em> holds one quantity for each pattern of a block, and an operation works on the
 * first {@link #width} entries of its rows. A sum over patterns goes to a <em>slot</em>: {@link
 * #lanes} partial sums that {@link #fold} adds in a fixed order. The JDK's own lane reduction has
 * no fixed order, so its bits could change when the JIT compiles a method.
 */
@SuppressWarnings("MutablePublicArray") // Internal, and the passes need the rows themselves.
public abstract class Kernel {
  /** Up to so many patterns, a vector would be nearly all padding, and plain loops are faster. */
  public static final int FEW_PATTERNS = 2;

  /** Rows of 0 and of 1, which nobody writes. {@link #set} is quicker if it meets them. */
  public static final double[][] ZERO = {new double[PatternBlock.CAPACITY]};

  public static final double[][] ONE = {
    DoubleStream.generate(() -> 1).limit(PatternBlock.CAPACITY).toArray()
  };

  /** The number of patterns that one instruction handles. */
  public final int lanes;

  /** The entries of each row that the current block uses: whole vectors, so no loop has a tail. */
  public int width;

  final double[] sums;
  private final int rowLength;

  Kernel(int lanes, int patterns, int sumsLength) {
    this.lanes = lanes;
    rowLength = PatternBlock.rowLength(patterns);
    sums = new double[sumsLength];
  }

  /** Sets the width for a block of so many patterns. */
  public final void cover(int count) {
    width = (count + lanes - 1) & -lanes;
  }

  public final double[][] create(int count) {
    return new double[count][rowLength];
  }

  /** Returns the same rows after a row of zeros, to meet a matrix that has a column of biases. */
  public static double[][] withBias(double[][] rows) {
    double[][] longer = new double[rows.length + 1][];
    longer[0] = ZERO[0];
    System.arraycopy(rows, 0, longer, 1, rows.length);
    return longer;
  }

  /**
   * Writes out[r] = base[r] + scale · a[r] b[r] c[r], entry by entry. An operand of one row serves
   * for every r, and an {@code out} of one row receives the base plus the sum over r.
   */
  public abstract void set(
      double[][] out, double[][] base, double scale, double[][] a, double[][] b, double[][] c);

  /** Writes out = scale · a b c. */
  public final void set(double[][] out, double scale, double[][] a, double[][] b, double[][] c) {
    set(out, ZERO, scale, a, b, c);
  }

  /** Writes out = scale · a b. */
  public final void set(double[][] out, double scale, double[][] a, double[][] b) {
    set(out, ZERO, scale, a, b, ONE);
  }

  /** Adds scale · a b c. */
  public final void add(double[][] out, double scale, double[][] a, double[][] b, double[][] c) {
    set(out, out, scale, a, b, c);
  }

  /** Adds scale · a b. */
  public final void add(double[][] out, double scale, double[][] a, double[][] b) {
    set(out, out, scale, a, b, ONE);
  }

  public final void clear(double[][] out) {
    for (double[] row : out) {
      Arrays.fill(row, 0, width, 0);
    }
  }

  /**
   * Writes out[r] = Σ_k matrix[offset + r · in.length + k] · in[k]. It may also write past the
   * width, into the rows' padding.
   */
  public abstract void multiply(double[] matrix, int offset, double[][] in, double[][] out);

  /** Adds left[r] · right[k] to the slot {@code slot + r · end + k}, for k from first up to end. */
  public abstract void addProducts(int slot, double[][] left, double[][] right, int first, int end);

  public final void addProducts(int slot, double[][] left, double[][] right) {
    addProducts(slot, left, right, 0, right.length);
  }

  /** Adds every left[r] · right[r] to one slot. */
  public abstract void addDots(int slot, double[][] left, double[][] right);

  public final void addTo(int slot, double value) {
    sums[slot * lanes] += value;
  }

  /** Adds each of the first {@code slots} slots to its entry of {@code totals}, and clears it. */
  public abstract void fold(int slots, double[] totals);

  /** Replaces each u by s(u), to within a few units in the last place. An infinity may give NaN. */
  public final void activate(Activation activation, double[][] rows) {
    Sigmoid sigmoid = Sigmoid.of(activation);
    if (sigmoid != null) {
      activate(sigmoid, rows);
      return;
    }
    for (double[] row : rows) {
      for (int p = 0; p < width; p++) {
        row[p] = activation.value(row[p]);
      }
    }
  }

  abstract void activate(Sigmoid sigmoid, double[][] rows);

  /** Returns a new sweep over so many sigmoid units, which adds to this kernel's slots. */
  public abstract UnitSweep newSweep(Activation activation, int units);

  /** Returns row r of an operand of {@link #set}. */
  static double[] row(double[][] rows, int r) {
    return rows[rows.length == 1 ? 0 : r];
  }

  /** Returns the number of rows that {@link #set} runs over. */
  static int rowCount(double[][] out, double[][] a, double[][] b, double[][] c) {
    return Math.max(Math.max(out.length, a.length), Math.max(b.length, c.length));
  }
}
