package org.plumbline.benchmarks.tracking.history;

import java.util.Arrays;

/**
 * Finds runs that stand far from the median of the five around them: the filter of Hampel, which
 * passes a step that lasts three runs. The noise comes from successive differences, which a step
 * barely moves.
 */
final class Spikes {
  private static final int WINDOW = 5;
  private static final double DEVIATIONS = 4.5;

  /** The mean square of the smallest 80% of standard normal values. */
  private static final double TRIMMED_SQUARE = 0.4377;

  private Spikes() {}

  /** Marks the spikes, none of them smaller than {@code least}, among five or more values. */
  static boolean[] in(double[] values, double least) {
    int count = values.length;
    double limit = Math.max(least, DEVIATIONS * noise(values));
    boolean[] spikes = new boolean[count];
    for (int k = 0; k < count; k++) {
      int from = Math.max(0, Math.min(k - WINDOW / 2, count - WINDOW));
      double[] window = Arrays.copyOfRange(values, from, from + WINDOW);
      Arrays.sort(window);
      spikes[k] = Math.abs(values[k] - window[WINDOW / 2]) > limit;
    }
    return spikes;
  }

  private static double noise(double[] values) {
    double[] squares = new double[values.length - 1];
    Arrays.setAll(squares, k -> Math.pow(values[k + 1] - values[k], 2) / 2);
    Arrays.sort(squares);
    int kept = (int) (0.8 * squares.length);
    return Math.sqrt(Arrays.stream(squares, 0, kept).sum() / kept / TRIMMED_SQUARE);
  }
}
