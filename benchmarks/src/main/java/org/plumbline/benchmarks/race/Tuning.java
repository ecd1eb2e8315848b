package org.plumbline.benchmarks.race;

import java.util.List;
import org.plumbline.core.Seeds;
import org.plumbline.core.internal.Parallel;
import org.plumbline.core.optimize.Optimizer;

/**
 * Chooses among an optimizer's candidates, with the same allowance for every method: five
 * candidates, two starts that the race does not use, and a quarter of the race's budget a run. It
 * goes by counted work, so the choice repeats for a seed.
 */
final class Tuning {
  private static final int MAX_CANDIDATES = 5;
  private static final int STARTS = 2;
  private static final double BUDGET_SHARE = 0.25;

  private Tuning() {}

  static Optimizer choose(Optimizer optimizer, RaceProblem problem, RaceSettings settings) {
    List<Optimizer> candidates =
        optimizer.candidates().stream()
            .limit(MAX_CANDIDATES)
            .filter(candidate -> candidate.accepts(problem.objective()))
            .toList();
    if (candidates.size() < 2) {
      return candidates.isEmpty() ? optimizer : candidates.get(0);
    }
    double budget = BUDGET_SHARE * settings.budgetOf(problem);
    double[] scores = new double[candidates.size()];
    for (int s = 0; s < STARTS; s++) {
      double[] start = problem.start(Seeds.derive(settings.seed(), Race.TUNING_STREAM, s));
      List<Trace> traces =
          Parallel.map(
              scores.length,
              settings.threads(),
              c -> Judge.run(candidates.get(c), problem.objective(), start, budget));
      double best = traces.stream().mapToDouble(Trace::lowest).min().orElseThrow();
      for (int c = 0; c < scores.length; c++) {
        scores[c] += score(traces.get(c), best, settings.tolerance(), budget);
      }
    }
    int chosen = 0;
    for (int c = 1; c < scores.length; c++) {
      chosen = scores[c] < scores[chosen] ? c : chosen;
    }
    return candidates.get(chosen);
  }

  /** Returns the work to the target. A miss costs twice the budget, and more the wider it is. */
  private static double score(Trace trace, double best, double tolerance, double budget) {
    double work = trace.costToReach(Cost.WORK, best, tolerance);
    if (Double.isFinite(work)) {
      return work;
    }
    double gap = (trace.lowest() - best) / (trace.startValue() - best);
    return budget * (2 + Math.log((gap > 0 ? gap : 1) / tolerance));
  }
}
