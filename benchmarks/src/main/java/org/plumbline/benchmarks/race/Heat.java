package org.plumbline.benchmarks.race;

import java.util.List;
import java.util.Optional;

/**
 * The race on one problem.
 *
 * @param starts how many starts each optimizer had
 * @param budget the work that each run was allowed
 * @param seconds how long the timed runs and their judging took
 * @param processorSeconds how much of that the racing thread had a processor for
 * @param standings one for each optimizer, in the order entered
 */
public record Heat(
    String problem,
    String description,
    int dimension,
    int starts,
    int budget,
    double seconds,
    double processorSeconds,
    List<Standing> standings,
    List<Trial> trials,
    List<Curve> curves) {
  /** Copies the lists. */
  public Heat {
    standings = List.copyOf(standings);
    trials = List.copyOf(trials);
    curves = List.copyOf(curves);
  }

  /** Returns who leads to one of the race's targets, unless fewer than two optimizers ran. */
  public Optional<Lead> lead(Cost cost, double tolerance) {
    return Lead.among(new CostTable(trials, cost, tolerance));
  }
}
