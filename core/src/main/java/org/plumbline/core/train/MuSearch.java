package org.plumbline.core.train;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.plumbline.core.Seeds;
import org.plumbline.core.internal.Parallel;
import org.plumbline.core.network.Patterns;
import org.plumbline.core.optimize.Observer;
import org.plumbline.core.optimize.Result;
import org.plumbline.core.optimize.StoppingRule;

/**
 * Scores powers of two for μ by cross-validation. It starts with ten, and goes on in either
 * direction while the error still falls there, since small values cost most and few tables need
 * them.
 */
final class MuSearch {
  private static final int FIRST_LOW = -4;
  private static final int FIRST_HIGH = 5;
  private static final int LOWEST = -20;
  private static final int HIGHEST = 15;

  /** An end of the range is extended while the best value lies within this many steps of it. */
  private static final int MARGIN = 2;

  /** A relative gain below this is no reason to go on. */
  private static final double LEAST_GAIN = 0.005;

  private final Learner learner;
  private final Settings settings;
  private final Patterns patterns;
  private final Folds folds;
  private final StoppingRule rule;
  private final AtomicLong finished = new AtomicLong();
  private long planned;

  private record FoldError(double heldOut, double training, int rows) {}

  MuSearch(Learner learner, Patterns patterns, StoppingRule rule) {
    this.learner = learner;
    this.settings = learner.settings();
    this.patterns = patterns;
    this.rule = rule;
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
    List<Fit.Score> scores = new ArrayList<>(score(FIRST_LOW, FIRST_HIGH));
    for (int low = FIRST_LOW; low > LOWEST && gains(scores, 0); low -= MARGIN) {
      scores.addAll(0, score(low - MARGIN, low - 1));
    }
    for (int high = FIRST_HIGH;
        high < HIGHEST && gains(scores, scores.size() - MARGIN);
        high += MARGIN) {
      scores.addAll(score(high + 1, high + MARGIN));
    }
    return scores;
  }

  static Fit.Score best(List<Fit.Score> scores) {
    return scores.stream()
        .min(
            Comparator.comparingDouble(Fit.Score::heldOut)
                .thenComparing(Fit.Score::mu, Comparator.reverseOrder()))
        .orElseThrow();
  }

  /** Returns whether the scores at one end, from this index on, clearly beat all the others. */
  private static boolean gains(List<Fit.Score> scores, int from) {
    List<Fit.Score> end = scores.subList(from, from + MARGIN);
    List<Fit.Score> rest = new ArrayList<>(scores);
    rest.removeAll(end);
    return best(end).heldOut() < (1 - LEAST_GAIN) * best(rest).heldOut();
  }

  private List<Fit.Score> score(int low, int high) {
    double[] mus = IntStream.rangeClosed(low, high).mapToDouble(e -> Math.scalb(1.0, e)).toArray();
    int k = folds.count();
    planned += (long) mus.length * k;
    List<double[]> warmStarts =
        settings.folds == Folds.LEAVE_ONE_OUT
            ? Parallel.map(mus.length, settings.threads, i -> warmStart(mus[i]))
            : List.of();
    List<FoldError> errors =
        Parallel.map(
            mus.length * k,
            settings.threads,
            task -> {
              double[] start =
                  warmStarts.isEmpty() ? learner.start(task % k) : warmStarts.get(task / k);
              FoldError error = validate(mus[task / k], task % k, start);
              settings.progress.update("choosing mu", finished.incrementAndGet(), planned);
              return error;
            });
    return IntStream.range(0, mus.length)
        .mapToObj(i -> combine(mus[i], errors.subList(i * k, (i + 1) * k)))
        .toList();
  }

  private double[] warmStart(double mu) {
    Result whole =
        learner.train(learner.objective(patterns, mu), learner.start(0), rule, Observer.NONE);
    return Learner.diverged(whole) ? learner.start(0) : whole.point();
  }

  private FoldError validate(double mu, int fold, double[] start) {
    Patterns training = folds.training(fold);
    Patterns heldOut = folds.heldOut(fold);
    Result result = learner.train(learner.objective(training, mu), start, rule, Observer.NONE);
    if (Learner.diverged(result)) {
      return new FoldError(Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY, heldOut.count());
    }
    double[] weights = result.point();
    return new FoldError(
        learner.error(heldOut, weights, fold) / heldOut.count() / patterns.outputs(),
        learner.error(training, weights, fold) / training.count() / patterns.outputs(),
        heldOut.count());
  }

  private Fit.Score combine(double mu, List<FoldError> errors) {
    double heldOut =
        errors.stream().mapToDouble(e -> e.heldOut() * e.rows() / patterns.count()).sum();
    double training = errors.stream().mapToDouble(FoldError::training).average().orElseThrow();
    double spread = 0;
    for (FoldError error : errors) {
      spread = StrictMath.hypot(spread, error.heldOut() - heldOut);
    }
    double standardError =
        Double.isFinite(heldOut)
            ? spread / Math.sqrt(errors.size() * (errors.size() - 1.0))
            : heldOut;
    return new Fit.Score(mu, heldOut, standardError, training);
  }
}
