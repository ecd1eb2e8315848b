package org.plumbline.benchmarks.race;

import java.util.List;
import org.plumbline.core.objective.Work;

/**
 * One optimizer's run from one start.
 *
 * @param start the start's number, from 0; every optimizer gets the same point for it
 * @param seed what {@link RaceProblem#start} takes to make that point again
 * @param budget the work that the run was allowed
 * @param stop why it ended: converged, budget, stalled, not finite, false convergence, or an error
 * @param converged whether the referee found |∇F|² / N below 1e-12 at the end
 * @param objective F at the end; +∞ if it was not finite
 * @param bestObjective the lowest F that any optimizer reached from this start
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
    String stop,
    boolean converged,
    double seconds,
    long iterations,
    long evaluations,
    double work,
    Work calls,
    double startObjective,
    double objective,
    double bestObjective,
    double testError,
    List<Target> targets) {
  static final String ERROR = "error: ";
  static final String FALSE_CONVERGENCE = "false convergence";

  /** The cost of reaching F ≤ best + tolerance (start - best); +∞ if the run did not. */
  public record Target(double tolerance, double seconds, double work) {}

  /** Copies the list. */
  public Trial {
    targets = List.copyOf(targets);
  }

  /** Returns whether the run threw, met a NaN, or claimed a convergence that the referee denies. */
  public boolean wentWrong() {
    return stop.startsWith(ERROR)
        || stop.equals(FALSE_CONVERGENCE)
        || stop.equals("not finite")
        || !Double.isFinite(objective);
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
