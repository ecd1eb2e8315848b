package org.plumbline.benchmarks.tracking.ab;

import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;

/**
 * How a run spends its time.
 *
 * @param benchmarks how many will run, counting each mode and each setting of the parameters
 * @param screeningForks the forks a side that choose the suspects, or 0 if all are run in full
 * @param forks the forks a side that give a verdict
 * @param longestIteration the seconds to which iterations are cut; infinite if they are not
 * @param seconds the expected time, without the benchmarks' setup code; when screening, the time
 *     that suspects are taken on to fill
 */
public record Plan(
    int benchmarks, int screeningForks, int forks, double longestIteration, double seconds) {
  private static final double UNCUT = Double.POSITIVE_INFINITY;
  private static final double SHORTEST = 0.1;
  private static final double[] ITERATION_LIMITS = {UNCUT, 5, 2, 1, 0.5, 0.2, SHORTEST};
  private static final int MOST_SCREENING_FORKS = 3;

  /** A paired test on fewer forks seldom gets past the correction. */
  private static final int FEWEST_CONFIRMING_FORKS = 5;

  /** Iterations are cut until one benchmark in so many can be confirmed. */
  private static final int BENCHMARKS_PER_SUSPECT = 10;

  /** Tells whether only suspects get the full number of forks. */
  public boolean screens() {
    return screeningForks > 0;
  }

  static Plan of(List<Job> jobs, int forks, OptionalDouble budgetSeconds) {
    double full =
        jobs.stream().mapToDouble(job -> (job.inBoth() ? forks : 1) * job.seconds(UNCUT)).sum();
    double budget = budgetSeconds.orElse(full);
    if (full <= budget) {
      return new Plan(jobs.size(), 0, forks, UNCUT, full);
    }
    double suspects = Math.ceil((double) jobs.size() / BENCHMARKS_PER_SUSPECT);
    for (double limit : ITERATION_LIMITS) {
      double round = round(jobs, limit);
      double forScreening = budget - suspects * forks * round / jobs.size();
      if (round <= forScreening) {
        int rounds = (int) (Math.min(forScreening, budget / 2) / round);
        int screening = Math.max(1, Math.min(rounds, MOST_SCREENING_FORKS));
        return new Plan(jobs.size(), screening, forks, limit, budget);
      }
    }
    double round = round(jobs, SHORTEST);
    if (round > budget) {
      throw new IllegalArgumentException(
          String.format(
              Locale.ROOT,
              "the budget is too small: one short fork a side of the %d benchmarks takes %.1f"
                  + " minutes. Raise it, select fewer, or spread them with --shard",
              jobs.size(),
              Math.ceil(round / 6) / 10));
    }
    double pair = round / jobs.size();
    int confirming =
        Math.min(forks, Math.max(FEWEST_CONFIRMING_FORKS, (int) ((budget - round) / pair)));
    return new Plan(
        jobs.size(), 1, confirming, SHORTEST, Math.max(budget, round + confirming * pair));
  }

  private static double round(List<Job> jobs, double longestIteration) {
    return jobs.stream().mapToDouble(job -> job.seconds(longestIteration)).sum();
  }
}
