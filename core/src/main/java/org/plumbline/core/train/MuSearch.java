package org.plumbline.core.train;

import static java.lang.Double.POSITIVE_INFINITY;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.plumbline.core.internal.Parallel;
import org.plumbline.core.network.Patterns;
import org.plumbline.core.objective.NetworkObjective;
import org.plumbline.core.optimize.Result;

/**
 * Scores powers of two for μ by cross-validation. Each fold follows its minimum from one μ down to
 * the next, which takes far fewer iterations than a new start, and never sees its held-out rows.
 * The search ends where the error has clearly turned, since small values cost most.
 *
 * @param finished counts the runs
 */
record MuSearch(Learner learner, Folds folds, AtomicLong finished) {
  private static final int FIRST = 5;
  private static final int LOWEST = -20;
  private static final int HIGHEST = 15;

  /** Down to here a level error is no reason to stop: a smaller μ may yet let more units work. */
  private static final int USUAL_LOWEST = -4;

  /** The values that must fail to gain before the search ends. */
  private static final int MARGIN = 2;

  private static final double LEAST_GAIN = 0.005;
  private static final double CLEAR_LOSS = 0.05;

  /** The share of a random start that is added, to revive the units that the last μ silenced. */
  private static final double JOLT = 0.3;

  private record FoldResult(double[] weights, double heldOut, double training, int rows) {}

  /** Returns the scores by rising μ. It goes down from the first value, and then up. */
  List<Fit.Score> run() {
    List<FoldResult> first = validate(FIRST, List.of());
    List<Fit.Score> scores = new ArrayList<>(List.of(combine(FIRST, first)));
    for (int step : new int[] {-1, 1}) {
      List<FoldResult> last = first;
      for (int power = FIRST; power > LOWEST && power < HIGHEST; power += step) {
        if (hasTurned(scores, step < 0 && power > USUAL_LOWEST ? CLEAR_LOSS : -LEAST_GAIN)) {
          break;
        }
        last = validate(power + step, last);
        scores.add(0, combine(power + step, last));
      }
      Collections.reverse(scores);
    }
    return scores;
  }

  /** Of equal scores, the one with the larger μ wins. */
  static Fit.Score best(List<Fit.Score> scores) {
    return Collections.min(
        scores, Comparator.comparing(Fit.Score::heldOut).thenComparing(s -> -s.mu()));
  }

  /** Returns whether the first scores are all worse than the best of the others, by a share. */
  private static boolean hasTurned(List<Fit.Score> scores, double share) {
    return scores.size() > MARGIN
        && best(scores.subList(0, MARGIN)).heldOut()
            >= (1 + share) * best(scores.subList(MARGIN, scores.size())).heldOut();
  }

  private List<FoldResult> validate(int power, List<FoldResult> before) {
    int threads = learner.settings().threads;
    return Parallel.map(folds.count(), threads, fold -> validate(power, fold, before));
  }

  private FoldResult validate(int power, int fold, List<FoldResult> before) {
    double[] start = learner.start(fold);
    if (!before.isEmpty() && learner.settings().start == null && !learner.injectsNoise()) {
      Arrays.setAll(start, k -> before.get(fold).weights[k] + JOLT * start[k]);
    }
    Patterns training = folds.training(fold);
    Patterns heldOut = folds.heldOut(fold);
    NetworkObjective objective = learner.objective(training, Math.scalb(1.0, power));
    Result result = learner.train(objective, start, Learner.Effort.SEARCH);
    learner.settings().progress.update("choosing mu, run", finished.incrementAndGet(), 0);
    if (Learner.diverged(result)) {
      return new FoldResult(learner.start(fold), POSITIVE_INFINITY, POSITIVE_INFINITY, 1);
    }
    double[] w = result.point();
    double error = learner.error(heldOut, w, fold);
    return new FoldResult(w, error, learner.error(training, w, fold), heldOut.count());
  }

  private Fit.Score combine(int power, List<FoldResult> errors) {
    int rows = folds.all().count();
    double heldOut = errors.stream().mapToDouble(e -> e.heldOut * e.rows / rows).sum();
    double training = errors.stream().mapToDouble(FoldResult::training).average().orElseThrow();
    double spread =
        errors.stream().mapToDouble(e -> e.heldOut - heldOut).reduce(0, StrictMath::hypot);
    double error = spread / Math.sqrt(errors.size() * (errors.size() - 1.0));
    return new Fit.Score(
        Math.scalb(1.0, power), heldOut, Double.isFinite(heldOut) ? error : heldOut, training);
  }
}
