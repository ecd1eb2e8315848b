package org.plumbline.benchmarks.race;

import org.jspecify.annotations.Nullable;
import org.plumbline.core.optimize.Optimizer;

/** An optimizer as tuned for one problem, or with its reason for not taking it. */
record Entrant(String name, Optimizer optimizer, @Nullable String refusal) {
  boolean runs() {
    return refusal == null;
  }
}
