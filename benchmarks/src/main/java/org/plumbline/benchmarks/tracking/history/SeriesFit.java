package org.plumbline.benchmarks.tracking.history;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.plumbline.benchmarks.tracking.internal.StudentT;
import org.plumbline.benchmarks.tracking.results.Interval;

/**
 * What one benchmark's log costs show: spikes are set aside, the rest is fitted as steps and as a
 * line, and Akaike's criterion picks between them. Positions count the benchmark's own runs.
 */
final class SeriesFit {
  /** The fewest runs from which the noise is estimated. */
  static final int FEWEST_RUNS = 8;

  /** A level must have lasted so long to be held against later runs. */
  private static final int ESTABLISHED = 5;

  private static final double HIGH_RUN_TAIL = 0.001;

  /**
   * The evidence that the cost is now higher, or lower, than it was.
   *
   * @param pValue corrected for the places, the earlier levels and the two models that were tried
   * @param logRatio now less then, with a 95% interval
   * @param since the position of the first run after the step, or where the creep begins
   */
  record Shift(double pValue, Interval logRatio, int since) {
    static final Shift NONE = new Shift(1, Interval.point(Double.NaN), -1);
  }

  private final double[] costs;
  private final int accepted;
  private final double threshold;
  private final int[] kept;
  private final Steps steps;

  /** The first of the kept runs that is not before the accepted one. */
  private final int open;

  private final Line line;
  private final boolean creeps;

  /** Fits the costs. Changes up to position {@code accepted} are not held against the present. */
  SeriesFit(double[] costs, int accepted, double threshold) {
    this.costs = costs;
    this.accepted = accepted;
    this.threshold = threshold;
    boolean[] spikes = Spikes.in(costs, threshold);
    int[] calm = IntStream.range(0, costs.length).filter(k -> !spikes[k]).toArray();
    kept = calm.length > costs.length / 2 ? calm : IntStream.range(0, costs.length).toArray();
    double[] values = Arrays.stream(kept).mapToDouble(k -> costs[k]).toArray();
    steps = new Steps(values, threshold);
    open = Math.min(values.length - 1, (int) Arrays.stream(kept).filter(k -> k < accepted).count());
    boolean longEnough = values.length - open >= FEWEST_RUNS;
    line = Line.through(longEnough ? Arrays.copyOfRange(values, open, values.length) : values);
    creeps = longEnough && lineFitsBetter(values);
  }

  double threshold() {
    return threshold;
  }

  /** Tells whether a line explains the runs since the acceptance better than steps do. */
  boolean creeps() {
    return creeps;
  }

  /** Returns the evidence for a rise (sign 1) or a fall (sign −1). */
  Shift shift(int sign) {
    if (creeps) {
      return sign * line.rise() < threshold
          ? Shift.NONE
          : new Shift(
              2 * line.noise().pValue(sign * line.rise(), line.weight()),
              interval(line.rise(), line.weight(), line.noise()),
              kept[open]);
    }
    int now = steps.levels() - 1;
    int[] earlier =
        IntStream.range(0, now)
            .filter(level -> steps.end(level) > open && steps.length(level) >= ESTABLISHED)
            .toArray();
    Noise noise = steps.noise();
    Shift best = Shift.NONE;
    for (int level : earlier) {
      double change = steps.mean(now) - steps.mean(level);
      double weight = steps.weight(level, now);
      double pValue = 2.0 * steps.places() * earlier.length * noise.pValue(sign * change, weight);
      // Going back to a level that has stood before is no improvement.
      boolean counts = sign > 0 || level == earlier[0];
      if (counts && sign * change >= threshold && pValue < best.pValue()) {
        best = new Shift(pValue, interval(change, weight, noise), departure(level, sign));
      }
    }
    return best;
  }

  /** Returns how many of the latest runs, in a row, are too slow for the noise and not accepted. */
  int highRuns() {
    int now = steps.levels() - 1;
    Noise noise = steps.noise();
    double limit =
        steps.mean(now)
            + Math.max(
                threshold, StudentT.critical(noise.degrees(), HIGH_RUN_TAIL) * noise.deviation());
    int count = 0;
    while (count < costs.length && costs[costs.length - 1 - count] > limit) {
      count++;
    }
    return costs.length - count <= accepted ? 0 : count;
  }

  /** Returns the latest run less the present level, with a 95% interval for one run. */
  Interval latest() {
    int now = steps.levels() - 1;
    Noise noise = steps.noise();
    return interval(
        costs[costs.length - 1] - steps.mean(now),
        1 + 1.0 / steps.length(now),
        new Noise(noise.deviation(), 1, noise.degrees()));
  }

  /** Returns the noise about the chosen model. */
  Noise noise(boolean asCreep) {
    return asCreep ? line.noise() : steps.noise();
  }

  /** Returns the step that would be found half the time, five runs on, after {@code more} runs. */
  double resolution(double level, int more) {
    Noise noise = steps.noise();
    int before = steps.length(steps.levels() - 1) + more;
    Noise later =
        new Noise(noise.deviation(), noise.inflation(), noise.degrees() + more + ESTABLISHED - 1);
    double tail = level / 2 / (steps.places() + more + ESTABLISHED);
    return Math.max(threshold, later.critical(tail, 1.0 / before + 1.0 / ESTABLISHED));
  }

  /** Returns the positions of the first runs after each step. */
  int[] stepPositions(boolean asCreep) {
    return IntStream.range(1, steps.levels())
        .map(steps::start)
        .filter(start -> !asCreep || start <= open)
        .map(start -> kept[start])
        .toArray();
  }

  /** Returns the model's value at each position, or NaN at a spike. */
  double[] fitted(boolean asCreep) {
    double[] levels = steps.fitted();
    double[] fitted = new double[costs.length];
    Arrays.fill(fitted, Double.NaN);
    for (int k = 0; k < kept.length; k++) {
      fitted[kept[k]] = asCreep && k >= open ? line.fitted()[k - open] : levels[k];
    }
    return fitted;
  }

  /** Returns where the series left the given level for good. */
  private int departure(int level, int sign) {
    int first = steps.levels() - 1;
    while (first - 1 > level && sign * (steps.mean(first - 1) - steps.mean(level)) >= threshold) {
      first--;
    }
    return kept[steps.start(first)];
  }

  /** A step has two parameters, its place and its size, and a slope has one. */
  private boolean lineFitsBetter(double[] values) {
    double[] levels = steps.fitted();
    double aboutSteps = 0;
    double aboutLine = 0;
    for (int k = open; k < values.length; k++) {
      aboutSteps += Math.pow(values[k] - levels[k], 2);
      aboutLine += Math.pow(values[k] - line.fitted()[k - open], 2);
    }
    long stepCount = IntStream.range(1, steps.levels()).filter(k -> steps.start(k) > open).count();
    return (values.length - open) * Math.log(aboutLine / aboutSteps) < 2 * (2 * stepCount - 1);
  }

  private static Interval interval(double contrast, double weight, Noise noise) {
    double halfWidth = noise.critical(0.025, weight);
    return new Interval(contrast, contrast - halfWidth, contrast + halfWidth);
  }
}
