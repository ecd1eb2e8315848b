package org.plumbline.benchmarks.tracking.history;

import java.util.Arrays;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.plumbline.benchmarks.tracking.internal.StudentT;
import org.plumbline.benchmarks.tracking.results.Interval;

/**
 * What one benchmark's log costs show: spikes are set aside, the rest is fitted as steps and as a
 * line, and Akaike's criterion picks between them. Positions count the benchmark's own runs.
 */
final class SeriesFit {
  /** The fewest runs whose noise can show that nothing has changed. */
  static final int FEWEST_RUNS = 8;

  /** A line is one of two models, and gets half the share of the level that steps get. */
  private static final double CREEP_TRIES = 4;

  /** The runs after which {@link #resolution} looks for a step. */
  private static final int RUNS_ON = 5;

  /**
   * The evidence that the cost over some runs is higher, or lower, than over earlier ones.
   *
   * @param own the one-sided p-value
   * @param tries the places, the earlier levels and the models among which this one was picked
   * @param logRatio now less then, with a 95% interval
   * @param since the position of the first run after the step, or where the creep begins
   */
  record Shift(double own, double tries, Interval logRatio, int since, Span span, boolean creep) {
    static final Shift NONE = untested(Interval.point(Double.NaN), new Span(0, 0, 0, 0));

    /** Returns a change that is only shown, and is no evidence. */
    static Shift untested(Interval logRatio, Span span) {
      return new Shift(1, 1, logRatio, -1, span, false);
    }

    double pValue() {
      return own * tries;
    }
  }

  /** Two stretches of runs, each from its first to its last. */
  record Span(int thenFirst, int thenLast, int nowFirst, int nowLast) {}

  private final double[] costs;
  private final double threshold;
  private final NoisePrior prior;

  /** The positions that are no spikes; {@link #steps} counts in these. */
  private final int[] kept;

  private final Steps steps;

  /** The accepted run, or else the first, among those kept. */
  private final int open;

  /** The level that holds that run. */
  private final int baseline;

  /** The last level, unless that is only the latest run. */
  private final int present;

  private final @Nullable Creep creep;

  /** Fits the costs. Changes up to position {@code accepted} are not held against the present. */
  SeriesFit(double[] costs, int accepted, double threshold, NoisePrior prior) {
    this.costs = costs;
    this.threshold = threshold;
    this.prior = prior;
    Steps all = new Steps(costs, threshold, prior);
    kept =
        IntStream.range(0, all.levels())
            .filter(level -> !all.isSpike(level) || all.start(level) == accepted)
            .flatMap(level -> IntStream.range(all.start(level), all.end(level)))
            .toArray();
    double[] values = Arrays.stream(kept).mapToDouble(k -> costs[k]).toArray();
    steps = kept.length == costs.length ? all : new Steps(values, threshold, prior);
    open = (int) Arrays.stream(kept).filter(k -> k < accepted).count();
    int last = steps.levels() - 1;
    baseline = (int) IntStream.range(0, last).filter(level -> steps.end(level) <= open).count();
    present = last > baseline && steps.length(last) == 1 ? last - 1 : last;
    creep = values.length - open >= FEWEST_RUNS ? creep(values) : null;
  }

  double threshold() {
    return threshold;
  }

  /** Returns the evidence that the cost stands above the baseline, or above a level since. */
  Shift rise() {
    int[] earlier =
        IntStream.rangeClosed(baseline, present)
            .filter(level -> level == baseline || steps.length(level) > 1)
            .toArray();
    int last = costs.length - 1;
    // Two slow runs in a row are a step even where they do not agree with each other.
    boolean twoSince = kept[steps.end(present) - 1] < last - 1;
    Shift best = creepShift(1);
    if (best.creep) {
      return best;
    }
    for (int level : earlier) {
      double tries = tries();
      Shift shift = level == present ? Shift.NONE : between(level, 1, tries);
      if (twoSince) {
        double change = Math.min(costs[last - 1], costs[last]) - steps.mean(level);
        Shift pair =
            shift(1, change, steps.start(level), steps.end(level), 1, last - 1, last - 1, tries);
        shift = stronger(shift, pair);
      }
      best = stronger(best, shift);
    }
    return best;
  }

  /** Returns the evidence that it stands below the baseline. */
  Shift fall() {
    Shift byLine = creepShift(-1);
    return byLine.creep || present == baseline ? byLine : between(baseline, -1, tries());
  }

  /** Returns the latest run against the others of the present level. */
  Shift latest() {
    int last = costs.length - 1;
    int from = steps.start(present);
    int to = Math.min(steps.end(present), kept.length - 1);
    if (to == from) {
      return Shift.untested(
          noise().interval(0, noise().error(1, 1)), new Span(last, last, last, last));
    }
    double change = costs[last] - steps.mean(from, to);
    RunNoise noise = steps.noise(1);
    double error = noise.error(to - from, 1);
    return new Shift(
        StudentT.tail(noise.degrees(), change / error),
        1,
        noise.interval(change, error),
        last,
        new Span(kept[from], kept[to - 1], last, last),
        false);
  }

  /**
   * Returns the surest rise of this size or more, whether or not the fit has kept it as a step. Its
   * noise comes from successive differences, since a step that was missed widens the residuals.
   */
  Shift riseOf(double size) {
    RunNoise steady = RunNoise.ofDifferences(costs, prior);
    int end = steps.end(present);
    Shift best = Shift.NONE;
    for (int at = Math.max(open + 1, steps.start(present)); at < end; at++) {
      int from = at == steps.start(present) ? steps.start(baseline) : steps.start(present);
      int to = at == steps.start(present) ? steps.end(baseline) : at;
      double change = steps.mean(at, end) - steps.mean(from, to);
      double error = steady.error(to - from, end - at);
      double own = change < size ? 1 : StudentT.tail(steady.degrees(), change / error);
      if (own < best.own) {
        best =
            new Shift(
                own,
                1,
                steady.interval(change, error),
                kept[at],
                new Span(kept[from], kept[to - 1], kept[at], kept[end - 1]),
                false);
      }
    }
    return best;
  }

  /** Returns the noise about the levels. */
  RunNoise noise() {
    return steps.noise();
  }

  /** Returns the noise about the model that a shift rests on. */
  RunNoise noise(Shift shift) {
    return shift.creep && creep != null ? creep.noise() : noise();
  }

  /** Returns the step that would be found half the time, five runs on, after {@code more} runs. */
  double resolution(double level, int more) {
    double tail = level / 2 / (steps.places() + more + RUNS_ON);
    double critical = StudentT.critical(noise().degrees() + (more + RUNS_ON) / 3, tail);
    return Math.max(threshold, critical * noise().error(steps.length(present) + more, RUNS_ON));
  }

  /** Returns the log size of each step, by the position of the first run after it. */
  SortedMap<Integer, Double> stepSizes(Shift shift) {
    SortedMap<Integer, Double> sizes = new TreeMap<>();
    for (int level = 1; level <= present && (!shift.creep || steps.start(level) <= open); level++) {
      sizes.put(kept[steps.start(level)], steps.mean(level) - steps.mean(level - 1));
    }
    if (shift.since == costs.length - 2 && shift.since > kept[steps.end(present) - 1]) {
      sizes.put(
          shift.since, Math.min(costs[shift.since], costs[shift.since + 1]) - steps.mean(present));
    }
    return sizes;
  }

  /**
   * Returns the model's value at each position, or NaN at a spike and at a latest run that jumps.
   */
  double[] fitted(Shift shift) {
    double[] levels = steps.fitted();
    double[] fitted = new double[costs.length];
    Arrays.fill(fitted, Double.NaN);
    for (int k = 0; k < kept.length; k++) {
      if (shift.creep && creep != null && k >= open) {
        fitted[kept[k]] = creep.fitted()[k - open];
      } else if (k < steps.end(present)) {
        fitted[kept[k]] = levels[k];
      }
    }
    return fitted;
  }

  /** With two steps or more, both the earlier level and the present one were picked. */
  private double tries() {
    return 2 * Math.pow(steps.places(), present - baseline > 1 ? 2 : 1);
  }

  /** Prefers the larger of two rises that are both beyond doubt, so that two steps add up. */
  private static Shift stronger(Shift one, Shift other) {
    double sure = 1e-6;
    if (one.pValue() < sure && other.pValue() < sure) {
      return other.logRatio.estimate() > one.logRatio.estimate() ? other : one;
    }
    return other.own < one.own ? other : one;
  }

  /** Compares the present level with an earlier one, and dates where it left that for good. */
  private Shift between(int level, int sign, double tries) {
    int first = present;
    while (first - 1 > level && sign * (steps.mean(first - 1) - steps.mean(level)) >= threshold) {
      first--;
    }
    double change = steps.mean(present) - steps.mean(level);
    return shift(
        sign,
        change,
        steps.start(level),
        steps.end(level),
        steps.length(present),
        kept[steps.start(present)],
        kept[steps.start(first)],
        tries);
  }

  private Shift shift(
      int sign, double change, int from, int to, int runs, int nowFirst, int since, double tries) {
    if (sign * change < threshold) {
      return Shift.NONE;
    }
    RunNoise noise = steps.noise(Math.min(to - from, runs));
    double error = noise.error(to - from, runs);
    return new Shift(
        StudentT.tail(noise.degrees(), sign * change / error),
        tries,
        noise.interval(change, error),
        since,
        new Span(kept[from], kept[to - 1], nowFirst, costs.length - 1),
        false);
  }

  private Shift creepShift(int sign) {
    if (creep == null || sign * creep.rise() < threshold) {
      return Shift.NONE;
    }
    double error = creep.noise().error(creep.weight());
    int third = (kept.length - open) / 3;
    return new Shift(
        StudentT.tail(creep.noise().degrees(), sign * creep.rise() / error),
        CREEP_TRIES,
        creep.noise().interval(creep.rise(), error),
        kept[open],
        new Span(kept[open], kept[open + third], kept[kept.length - 1 - third], costs.length - 1),
        true);
  }

  /** Returns the line if it fits better: a step has two parameters, and a slope has one. */
  private @Nullable Creep creep(double[] values) {
    Creep line = Creep.through(Arrays.copyOfRange(values, open, values.length), prior);
    double[] levels = steps.fitted();
    double aboutSteps = 0;
    double aboutLine = 0;
    for (int k = open; k < values.length; k++) {
      aboutSteps += Math.pow(values[k] - levels[k], 2);
      aboutLine += Math.pow(values[k] - line.fitted()[k - open], 2);
    }
    int stepCount = steps.levels() - 1 - baseline;
    return (values.length - open) * Math.log(aboutLine / aboutSteps) < 2 * (2 * stepCount - 1)
        ? line
        : null;
  }
}
