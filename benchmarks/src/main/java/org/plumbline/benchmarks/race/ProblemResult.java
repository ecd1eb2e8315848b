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

  /** The least share of the time for which a timed race has a processor. */
  private static final double QUIET_SHARE = 0.8;

  /** The seconds by which the coarsest processor clocks may be off: one tick at 64 Hz. */
  private static final double CLOCK_TICK = 1.0 / 64;

  /** Copies the lists. */
  public ProblemResult {
    standings = List.copyOf(standings);
    trials = List.copyOf(trials);
    curves = List.copyOf(curves);
  }

  /** Returns whether the race waited for a processor so long that its seconds say little. */
  public boolean isStarved() {
    return processorSeconds + CLOCK_TICK < QUIET_SHARE * seconds;
  }

  /**
   * Returns whether the seconds can decide: the clock covers the objective, the race was not
   * starved, and no optimizer's runs that reach the target take under a millisecond at the median.
   */
  public boolean isTimed(double tolerance) {
    CostTable table = new CostTable(trials, Cost.SECONDS, tolerance);
    return clockCoversObjective
        && !isStarved()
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
