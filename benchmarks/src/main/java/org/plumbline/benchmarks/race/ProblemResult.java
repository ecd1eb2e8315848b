package org.plumbline.benchmarks.race;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.commons.statistics.descriptive.Median;

/**
 * The race on one problem.
 *
 * @param starts how many starts each optimizer had
 * @param budget the work that each run was allowed
 * @param best the known minimum, or NaN
 * @param clockCoversObjective false for a program, whose time cannot be told from the pipe's
 * @param seconds how long the timed runs and their judging took
 * @param processorSeconds how much of that the racing thread had a processor for
 * @param standings one for each optimizer, in the order entered
 */
public record ProblemResult(
    String name,
    String description,
    int dimension,
    int starts,
    int budget,
    double best,
    boolean clockCoversObjective,
    double seconds,
    double processorSeconds,
    List<Standing> standings,
    List<Trial> trials,
    List<Curve> curves) {
  /** Below this time, another JVM can move an optimizer's figure by a factor of 2. */
  private static final double LEAST_SECONDS = 1e-3;

  /** Copies the lists. */
  public ProblemResult {
    standings = List.copyOf(standings);
    trials = List.copyOf(trials);
    curves = List.copyOf(curves);
  }

  /**
   * Returns whether the seconds can decide: the clock covers the objective, and no optimizer's runs
   * that reach the target take under a millisecond at the median.
   */
  public boolean isTimed(double tolerance) {
    CostTable table = new CostTable(trials, Cost.SECONDS, tolerance);
    return clockCoversObjective
        && table.optimizers().stream()
            .map(each -> Arrays.stream(table.costs(each)).filter(Double::isFinite).toArray())
            .noneMatch(reached -> Median.withDefaults().evaluate(reached) < LEAST_SECONDS);
  }

  /**
   * Returns who leads to one of the race's targets, unless fewer than two optimizers ran or nobody
   * reached it. A lead in seconds is undecided unless the problem {@link #isTimed is timed}.
   */
  public Optional<Lead> lead(Cost cost, double tolerance) {
    return Lead.among(new CostTable(trials, cost, tolerance))
        .map(lead -> cost == Cost.WORK || isTimed(tolerance) ? lead : lead.undecided());
  }
}
