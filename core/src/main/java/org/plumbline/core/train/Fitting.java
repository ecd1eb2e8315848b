package org.plumbline.core.train;

import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.rng.sampling.CombinationSampler;
import org.plumbline.core.Seeds;
import org.plumbline.core.internal.Parallel;
import org.plumbline.core.kernel.KernelKind;
import org.plumbline.core.network.Network;
import org.plumbline.core.network.Patterns;
import org.plumbline.core.objective.NetworkObjective;
import org.plumbline.core.optimize.Observer;
import org.plumbline.core.optimize.Result;
import org.plumbline.core.optimize.StoppingRule;

/** One fit, from the scaling through the choice of μ and of a start to the final run. */
final class Fitting {
  /** μ acts as a prior, which does not depend on the rows, so a sample this large can choose it. */
  private static final int SEARCH_ROWS = 20_000;

  /** The rows up to which the final run keeps Saito and Nakano's bound on the gradient. */
  private static final double FULL_PRECISION_ROWS = 1000;

  private static final double SEARCH_BOUND = 1e-6;
  private static final long SEARCH_ITERATIONS = 1000;
  private static final int EVALUATIONS_PER_ITERATION = 3;

  private final Settings settings;
  private final Scaling scaling;
  private final Patterns all;
  private final Patterns sample;
  private final double expectedWork;
  private final Learner learner;

  Fitting(Settings settings, Network network, Dataset data) {
    this.settings = settings;
    scaling = Scaling.of(data, network.output());
    all = scaling.patterns(data);
    sample = all.count() <= SEARCH_ROWS ? all : all.select(sampledRows(all.count(), settings.seed));
    expectedWork = expectedWork(settings, network, all.count());
    KernelKind kernel =
        Objects.requireNonNullElseGet(settings.kernel, () -> KernelKind.forWork(expectedWork));
    learner = new Learner(settings, network, kernel);
  }

  private static int[] sampledRows(int rows, long seed) {
    return new CombinationSampler(Seeds.stream(seed, Streams.SAMPLE), rows, SEARCH_ROWS).sample();
  }

  /** Estimates weights × patterns × passes. A run makes two passes an iteration. */
  private static double expectedWork(Settings settings, Network network, int rows) {
    double iterations = Math.min(settings.maxIterations, Math.min(rows, 500));
    double searchRuns = settings.mu == null ? 10.0 * Math.min(settings.folds, rows) : 0;
    double visits = (searchRuns + 2.0 * settings.starts) * Math.min(rows, SEARCH_ROWS) + rows;
    return 2 * iterations * visits * network.weightCount();
  }

  Fit run() {
    refuseWhatCannotBeTrained();
    List<Fit.Score> scores = List.of();
    int folds = 0;
    Double mu = settings.mu;
    if (mu == null) {
      MuSearch search = new MuSearch(learner, sample, searchRule());
      scores = search.run();
      folds = search.folds();
      mu = MuSearch.best(scores).mu();
    }
    Result result = finalRun(mu);
    if (Learner.diverged(result)) {
      throw new IllegalArgumentException(
          settings.optimizer.name() + " diverged on these rows; choose another optimizer");
    }
    Model model = Model.of(learner.network(), scaling, result.point());
    Integer bits = settings.bits;
    return new Fit(
        bits == null ? model : model.rounded(bits),
        mu,
        result,
        scores,
        folds,
        sample.count(),
        learner.kernel(),
        expectedWork);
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
        settings.optimizer.refusal(plain.withNoise(learner.noiseAt(learner.start(0))));
    if (refusal.isPresent()) {
      String cause =
          settings.optimizer.accepts(plain) ? "cannot train for noise or rounding" : refusal.get();
      throw new IllegalArgumentException(
          "the optimizer "
              + settings.optimizer.name()
              + " "
              + cause
              + "; choose another, such as bpq");
    }
  }

  private Result finalRun(double mu) {
    // On a sample, μ shrinks with the rows, so that its minimum lies near that of all rows.
    NetworkObjective objective = learner.objective(sample, mu * sample.count() / all.count());
    boolean sampled = sample.count() < all.count();
    StoppingRule rule = sampled ? searchRule() : finalRule();
    Observer observer =
        (iteration, point, value) -> {
          settings.progress.update("training, iteration", iteration, 0);
          return true;
        };
    List<Result> runs =
        Parallel.map(
            settings.starts,
            settings.threads,
            s -> learner.train(objective, learner.start(s), rule, observer));
    double[] merits = runs.stream().mapToDouble(run -> learner.merit(objective, run)).toArray();
    Result best =
        runs.get(
            IntStream.range(0, merits.length)
                .boxed()
                .min(Comparator.comparingDouble(s -> merits[s]))
                .orElseThrow());
    if (!sampled || Learner.diverged(best)) {
      return best;
    }
    return learner.train(
        learner.objective(all, mu).withThreads(settings.threads),
        best.point(),
        finalRule(),
        observer);
  }

  private StoppingRule searchRule() {
    return rule(SEARCH_BOUND, sample.count(), Math.min(SEARCH_ITERATIONS, settings.maxIterations));
  }

  private StoppingRule finalRule() {
    return rule(StoppingRule.PAPER_B.meanSquareGradient(), all.count(), settings.maxIterations);
  }

  /** The gradient is a sum over rows, so on a long table its bound grows with them. */
  private static StoppingRule rule(double bound, int rows, long iterations) {
    double growth = Math.max(1, rows / FULL_PRECISION_ROWS);
    return StoppingRule.DEFAULT
        .withMeanSquareGradient(bound * growth * growth)
        .withMaxIterations(iterations)
        .withMaxEvaluations((long) (EVALUATIONS_PER_ITERATION * (iterations + 30.0)));
  }
}
