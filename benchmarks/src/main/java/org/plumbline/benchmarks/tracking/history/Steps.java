package org.plumbline.benchmarks.tracking.history;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A series as constant levels, by least squares.
 *
 * <p>Binary segmentation (Scott and Knott, 1974) proposes more steps than there can be, since a
 * rise and a later fall hide each other. Then the weakest is dropped until each that is left passes
 * a t-test, corrected by Bonferroni for the places where it could have stood.
 */
final class Steps {
  /** The runs that a level must last. */
  static final int SHORTEST = 3;

  private static final int MOST_STEPS = 20;
  private static final int RUNS_PER_STEP = 5;

  /** Generous: it decides what is drawn, and the gate applies its own level afterwards. */
  private static final double LEVEL = 0.005;

  private final double[] values;
  private final double[] sums;

  /** Level k runs from bounds[k] to bounds[k + 1], exclusive. */
  private final List<Integer> bounds;

  /** Fits the values, with no step smaller than {@code least}. */
  Steps(double[] values, double least) {
    this.values = values;
    sums = new double[values.length + 1];
    for (int k = 0; k < values.length; k++) {
      sums[k + 1] = sums[k] + values[k];
    }
    bounds = new ArrayList<>(List.of(0, values.length));
    int proposals = Math.min(MOST_STEPS, values.length / RUNS_PER_STEP);
    boolean split = true;
    while (split && levels() <= proposals) {
      split = splitBest();
    }
    do {
      for (int k = 1; k < levels(); k++) {
        bounds.set(k, bestSplit(start(k - 1), end(k)));
      }
    } while (dropWeakest(least));
  }

  int levels() {
    return bounds.size() - 1;
  }

  int start(int level) {
    return bounds.get(level);
  }

  int end(int level) {
    return bounds.get(level + 1);
  }

  int length(int level) {
    return end(level) - start(level);
  }

  double mean(int level) {
    return mean(start(level), end(level));
  }

  /** Returns the variance of the difference of two levels, as a multiple of a run's. */
  double weight(int one, int other) {
    return 1.0 / length(one) + 1.0 / length(other);
  }

  /** Returns the number of places where a step could stand. */
  int places() {
    return Math.max(1, values.length - 2 * SHORTEST + 1);
  }

  double[] fitted() {
    double[] fitted = new double[values.length];
    for (int level = 0; level < levels(); level++) {
      Arrays.fill(fitted, start(level), end(level), mean(level));
    }
    return fitted;
  }

  Noise noise() {
    double[] residuals = fitted();
    Arrays.setAll(residuals, k -> values[k] - residuals[k]);
    return Noise.of(residuals, levels());
  }

  private boolean splitBest() {
    int best = -1;
    double most = 0;
    for (int level = 0; level < levels(); level++) {
      if (length(level) >= 2 * SHORTEST) {
        double gain = gain(start(level), bestSplit(start(level), end(level)), end(level));
        if (gain > most) {
          most = gain;
          best = level;
        }
      }
    }
    if (best >= 0) {
      bounds.add(best + 1, bestSplit(start(best), end(best)));
    }
    return best >= 0;
  }

  private boolean dropWeakest(double least) {
    Noise noise = noise();
    int weakest = -1;
    double smallest = Double.POSITIVE_INFINITY;
    for (int k = 1; k < levels(); k++) {
      double size = Math.abs(mean(k) - mean(k - 1));
      double gain = gain(start(k - 1), start(k), end(k));
      if (gain < smallest
          && (size < least || size < noise.critical(LEVEL / places(), weight(k - 1, k)))) {
        smallest = gain;
        weakest = k;
      }
    }
    if (weakest > 0) {
      bounds.remove(weakest);
    }
    return weakest > 0;
  }

  private int bestSplit(int from, int to) {
    int best = from + SHORTEST;
    for (int at = best + 1; at <= to - SHORTEST; at++) {
      if (gain(from, at, to) > gain(from, best, to)) {
        best = at;
      }
    }
    return best;
  }

  /** Returns by how much a step at {@code at} lowers the sum of squares. */
  private double gain(int from, int at, int to) {
    double step = mean(at, to) - mean(from, at);
    return step * step * (at - from) * (to - at) / (to - from);
  }

  private double mean(int from, int to) {
    return (sums[to] - sums[from]) / (to - from);
  }
}
