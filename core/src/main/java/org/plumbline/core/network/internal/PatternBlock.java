package org.plumbline.core.network.internal;

import java.util.Arrays;

/**
 * Up to {@link #CAPACITY} patterns, stored feature by feature so that vector lanes run across
 * patterns. Every row is padded with zeros, the bias row too, so padding adds nothing to a sum.
 */
public final class PatternBlock {
  /** Patterns in a full block: enough to fill a loop, few enough for a layer to stay in cache. */
  public static final int CAPACITY = 256;

  /** Rows hold a multiple of this: two vectors of the widest kernel. */
  private static final int PADDING = 16;

  /** x_0 = 1, then one row an input. */
  public final double[][] inputs;

  /** One row an output. */
  public final double[][] targets;

  /** P_p = 1 + |x|² (Ruiz de Angulo and Torras, "Averaging over networks", eq. 33). */
  public final double[] squaredNorms;

  private int count;
  private volatile double targetEntropy = Double.NaN;

  /** Makes an empty block with room for {@code patterns}, or for {@link #CAPACITY} if fewer. */
  public PatternBlock(int inputCount, int outputCount, int patterns) {
    int length = rowLength(patterns);
    inputs = new double[inputCount + 1][length];
    targets = new double[outputCount][length];
    squaredNorms = new double[length];
  }

  /** Returns the store's own blocks, which must not be changed. */
  public static PatternBlock[] allOf(BlockStore store) {
    return store.blocks;
  }

  /** Returns the length of the rows that hold the first block of so many patterns. */
  public static int rowLength(int patterns) {
    return (Math.min(patterns, CAPACITY) + PADDING - 1) / PADDING * PADDING;
  }

  public int count() {
    return count;
  }

  public void add(double[] input, double[] target) {
    double norm = 1;
    inputs[0][count] = 1;
    for (int i = 0; i < input.length; i++) {
      inputs[i + 1][count] = input[i];
      norm += input[i] * input[i];
    }
    for (int m = 0; m < target.length; m++) {
      targets[m][count] = target[m];
    }
    squaredNorms[count++] = norm;
  }

  /** Replaces this block's patterns by a range of another's. */
  public void copyRange(PatternBlock source, int from, int to) {
    for (int i = 0; i < inputs.length; i++) {
      copyRow(source.inputs[i], from, to, inputs[i]);
    }
    for (int m = 0; m < targets.length; m++) {
      copyRow(source.targets[m], from, to, targets[m]);
    }
    copyRow(source.squaredNorms, from, to, squaredNorms);
    count = to - from;
    targetEntropy = Double.NaN;
  }

  private void copyRow(double[] source, int from, int to, double[] row) {
    System.arraycopy(source, from, row, 0, to - from);
    Arrays.fill(row, to - from, Math.max(count, to - from), 0);
  }

  /** Returns -Σ (p ln p + r ln r) with p = (1 + t) / 2 and r = (1 - t) / 2, over all targets t. */
  public double targetEntropy() {
    double sum = targetEntropy;
    if (Double.isNaN(sum)) {
      sum = 0;
      for (double[] row : targets) {
        for (int p = 0; p < count; p++) {
          sum -= timesLog((1 + row[p]) / 2) + timesLog((1 - row[p]) / 2);
        }
      }
      targetEntropy = sum;
    }
    return sum;
  }

  private static double timesLog(double share) {
    return share == 0 ? 0 : share * StrictMath.log(share);
  }
}
