package org.plumbline.benchmarks.race;

import java.util.List;
import org.plumbline.core.objective.Objective;

/**
 * Something to race on: an objective and its random starts. A jar adds one by listing its class in
 * {@code META-INF/services/org.plumbline.benchmarks.race.RaceProblem}.
 */
public interface RaceProblem {
  /** Returns the short name that selects this problem. */
  String name();

  /** Returns a line about it for the report. */
  default String description() {
    return "";
  }

  /** Returns the objective that every optimizer minimizes, and that judges them. */
  Objective objective();

  /** Returns a new starting point. Equal seeds must give equal points. */
  double[] start(long seed);

  /** Returns the points to start from first. Those of {@link #start} follow. */
  default List<double[]> givenStarts() {
    return List.of();
  }

  /** Returns the objective's known minimum, which fixes the targets, or NaN if none is known. */
  default double best() {
    return Double.NaN;
  }

  /** Returns the error on data that the objective does not see, or NaN if there is none. */
  default double testError(double[] point) {
    return Double.NaN;
  }

  /** Returns how many starts to run, unless the race says otherwise. */
  default int trials() {
    return 20;
  }

  /** Returns the work that one run may spend, in gradients, unless the race says otherwise. */
  default int budget() {
    return 20_000;
  }
}
