package org.plumbline.core.kernel.internal;

import org.plumbline.core.network.Activation;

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
public interface Kernel {
  /** Up to so many patterns, a vector would be nearly all padding, and plain loops are faster. */
  int FEW_PATTERNS = 2;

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

  /** Adds left[r] · right[k] to slot {@code slot + r · columns + k}, for k below columns. */
  void addProducts(
      double[][] left, double[][] right, int columns, int width, double[] sums, int slot);

  /** Adds left · right to a slot. */
  void addDot(double[] left, double[] right, int width, double[] sums, int slot);

  /** Adds each of the first {@code slots} slots to its entry of {@code totals}, and clears it. */
  void fold(double[] sums, int slots, double[] totals);

  /** Replaces each u by s(u), to within a few units in the last place. An infinity may give NaN. */
  void activate(Activation activation, double[][] rows, int width);

  /** Writes delta = s'(y) · scale · signal. */
  void backpropagate(
      Activation activation, double[] y, double[] signal, double scale, double[] delta, int width);

  /**
   * Writes delta = s'(y) (scale · signal + a y + b P s''(y)) with the P, a and b of {@code noise}.
   * Adds Σ y² to the slot {@code noise.slot} and Σ P s'(y)² to the next.
   */
  void backpropagateNoise(
      Activation activation,
      double[] y,
      double[] signal,
      double scale,
      UnitNoise noise,
      double[] delta,
      int width);

  /**
   * Adds one hidden unit's share of the first and second derivatives of an output's net input along
   * a direction: b y + v y' to {@code first} and 2 b y' + v y'' to {@code second}, where y' = s' du
   * and y'' = s'' du².
   */
  void addTangent(
      Activation activation,
      double[] y,
      double[] du,
      double v,
      double b,
      double[] first,
      double[] second,
      int width);

  /**
   * Adds one hidden unit's share of the regularizer's curvature to a slot. With t = du s'' / s':
   *
   * <pre>square · (s' du + y t) s' du + P s'² (constant + linear · t + quadratic · (t² - s' du²))
   * </pre>
   */
  void addBend(
      Activation activation,
      double[] y,
      double[] du,
      double[] norms,
      UnitBend factors,
      int width,
      double[] sums,
      int slot);
}
