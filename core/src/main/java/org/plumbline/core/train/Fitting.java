package org.plumbline.core.train;

import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.commons.rng.sampling.CombinationSampler;
import org.plumbline.core.Seeds;
import org.plumbline.core.internal.Parallel;
import org.plumbline.core.kernel.KernelKind;
import org.plumbline.core.network.Network;
import org.plumbline.core.network.Patterns;
import org.plumbline.core.objective.NetworkObjective;
import org.plumbline.core.optimize.Bpq;
import org.plumbline.core.optimize.Observer;
import org.plumbline.core.optimize.Result;
import org.plumbline.core.optimize.StopReason;
import org.plumbline.core.optimize.StoppingRule;

/** One fit, from the scaling through the choice of μ and of a start to the final run. */
final class Fitting {
  /** μ acts as a prior, which does not depend on the rows, so a sample this large can choose it. */
  private static final int SEARCH_ROWS = 20_000;

  /** The rows up to which the final run keeps Saito and Nakano's bound on the gradient. */
  private static final double FULL_PRECISION_ROWS = 1000;

  private static final double SEARCH_BOUND = 1e-6;

  // Looser plateaus cost accuracy on tables with little noise, and tighter ones gained none.
  private static final double SEARCH_PLATEAU = 2e-3;
  private static final double START_PLATEAU = 1e-4;
  private static final double KINK_PLATEAU = 1e-5;

  /** Beyond this, a short run ends before BPQ's matrix repays its cost. */
  private static final int MATRIX_WEIGHTS = 256;

  private static final long SEARCH_STEPS = 1000;
  private static final long FINAL_STEPS = 8000;
  private static final long SEARCH_ITERATIONS = 1000;
  private static final int EVALUATIONS_PER_ITERATION = 3;

  private final TrainerSettings settings;
  private final Scaling scaling;
  private final Patterns all;
  private final Patterns sample;
  private final Learner learner;

  Fitting(TrainerSettings settings, Network network, Dataset data) {
    this.settings = settings;
    Model start = settings.start;
    scaling = start == null ? Scaling.of(data, network.output()) : start.scaling().covering(data);
    all = scaling.patterns(data);
    sample = all.count() <= SEARCH_ROWS ? all : all.select(sampledRows(all.count(), settings.seed));
    Learner scalar = new Learner(settings, network, KernelKind.SCALAR);
    KernelKind kernel =
        Objects.requireNonNullElseGet(
            settings.kernel, () -> KernelKind.forWork(expectedWork(scalar, all.count())));
    learner = new Learner(settings, network, kernel);
  }

  private static int[] sampledRows(int rows, long seed) {
    return new CombinationSampler(Seeds.stream(seed, Streams.SAMPLE), rows, SEARCH_ROWS).sample();
  }

  /**
   * Estimates weights × patterns × gradients from the sizes alone, so that the kernel, and with it
   * the model, does not depend on the clock. A run takes about 60 iterations in the search for μ
   * and 300 from a random start, each of two passes, or of four with the regularizer.
   */
  private static double expectedWork(Learner learner, int rows) {
    TrainerSettings settings = learner.settings();
    double searchRuns = settings.mu == null ? 10.0 * (Math.min(settings.folds, rows) - 1) : 0;
    double starts = settings.start == null ? settings.starts : 0;
    double visits =
        learner.injectsNoise()
            ? ((searchRuns + starts) * SEARCH_STEPS + FINAL_STEPS)
                * Math.min(rows, NoiseInjection.BATCH)
            : (learner.isNoisy() ? 4 : 2)
                * ((60 * searchRuns + 300 * starts) * Math.min(rows, SEARCH_ROWS) + 200.0 * rows);
    return visits * learner.network().weightCount();
  }

  Fit run() {
    refuseWhatCannotBeTrained();
    List<Fit.Score> scores = List.of();
    int folds = 0;
    Double mu = settings.mu;
    if (mu == null) {
      MuSearch search = new MuSearch(learner, sample, search(SEARCH_PLATEAU));
      scores = search.run();
      folds = search.folds();
      mu = MuSearch.best(scores).mu();
    }
    List<Result> runs = finalRuns(mu);
    Result result = runs.get(runs.size() - 1);
    if (Learner.diverged(result)) {
      throw new IllegalArgumentException(
          optimizerName() + " diverged on these rows; choose another optimizer");
    }
    Model model =
        settings.start == null
            ? Model.of(learner.network(), scaling, result.point())
            : settings.start.retrained(scaling, result.point());
    Integer bits = settings.bits;
    return new Fit(
        bits == null ? model : model.rounded(bits),
        mu,
        optimizerName(),
        runs,
        hasConverged(result),
        scores,
        folds,
        sample.count(),
        learner.kernel());
  }

  private String optimizerName() {
    return learner.injectsNoise() ? "adam on drawn noise" : learner.optimizer().name();
  }

  /** At a kink the gradient does not vanish, and noise injection ends with its schedule. */
  private boolean hasConverged(Result result) {
    if (learner.injectsNoise()) {
      return settings.maxIterations >= FINAL_STEPS;
    }
    boolean level = result.reason() == StopReason.OBSERVER || result.reason() == StopReason.STALLED;
    return result.converged() || (learner.hasKinks() && level);
  }

  private void refuseWhatCannotBeTrained() {
    Network network = learner.network();
    if (settings.bits != null
        && settings.noise.sigma(network, 0, 0) != settings.noise.sigma(network, 0, 1)) {
      throw new IllegalArgumentException(
          "rounding to bits cannot be combined with multiplicative noise");
    }
    NetworkObjective plain = NetworkObjective.of(network, sample);
    Optional<String> refusal =
        learner.optimizer().refusal(plain.withNoise(learner.noiseAt(learner.start(0))));
    if (refusal.isPresent()) {
      String cause =
          learner.optimizer().accepts(plain) ? "cannot train for noise or rounding" : refusal.get();
      throw new IllegalArgumentException(
          "the optimizer " + optimizerName() + " " + cause + "; choose another, such as bpq");
    }
  }

  /** Takes each start near its minimum, and only the best of them all the way. */
  private List<Result> finalRuns(double mu) {
    Observer observer =
        (iteration, point, value) -> {
          settings.progress.update("training, iteration", iteration, 0);
          return true;
        };
    NetworkObjective whole = learner.objective(all, mu).withThreads(settings.threads);
    Learner.Effort last =
        new Learner.Effort(
            learner.optimizer(),
            rule(StoppingRule.PAPER_B.meanSquareGradient(), all.count(), settings.maxIterations),
            learner.hasKinks() ? KINK_PLATEAU : 0,
            Math.min(Math.max(FINAL_STEPS, all.count() / 4), settings.maxIterations));
    if (settings.start != null || settings.starts == 1) {
      return List.of(learner.train(whole, learner.start(0), last, observer));
    }
    // On a sample, μ shrinks with the rows, so that its minimum lies near that of all rows.
    NetworkObjective objective = learner.objective(sample, mu * sample.count() / all.count());
    // More training would move the weights across rounding steps, and undo the choice among them.
    boolean toTheEnd =
        settings.bits != null && !learner.injectsNoise() && sample.count() == all.count();
    Learner.Effort first = toTheEnd ? last : search(START_PLATEAU);
    Result best =
        Parallel.map(
                settings.starts,
                settings.threads,
                s -> learner.train(objective, learner.start(s), first, observer))
            .stream()
            .min(Comparator.comparingDouble(run -> learner.merit(objective, run)))
            .orElseThrow();
    if (toTheEnd || Learner.diverged(best)) {
      return List.of(best);
    }
    return List.of(best, learner.train(whole, best.point(), last, observer));
  }

  /**
   * The plateaus were measured with BPQ. Slower methods creep along slopes that would pass for one.
   */
  private Learner.Effort search(double plateau) {
    boolean window = settings.optimizer == null && learner.network().weightCount() > MATRIX_WEIGHTS;
    return new Learner.Effort(
        window ? Bpq.sliding(20) : learner.optimizer(),
        rule(SEARCH_BOUND, sample.count(), Math.min(SEARCH_ITERATIONS, settings.maxIterations)),
        learner.optimizer() instanceof Bpq ? plateau : 0,
        Math.min(SEARCH_STEPS, settings.maxIterations));
  }

  /** The gradient is a sum over rows, so on a long table its bound grows with them. */
  private static StoppingRule rule(double bound, int rows, long iterations) {
    double growth = Math.max(1, rows / FULL_PRECISION_ROWS);
    return StoppingRule.PAPER_B
        .withMeanSquareGradient(bound * growth * growth)
        .withMaxIterations(iterations)
        .withMaxEvaluations((long) (EVALUATIONS_PER_ITERATION * (iterations + 30.0)));
  }
}
