package org.plumbline.benchmarks.tracking.history;

import java.util.Arrays;
import java.util.Comparator;
import java.util.NavigableSet;
import java.util.PriorityQueue;
import java.util.TreeSet;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.plumbline.benchmarks.tracking.internal.StudentT;

/**
 * A series as constant levels, by least squares.
 *
 * <p>Every run starts as a level of its own, and the two neighbours that differ least against their
 * noise are merged, until each step that is left passes a t-test, corrected by Bonferroni for the
 * places where it could have stood. Merging from the bottom up finds a level however short it is,
 * and takes a time of n log n.
 */
final class Steps {
  /** Generous: it decides what is drawn, and the gate applies its own level afterwards. */
  private static final double LEVEL = 0.005;

  /** The bar rises in stages, so that the places and the noise are known when it matters. */
  private static final double FIRST_BAR = 2.5;

  private static final double BAR_GROWTH = 1.3;

  private static final int FEWEST_TO_TRUST = 4;

  /** The step at {@code at}, between the levels from {@code from} and up to {@code to}. */
  private record Edge(double t, int from, int at, int to) {}

  private final double[] values;
  private final double[] sums;
  private final NoisePrior prior;

  /** Level k runs from bounds[k] to bounds[k + 1], exclusive. */
  private int[] bounds;

  private RunNoise noise;
  private RunNoise alone;

  /** Fits two or more values, with no step smaller than {@code least}. */
  Steps(double[] values, double least, NoisePrior prior) {
    this.values = values;
    this.prior = prior;
    sums = new double[values.length + 1];
    for (int k = 0; k < values.length; k++) {
      sums[k + 1] = sums[k] + values[k];
    }
    bounds = IntStream.rangeClosed(0, values.length).toArray();
    noise = RunNoise.ofDifferences(values, prior);
    alone = RunNoise.ofDifferences(values, prior.alone());
    boolean settled = false;
    for (double bar = FIRST_BAR; !settled; bar *= BAR_GROWTH) {
      double full = StudentT.critical(noise.degrees(), LEVEL / places());
      int before = levels();
      merge(Math.min(bar, full), least);
      if (levels() < before) {
        refit();
      }
      settled = levels() == 1 || (levels() == before && bar >= full);
    }
  }

  int levels() {
    return bounds.length - 1;
  }

  int start(int level) {
    return bounds[level];
  }

  int end(int level) {
    return bounds[level + 1];
  }

  int length(int level) {
    return end(level) - start(level);
  }

  double mean(int level) {
    return mean(start(level), end(level));
  }

  double mean(int from, int to) {
    return (sums[to] - sums[from]) / (to - from);
  }

  /** Tells whether a level is one run that lies above both its neighbours, or below both. */
  boolean isSpike(int level) {
    return level > 0
        && level < levels() - 1
        && length(level) == 1
        && (mean(level) - mean(level - 1)) * (mean(level) - mean(level + 1)) > 0;
  }

  /** Returns the number of places where a step could stand. */
  int places() {
    return values.length - 1;
  }

  double[] fitted() {
    double[] fitted = new double[values.length];
    for (int level = 0; level < levels(); level++) {
      Arrays.fill(fitted, start(level), end(level), mean(level));
    }
    return fitted;
  }

  RunNoise noise() {
    return noise;
  }

  /**
   * Returns the noise against which to judge a stretch of this many runs. Spikes that fall together
   * pass for a short level, so the suite's word is taken only for a longer one.
   */
  RunNoise noise(int length) {
    return length < FEWEST_TO_TRUST ? alone : noise;
  }

  private void merge(double bar, double least) {
    NavigableSet<Integer> starts =
        Arrays.stream(bounds).boxed().collect(Collectors.toCollection(TreeSet::new));
    PriorityQueue<Edge> edges = new PriorityQueue<>(Comparator.comparingDouble(Edge::t));
    IntConsumer offer =
        at -> {
          Integer from = starts.lower(at);
          Integer to = starts.higher(at);
          if (from != null && to != null) {
            double size = Math.abs(mean(at, to) - mean(from, at));
            double t = size / noise.error(at - from, to - at);
            if (t < bar || size < least) {
              edges.add(new Edge(t, from, at, to));
            }
          }
        };
    Arrays.stream(bounds).forEach(offer);
    for (Edge edge = edges.poll(); edge != null; edge = edges.poll()) {
      // An edge is stale once either of its levels has grown.
      if (starts.contains(edge.from) && starts.contains(edge.to) && starts.remove(edge.at)) {
        offer.accept(edge.from);
        offer.accept(edge.to);
      }
    }
    bounds = starts.stream().mapToInt(Integer::intValue).toArray();
  }

  /** Moves each step to its best place between its neighbours, and estimates the noise anew. */
  private void refit() {
    for (int k = 1; k < levels(); k++) {
      int from = bounds[k - 1];
      int to = bounds[k + 1];
      for (int at = from + 1; at < to; at++) {
        if (gain(from, at, to) > gain(from, bounds[k], to)) {
          bounds[k] = at;
        }
      }
    }
    double[] residuals = fitted();
    Arrays.setAll(residuals, k -> values[k] - residuals[k]);
    noise = RunNoise.of(residuals, levels(), prior);
    alone = RunNoise.of(residuals, levels(), prior.alone());
  }

  /** Returns by how much a step at {@code at} lowers the sum of squares. */
  private double gain(int from, int at, int to) {
    double step = mean(at, to) - mean(from, at);
    return step * step * (at - from) * (to - at) / (to - from);
  }
}
