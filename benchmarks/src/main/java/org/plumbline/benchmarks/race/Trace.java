package org.plumbline.benchmarks.race;

import java.util.List;
import org.plumbline.core.objective.Work;

/**
 * What the referee saw of one run.
 *
 * @param checkpoints the start first and the end last
 * @param point the last point judged
 * @param stop why the run ended, in words
 * @param converged whether the referee's own gradient at the end meets the stopping rule
 */
record Trace(
    List<Checkpoint> checkpoints,
    double[] point,
    String stop,
    boolean converged,
    long iterations,
    Work calls) {
  /** The cost so far, and F by the referee's evaluator; a value that is not finite is +∞. */
  record Checkpoint(double seconds, double work, double value) {
    double cost(Cost unit) {
      return unit == Cost.SECONDS ? seconds : work;
    }
  }

  double startValue() {
    return checkpoints.get(0).value();
  }

  Checkpoint end() {
    return checkpoints.get(checkpoints.size() - 1);
  }

  double lowest() {
    return lowestWithin(Cost.WORK, Double.POSITIVE_INFINITY);
  }

  /** Returns the lowest value seen at no more than this cost. */
  double lowestWithin(Cost unit, double cost) {
    double lowest = startValue();
    for (Checkpoint checkpoint : checkpoints) {
      if (checkpoint.cost(unit) <= cost) {
        lowest = Math.min(lowest, checkpoint.value());
      }
    }
    return lowest;
  }

  /** Returns the cost of F ≤ best + tolerance (start - best), or +∞ if the run never got there. */
  double costToReach(Cost unit, double best, double tolerance) {
    double target = best + tolerance * (startValue() - best);
    // Where nobody improved on the start, nobody has achieved anything.
    if (best < startValue()) {
      for (Checkpoint checkpoint : checkpoints) {
        if (checkpoint.value() <= target) {
          return checkpoint.cost(unit);
        }
      }
    }
    return Double.POSITIVE_INFINITY;
  }
}
