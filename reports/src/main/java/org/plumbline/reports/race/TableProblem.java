package org.plumbline.reports.race;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.rng.sampling.ArraySampler;
import org.jspecify.annotations.Nullable;
import org.plumbline.benchmarks.race.RaceProblem;
import org.plumbline.benchmarks.race.RaceProblems;
import org.plumbline.core.Seeds;
import org.plumbline.core.noise.RoundedWeights;
import org.plumbline.core.objective.NetworkObjective;
import org.plumbline.core.problems.Problem;
import org.plumbline.core.train.Trainer;
import org.plumbline.reports.document.Constants;
import org.plumbline.reports.document.Numbers;
import org.plumbline.reports.fit.TableOptions;

/** A user's table as a problem to race on, with the warnings from reading it. */
record TableProblem(RaceProblem problem, List<String> warnings) {
  private static final double DEFAULT_MU = 0.125;
  private static final long SHUFFLE_STREAM = 0x524F5753L;

  static TableProblem read(Path file, TableOptions options, @Nullable Integer bits, long seed) {
    if (bits != null) {
      RoundedWeights.largestInteger(bits);
    }
    TableOptions.Problem read = options.problem(file, seed, DEFAULT_MU);
    NetworkObjective objective = shuffled(read.objective(), seed);
    List<String> facts = new ArrayList<>(List.of(RaceProblems.describe(objective)));
    facts.add(
        read.scaling().targets().stream()
            .map(target -> "'" + target.name() + "'")
            .collect(Collectors.joining(" and ", "predicting ", "")));
    facts.add(
        Constants.word(objective.penalty())
            + " penalty with mu = "
            + Numbers.compact(objective.mu()));
    if (!objective.noise().isNone()) {
      facts.add("weight noise (" + options.noise().description() + ")");
    }
    if (bits != null) {
      Trainer pilot = options.trainer().withMu(objective.mu()).withBits(bits).withSeed(seed);
      double[] weights = pilot.fit(read.split().train()).run().point();
      // A race needs a fixed objective, so the rounding steps are frozen at these weights.
      RoundedWeights rounded = RoundedWeights.of(objective.network(), weights, bits);
      objective = objective.withNoise(rounded.noiseWith(objective.noise()));
      facts.add("the noise of rounding a first fit to " + bits + " bits");
    }
    facts.add(
        read.test()
            .map(rows -> "test RMSE on " + Numbers.count(rows.count(), "row") + units(read))
            .orElse("no test rows (--test 0.2 holds some out)"));
    List<String> warnings = new ArrayList<>(read.table().warnings());
    read.table().dropped().forEach(phrase -> warnings.add("Left out of the table: " + phrase));
    return new TableProblem(
        RaceProblems.of(
            String.valueOf(file.getFileName()), String.join(", ", facts), objective, test(read)),
        warnings);
  }

  /** Adam's batches are ranges of rows, so a sorted table would hold it back. */
  private static NetworkObjective shuffled(NetworkObjective objective, long seed) {
    int[] rows = IntStream.range(0, objective.patternCount()).toArray();
    ArraySampler.shuffle(Seeds.stream(seed, SHUFFLE_STREAM), rows);
    return NetworkObjective.of(objective.network(), objective.patterns().select(rows))
        .withPenalty(objective.penalty(), objective.mu())
        .withNoise(objective.noise());
  }

  private static String units(TableOptions.Problem read) {
    return read.scaling().targets().size() == 1 ? " in the target's units" : ", standardized";
  }

  private static ToDoubleFunction<double[]> test(TableOptions.Problem read) {
    if (read.test().isEmpty()) {
      return weights -> Double.NaN;
    }
    NetworkObjective objective = read.objective();
    Problem problem = Problem.of(objective.network(), objective.patterns(), read.test().get());
    var targets = read.scaling().targets();
    double unit = targets.size() == 1 ? targets.get(0).scale() : 1;
    return weights -> unit * problem.testRmse(weights);
  }
}
