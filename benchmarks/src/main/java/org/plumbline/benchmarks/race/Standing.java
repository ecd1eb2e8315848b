package org.plumbline.benchmarks.race;

import java.util.List;
import java.util.function.ToDoubleFunction;
import org.apache.commons.statistics.descriptive.Median;
import org.jspecify.annotations.Nullable;

/**
 * One optimizer on one problem. The medians are over all its runs, failures included, and are NaN
 * if it did not run.
 *
 * @param settings those that tuning chose
 * @param refusal why it cannot take the problem, or null if it ran
 * @param medianSeconds of whole runs, however they ended; so are iterations, evaluations and work
 */
public record Standing(
    String problem,
    String optimizer,
    String settings,
    @Nullable String refusal,
    int runs,
    int converged,
    double medianSeconds,
    double medianIterations,
    double medianEvaluations,
    double medianWork,
    double medianObjective,
    double medianDigits,
    double medianTestError,
    List<Attainment> targets) {
  /** How many runs reached a target, and its median cost: +∞ unless more than half did. */
  public record Attainment(
      double tolerance, int reached, double medianSeconds, double medianWork) {}

  /** Copies the list. */
  public Standing {
    targets = List.copyOf(targets);
  }

  /** Returns the target with this tolerance. */
  public Attainment target(double tolerance) {
    return targets.stream().filter(each -> each.tolerance() == tolerance).findFirst().orElseThrow();
  }

  static Standing of(String problem, Entrant entrant, List<Trial> trials, List<Double> tolerances) {
    return new Standing(
        problem,
        entrant.name(),
        entrant.optimizer().settings(),
        entrant.refusal(),
        trials.size(),
        (int) trials.stream().filter(Trial::converged).count(),
        median(trials, Trial::seconds),
        median(trials, trial -> (double) trial.iterations()),
        median(trials, trial -> (double) trial.evaluations()),
        median(trials, Trial::work),
        median(trials, Trial::objective),
        median(trials, Trial::digits),
        median(trials, Trial::testError),
        tolerances.stream().map(tolerance -> target(trials, tolerance)).toList());
  }

  private static Attainment target(List<Trial> trials, double tolerance) {
    return new Attainment(
        tolerance,
        (int) trials.stream().filter(t -> Double.isFinite(t.cost(Cost.WORK, tolerance))).count(),
        median(trials, trial -> trial.cost(Cost.SECONDS, tolerance)),
        median(trials, trial -> trial.cost(Cost.WORK, tolerance)));
  }

  private static double median(List<Trial> trials, ToDoubleFunction<Trial> quantity) {
    return Median.withDefaults().evaluate(trials.stream().mapToDouble(quantity).toArray());
  }
}
