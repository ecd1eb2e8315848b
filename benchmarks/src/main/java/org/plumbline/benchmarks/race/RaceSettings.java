package org.plumbline.benchmarks.race;

import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.plumbline.core.internal.Require;

/**
 * The terms of a race.
 *
 * @param seed draws the starts and the order of the runs
 * @param trials starts for each problem, or null for each problem's own number
 * @param budget work for each run, in gradients, or null for each problem's own budget
 * @param tolerance of the target that decides the race, F ≤ best + tolerance (start - best)
 * @param threads for tuning; the timed runs always go one at a time
 * @param warmUp the longest to wait, on each problem, for the JIT compiler to finish
 */
public record RaceSettings(
    long seed,
    @Nullable Integer trials,
    @Nullable Integer budget,
    double tolerance,
    int threads,
    Duration warmUp) {
  /** The most starts for a problem. */
  private static final int MAX_TRIALS = 1000;

  /** Seed 1, each problem's own size, a tolerance of 1e-3, one thread, up to 4 s of warm-up. */
  public static final RaceSettings DEFAULT =
      new RaceSettings(1, null, null, 1e-3, 1, Duration.ofSeconds(4));

  /** Checks the ranges. */
  public RaceSettings {
    if (trials != null && (trials < 1 || trials > MAX_TRIALS)) {
      throw new IllegalArgumentException(
          "trials must be from 1 to " + MAX_TRIALS + ", but is " + trials);
    }
    if (budget != null) {
      Require.atLeast("budget", budget, 1);
    }
    if (!(tolerance > 0 && tolerance < 1)) {
      throw new IllegalArgumentException(
          "tolerance must be above 0 and below 1, but is " + tolerance);
    }
    Require.atLeast("threads", threads, 1);
  }

  /** Returns these settings with another seed. */
  public RaceSettings withSeed(long newSeed) {
    return new RaceSettings(newSeed, trials, budget, tolerance, threads, warmUp);
  }

  /** Returns these settings with the same number of starts for every problem. */
  public RaceSettings withTrials(int starts) {
    return new RaceSettings(seed, starts, budget, tolerance, threads, warmUp);
  }

  /** Returns these settings with the same budget for every problem. */
  public RaceSettings withBudget(int work) {
    return new RaceSettings(seed, trials, work, tolerance, threads, warmUp);
  }

  /** Returns these settings with another deciding tolerance. */
  public RaceSettings withTolerance(double newTolerance) {
    return new RaceSettings(seed, trials, budget, newTolerance, threads, warmUp);
  }

  /** Returns these settings with another number of threads for tuning. */
  public RaceSettings withThreads(int count) {
    return new RaceSettings(seed, trials, budget, tolerance, count, warmUp);
  }

  /** Returns these settings with another limit on the warm-up. */
  public RaceSettings withWarmUp(Duration longest) {
    return new RaceSettings(seed, trials, budget, tolerance, threads, longest);
  }

  /** Returns the tolerances of all targets, the loosest first. The deciding one is among them. */
  public List<Double> tolerances() {
    return Stream.of(1e-2, 1e-3, 1e-4, 1e-6, tolerance)
        .distinct()
        .sorted((a, b) -> Double.compare(b, a))
        .toList();
  }

  int trialsOf(RaceProblem problem) {
    return trials != null
        ? trials
        : Require.atLeast(problem.name() + ": trials", problem.trials(), 1);
  }

  int budgetOf(RaceProblem problem) {
    return budget != null
        ? budget
        : Require.atLeast(problem.name() + ": budget", problem.budget(), 1);
  }
}
