package org.plumbline.core.train;

import static org.plumbline.core.train.Trainer.MAX_FOLDS;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntFunction;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.rng.sampling.CombinationSampler;
import org.plumbline.core.Seeds;
import org.plumbline.core.internal.Parallel;
import org.plumbline.core.internal.Require;
import org.plumbline.core.kernel.KernelKind;
import org.plumbline.core.network.Network;
import org.plumbline.core.network.Patterns;
import org.plumbline.core.objective.NetworkObjective;
import org.plumbline.core.optimize.Result;
import org.plumbline.core.optimize.StopReason;
import org.plumbline.core.train.Learner.Effort;

/**
 * One fit, from the scaling through the choice of μ and of a start to the final run.
 *
 * @param sample the patterns that choose μ and the start
 */
record Fitting(Trainer settings, Learner learner, Scaling scaling, Patterns all, Patterns sample) {
  /** μ acts as a prior, which does not depend on the rows, so a sample this large can choose it. */
  private static final int SEARCH_ROWS = 20_000;

  static Fitting of(Trainer settings, Network network, Dataset data) {
    Model start = settings.start;
    Scaling scaling =
        start == null ? Scaling.of(data, network.output()) : start.scaling().covering(data);
    Patterns all = scaling.patterns(data);
    Patterns sample = all;
    if (data.rows() > SEARCH_ROWS) {
      UniformRandomProvider random = Seeds.stream(settings.seed, Streams.SAMPLE);
      sample = all.select(new CombinationSampler(random, data.rows(), SEARCH_ROWS).sample());
    }
    double work = expectedWork(new Learner(settings, network, KernelKind.SCALAR), data.rows());
    KernelKind kernel = settings.kernel == null ? KernelKind.forWork(work) : settings.kernel;
    return new Fitting(settings, new Learner(settings, network, kernel), scaling, all, sample);
  }

  /**
   * Estimates weights × patterns × gradients from the sizes alone, so that the kernel, and with it
   * the model, does not depend on the clock. A run takes about 60 iterations in the search for μ
   * and 300 from a random start, each of two passes, or of four with the regularizer.
   */
  private static double expectedWork(Learner learner, int rows) {
    Trainer settings = learner.settings();
    double searchRuns = settings.mu == null ? 10.0 * (Math.min(settings.folds, rows) - 1) : 0;
    double starts = settings.start == null ? settings.starts : 0;
    double batches = (searchRuns + starts) * Effort.SEARCH.steps() + Effort.FINAL.steps();
    double passes = (60 * searchRuns + 300 * starts) * Math.min(rows, SEARCH_ROWS) + 200.0 * rows;
    double visits =
        learner.injectsNoise()
            ? batches * Math.min(rows, NoiseInjection.BATCH)
            : (learner.isNoisy() ? 4 : 2) * passes;
    return visits * learner.network().weightCount();
  }

  Fit run() {
    String name = learner.injectsNoise() ? "adam on drawn noise" : learner.optimizer().name();
    refuseWhatCannotBeTrained(name);
    List<Fit.Score> scores = List.of();
    int count = 0;
    Double mu = settings.mu;
    if (mu == null) {
      Folds folds = Folds.of(sample, settings.folds, Seeds.derive(settings.seed, Streams.FOLDS));
      count = folds.count();
      Require.that(count <= MAX_FOLDS, "leave-one-out takes at most %s different rows", MAX_FOLDS);
      scores = new MuSearch(learner, folds, new AtomicLong()).run();
      mu = MuSearch.best(scores).mu();
    }
    List<Result> runs = finalRuns(mu);
    Result last = runs.get(runs.size() - 1);
    Require.that(
        !Learner.diverged(last), "%s diverged on these rows; choose another optimizer", name);
    boolean logistic = settings.start != null && settings.start.logistic();
    List<String> codes = settings.start == null ? List.of() : settings.start.missingCodes();
    Model model =
        new Model(learner.network(), scaling, last.point(), Optional.empty(), logistic, codes);
    model = settings.bits == null ? model : model.rounded(settings.bits);
    return new Fit(
        model, mu, name, runs, hasConverged(last), scores, count, sample.count(), learner.kernel());
  }

  /** At a kink the gradient does not vanish, and noise injection ends with its schedule. */
  private boolean hasConverged(Result result) {
    if (learner.injectsNoise()) {
      return settings.maxIterations >= Effort.FINAL.steps();
    }
    boolean level = result.reason() == StopReason.OBSERVER || result.reason() == StopReason.STALLED;
    return result.converged() || (learner.hasKinks() && level);
  }

  private void refuseWhatCannotBeTrained(String name) {
    Network network = learner.network();
    boolean additive = settings.noise.sigma(network, 0, 0) == settings.noise.sigma(network, 0, 1);
    Require.that(settings.bits == null || additive, "bits cannot go with multiplicative noise");
    NetworkObjective plain = NetworkObjective.of(network, sample);
    boolean able = learner.optimizer().accepts(plain.withNoise(learner.noiseAt(learner.start(0))));
    String cause = learner.optimizer().refusal(plain).orElse("cannot train for noise or rounding");
    Require.that(able, "the optimizer %s %s; choose another, such as bpq", name, cause);
  }

  /** Takes each start near its minimum, and only the best of them all the way. */
  private List<Result> finalRuns(double mu) {
    NetworkObjective whole = learner.objective(all, mu).withThreads(settings.threads);
    if (settings.start != null || settings.starts == 1) {
      return List.of(learner.train(whole, learner.start(0), Effort.FINAL));
    }
    // On a sample, μ shrinks with the rows, so that its minimum lies near that of all rows.
    NetworkObjective objective = learner.objective(sample, mu * sample.count() / all.count());
    // More training would move the weights across rounding steps, and undo the choice among them.
    boolean toTheEnd = settings.bits != null && !learner.injectsNoise() && sample.equals(all);
    Effort effort = toTheEnd ? Effort.FINAL : Effort.START;
    IntFunction<Result> fromStart = s -> learner.train(objective, learner.start(s), effort);
    List<Result> runs = Parallel.map(settings.starts, settings.threads, fromStart);
    Result best = Collections.min(runs, Comparator.comparing(run -> learner.merit(objective, run)));
    if (toTheEnd || Learner.diverged(best)) {
      return List.of(best);
    }
    return List.of(best, learner.train(whole, best.point(), Effort.FINAL));
  }
}
