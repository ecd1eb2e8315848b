package org.plumbline.core.train;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.plumbline.core.Seeds;
import org.plumbline.core.internal.Parallel;
import org.plumbline.core.network.Patterns;
import org.plumbline.core.optimize.Observer;
import org.plumbline.core.optimize.Result;

/**
 * Scores powers of two for μ by cross-validation. Each fold follows its minimum from one μ down to
 * the next, which takes far fewer iterations than a new start, and never sees its held-out rows.
 * The search ends where the error has clearly turned, since small values cost most.
 */
final class MuSearch {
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

  private final Learner learner;
  private final TrainerSettings settings;
  private final Patterns patterns;
  private final Folds folds;
  private final Learner.Effort effort;
  private final AtomicLong finished = new AtomicLong();

  private record FoldResult(double[] weights, double heldOut, double training, int rows) {}

  MuSearch(Learner learner, Patterns patterns, Learner.Effort effort) {
    this.learner = learner;
    this.settings = learner.settings();
    this.patterns = patterns;
    this.effort = effort;
    folds = new Folds(patterns, settings.folds, Seeds.derive(settings.seed, Streams.FOLDS));
    if (folds.count() > Trainer.MAX_FOLDS) {
      throw new IllegalArgumentException(
          "leave-one-out takes at most " + Trainer.MAX_FOLDS + " different rows; use folds");
    }
  }

  int folds() {
    return folds.count();
  }

  /** Returns the scores by rising μ. */
  List<Fit.Score> run() {
    List<FoldResult> first = validate(FIRST, List.of());
    List<Fit.Score> scores = new ArrayList<>(List.of(combine(FIRST, first)));
    List<FoldResult> last = first;
    for (int power = FIRST - 1; power >= LOWEST; power--) {
      last = validate(power, last);
      scores.add(0, combine(power, last));
      if (hasTurned(scores, power > USUAL_LOWEST ? CLEAR_LOSS : -LEAST_GAIN)) {
        break;
      }
    }
    Collections.reverse(scores);
    last = first;
    for (int power = FIRST + 1; power <= HIGHEST && !hasTurned(scores, -LEAST_GAIN); power++) {
      last = validate(power, last);
      scores.add(0, combine(power, last));
    }
    Collections.reverse(scores);
    return scores;
  }

  static Fit.Score best(List<Fit.Score> scores) {
    return scores.stream()
        .min(
            Comparator.comparingDouble(Fit.Score::heldOut)
                .thenComparing(Fit.Score::mu, Comparator.reverseOrder()))
        .orElseThrow();
  }

  /** Returns whether the first scores are all worse than the best of the others, by a share. */
  private static boolean hasTurned(List<Fit.Score> scores, double share) {
    return scores.size() > MARGIN
        && best(scores.subList(0, MARGIN)).heldOut()
            >= (1 + share) * best(scores.subList(MARGIN, scores.size())).heldOut();
  }

  private List<FoldResult> validate(int power, List<FoldResult> before) {
    return Parallel.map(
        folds.count(),
        settings.threads,
        fold -> {
          double[] start = learner.start(fold);
          if (!before.isEmpty() && settings.start == null && !learner.injectsNoise()) {
            double[] reached = before.get(fold).weights();
            Arrays.setAll(start, k -> reached[k] + JOLT * start[k]);
          }
          FoldResult result = validate(Math.scalb(1.0, power), fold, start);
          settings.progress.update("choosing mu, run", finished.incrementAndGet(), 0);
          return result;
        });
  }

  private FoldResult validate(double mu, int fold, double[] start) {
    Patterns training = folds.training(fold);
    Patterns heldOut = folds.heldOut(fold);
    Result result = learner.train(learner.objective(training, mu), start, effort, Observer.NONE);
    if (Learner.diverged(result)) {
      double infinity = Double.POSITIVE_INFINITY;
      return new FoldResult(learner.start(fold), infinity, infinity, heldOut.count());
    }
    double[] weights = result.point();
    return new FoldResult(
        weights,
        learner.error(heldOut, weights, fold) / heldOut.count() / patterns.outputs(),
        learner.error(training, weights, fold) / training.count() / patterns.outputs(),
        heldOut.count());
  }

  private Fit.Score combine(int power, List<FoldResult> errors) {
    double heldOut =
        errors.stream().mapToDouble(e -> e.heldOut() * e.rows() / patterns.count()).sum();
    double training = errors.stream().mapToDouble(FoldResult::training).average().orElseThrow();
    double spread = 0;
    for (FoldResult error : errors) {
      spread = StrictMath.hypot(spread, error.heldOut() - heldOut);
    }
    double standardError =
        Double.isFinite(heldOut)
            ? spread / Math.sqrt(errors.size() * (errors.size() - 1.0))
            : heldOut;
    return new Fit.Score(Math.scalb(1.0, power), heldOut, standardError, training);
  }
}
