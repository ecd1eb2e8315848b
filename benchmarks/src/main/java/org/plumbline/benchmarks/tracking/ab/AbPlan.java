package org.plumbline.benchmarks.tracking.ab;

import java.util.List;
import java.util.Locale;

/**
 * What is known of a run's time before it starts. Setup code and commands count as nothing.
 *
 * @param benchmarks how many will run, counting each mode and each setting of the parameters
 * @param longestIteration the seconds to which iterations are cut; infinite if they are not
 * @param leastSeconds the expected time of the forks that run whatever they show
 * @param mostSeconds the time after which no more are started
 */
public record AbPlan(
    int benchmarks, double longestIteration, double leastSeconds, double mostSeconds) {
  /** Two pairs are the fewest that show their noise. */
  static final int FIRST_PAIRS = 2;

  private static final double UNCUT = Double.POSITIVE_INFINITY;
  private static final double[] ITERATION_LIMITS = {UNCUT, 5, 2, 1, 0.5, 0.2, 0.1};

  /** Without a budget, a run may take as long as so many pairs of every benchmark. */
  private static final int USUAL_PAIRS = 12;

  /** It may always take this long, which lets a small suite be decided. */
  private static final double USUAL_SECONDS = 15 * 60;

  static AbPlan of(List<CasePair> pairs, AbOptions options) {
    int count = pairs.size();
    // Iterations are cut until each benchmark can have four pairs, and one suspect twelve more.
    double wanted = options.forks().isPresent() ? options.forks().getAsInt() : 4 + 12.0 / count;
    double budget = options.budgetSeconds().orElse(UNCUT);
    double limit = UNCUT;
    for (int k = 1; k < ITERATION_LIMITS.length && seconds(pairs, wanted, limit) > budget; k++) {
      limit = ITERATION_LIMITS[k];
    }
    double first = seconds(pairs, FIRST_PAIRS, limit);
    if (first > budget) {
      throw new IllegalArgumentException(
          String.format(
              Locale.ROOT,
              "the budget is too small: two short forks a side of the %d benchmarks take %.1f"
                  + " minutes. Raise it, select fewer, or spread them with --shard",
              count,
              Math.ceil(first / 6) / 10));
    }
    return options.forks().isPresent()
        ? new AbPlan(count, limit, Math.min(budget, seconds(pairs, wanted, limit)), budget)
        : new AbPlan(
            count,
            limit,
            first,
            options.budgetSeconds().orElse(usualBudget(seconds(pairs, 1, limit))));
  }

  /** Returns the time allowed without a budget, given that of one round of the whole suite. */
  static double usualBudget(double round) {
    return Math.max(USUAL_SECONDS, USUAL_PAIRS * round);
  }

  private static double seconds(List<CasePair> pairs, double forks, double longestIteration) {
    return pairs.stream()
        .mapToDouble(pair -> (pair.inBoth() ? forks : 1) * pair.seconds(longestIteration))
        .sum();
  }
}
