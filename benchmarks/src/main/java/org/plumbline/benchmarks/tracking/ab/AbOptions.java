package org.plumbline.benchmarks.tracking.ab;

import java.util.OptionalDouble;
import java.util.OptionalInt;
import org.plumbline.benchmarks.tracking.compare.CompareOptions;
import org.plumbline.benchmarks.tracking.results.Shard;
import org.plumbline.core.internal.Require;

/**
 * How two versions are run against each other.
 *
 * @param forks the forks a side of a fixed run; without them, each benchmark runs until decided
 * @param budgetSeconds the most time that the forks may take
 * @param timeoutSeconds the time after which one fork counts as hung
 * @param seed decides the order of the forks
 */
public record AbOptions(
    OptionalInt forks,
    OptionalDouble budgetSeconds,
    OptionalDouble timeoutSeconds,
    Shard shard,
    long seed,
    CompareOptions comparison) {
  private static final int MOST_FORKS = 1000;

  /** Checks the counts. */
  public AbOptions {
    if (Require.atLeast("the forks a side", forks.orElse(2), 2) > MOST_FORKS) {
      throw new IllegalArgumentException(
          "the forks a side must be at most " + MOST_FORKS + ", but are " + forks.getAsInt());
    }
    budgetSeconds.ifPresent(seconds -> Require.positive("the budget", seconds));
    timeoutSeconds.ifPresent(seconds -> Require.positive("the timeout", seconds));
  }
}
