package org.plumbline.benchmarks.race;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.plumbline.core.objective.Work;

/**
 * What the judge saw of one run.
 *
 * @param checkpoints the start first and the end last
 * @param point the last point judged
 * @param error what went wrong, if the ending is an error
 * @param converged whether the judge's own gradient at the end meets the stopping rule
 */
record Trace(
    List<Checkpoint> checkpoints,
    double[] point,
    Ending ending,
    @Nullable String error,
    boolean converged,
    long iterations,
    Work calls) {
  /** The cost so far, and F by the judge's evaluator; a value that is not finite is +∞. */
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

  /** Returns the lowest value. A run that is lost to an error sets no target for the others. */
  double lowest() {
    return ending == Ending.ERROR
        ? startValue()
        : lowestWithin(Cost.WORK, Double.POSITIVE_INFINITY);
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
    if (best < startValue() && Double.isFinite(target) && ending != Ending.ERROR) {
      for (Checkpoint checkpoint : checkpoints) {
        if (checkpoint.value() <= target) {
          return checkpoint.cost(unit);
        }
      }
    }
    return Double.POSITIVE_INFINITY;
  }
}
