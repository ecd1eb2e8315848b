package org.plumbline.benchmarks.race;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.plumbline.core.objective.Work;

/**
 * One optimizer's run from one start.
 *
 * @param start the start's number, from 0; every optimizer gets the same point for it
 * @param seed what {@link RaceProblem#start} takes to make that point again, unless it was given
 * @param budget the work that the run was allowed
 * @param error what went wrong, if the reason is an error
 * @param converged whether the judge found a local minimum at the end
 * @param objective F at the end; +∞ if it was not finite
 * @param bestObjective the known minimum, or else the lowest F that any optimizer reached from this
 *     start
 * @param digits those in which F at the end agrees with the known minimum, or NaN without one
 * @param point where it ended, for up to 1,000 parameters
 * @param testError the problem's test error at the end, or NaN
 * @param targets the cost of each target, from the loosest to the tightest
 */
public record Trial(
    String problem,
    String optimizer,
    String settings,
    int start,
    long seed,
    int budget,
    Ending reason,
    @Nullable String error,
    boolean converged,
    double seconds,
    long iterations,
    long evaluations,
    double work,
    Work calls,
    double startObjective,
    double objective,
    double bestObjective,
    double digits,
    @Nullable List<Double> point,
    double testError,
    List<Target> targets) {
  /** The cost of reaching F ≤ best + tolerance (start - best); +∞ if the run did not. */
  public record Target(double tolerance, double seconds, double work) {}

  /** Copies the list. */
  public Trial {
    targets = List.copyOf(targets);
  }

  /** Returns the cost of the target with this tolerance; +∞ if the run did not reach it. */
  public double cost(Cost unit, double tolerance) {
    for (Target target : targets) {
      if (target.tolerance() == tolerance) {
        return unit == Cost.SECONDS ? target.seconds() : target.work();
      }
    }
    throw new IllegalArgumentException("the race had no target with the tolerance " + tolerance);
  }
}
