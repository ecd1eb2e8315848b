package org.plumbline.core.train;

import org.plumbline.core.network.Patterns;
import org.plumbline.core.objective.NetworkObjective;

/** A partition of the patterns for cross-validation, which keeps repeated rows in one fold. */
final class Folds {
  /** Asks for as many folds as there are different rows. */
  static final int LEAVE_ONE_OUT = Integer.MAX_VALUE;

  private final Patterns patterns;
  private final RowGroups groups;
  private final int count;

  Folds(Patterns patterns, int wanted, long seed) {
    this.patterns = patterns;
    groups = RowGroups.of(patterns, seed);
    count = Math.min(wanted, groups.count());
    if (count < 2) {
      throw new IllegalArgumentException(
          "cross-validation needs at least two different rows to train on; add rows, or give mu");
    }
  }

  int count() {
    return count;
  }

  Patterns training(int fold) {
    return patterns.select(groups.rows(group -> group % count != fold));
  }

  Patterns heldOut(int fold) {
    return patterns.select(groups.rows(group -> group % count == fold));
  }

  /** Returns the same network, penalty, noise and kernel on other patterns. */
  static NetworkObjective moved(NetworkObjective objective, Patterns patterns) {
    return NetworkObjective.of(objective.network(), patterns)
        .withPenalty(objective.penalty(), objective.mu())
        .withNoise(objective.noise())
        .withKernel(objective.kernel());
  }
}
