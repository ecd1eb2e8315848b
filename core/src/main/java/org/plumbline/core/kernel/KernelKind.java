package org.plumbline.core.kernel;

import org.plumbline.core.kernel.internal.Kernel;
import org.plumbline.core.kernel.internal.Kernels;
import org.plumbline.core.network.Activation;
import org.plumbline.core.network.internal.PatternBlock;

/**
 * The two implementations of the arithmetic. They agree to rounding; results have the same bits for
 * one kind, lane width and kind of multiply-add, whatever the number of threads.
 */
public enum KernelKind {
  /** Plain loops. They need no JVM flag and are quick from the first call. */
  SCALAR,
  /** The Vector API. It needs {@code --add-modules=jdk.incubator.vector} and a warm JIT. */
  VECTOR;

  /**
   * Weights × patterns × passes at which the vector kernel has repaid its warm-up, as measured with
   * {@code fit} in a new JVM.
   */
  private static final double BREAK_EVEN_WORK = 3e9;

  /** Returns the kind that is faster once warm, and logs once why if that is not the vector one. */
  public static KernelKind preferred() {
    return Kernels.prefersVectors() ? VECTOR : SCALAR;
  }

  /**
   * Returns the kind that a newly started JVM finishes sooner with. Vector code is about 1,000
   * times slower until the JIT has compiled it, so a short job is better off without.
   *
   * @param work weights × patterns × the expected number of gradients
   */
  public static KernelKind forWork(double work) {
    return work < BREAK_EVEN_WORK ? SCALAR : preferred();
  }

  public boolean isAvailable() {
    return this == SCALAR || Kernels.HAS_VECTOR_MODULE;
  }

  /** Returns the number of patterns that one instruction handles. */
  public int lanes() {
    return Kernels.of(this == VECTOR, 1, 0).lanes;
  }

  /**
   * Replaces each u by s(u), as this kernel computes it: to within a few units in the last place,
   * with NaN for NaN. A logistic below the normal doubles may be 0.
   */
  public void activate(Activation activation, double[] values) {
    Kernel kernel = Kernels.of(this == VECTOR, values.length, 0);
    double[][] rows = kernel.create(1);
    for (int from = 0; from < values.length; from += PatternBlock.CAPACITY) {
      int count = Math.min(PatternBlock.CAPACITY, values.length - from);
      for (int p = 0; p < count; p++) {
        rows[0][p] = Math.max(-Double.MAX_VALUE, Math.min(Double.MAX_VALUE, values[from + p]));
      }
      kernel.cover(count);
      kernel.activate(activation, rows);
      System.arraycopy(rows[0], 0, values, from, count);
    }
  }
}
