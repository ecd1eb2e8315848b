package org.plumbline.benchmarks.race;

import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import org.plumbline.benchmarks.race.mgh.MghFunction;
import org.plumbline.core.internal.Require;
import org.plumbline.core.network.Network;
import org.plumbline.core.objective.NetworkObjective;
import org.plumbline.core.objective.Objective;
import org.plumbline.core.objective.Penalty;
import org.plumbline.core.objective.WeightNoise;
import org.plumbline.core.problems.Problem;
import org.plumbline.core.problems.Problems;

/** The built-in problems, and the way to race on any other network. */
public final class RaceProblems {
  /** Weights × patterns × work that a run on a table may take: about a second. */
  private static final double RUN_SIZE = 3e9;

  private RaceProblems() {}

  /** Returns the problems of the default race, smallest first. The seed draws their patterns. */
  public static List<RaceProblem> all(long seed) {
    Problem medium = Problems.medium(seed);
    return List.of(
        paperB(seed),
        builtIn("paper-b-weak", Problems.paperB(seed), -14, 0, 20, 20_000),
        builtIn("paper-a", Problems.paperA6x20(seed), -7, 0, 20, 10_000),
        builtIn("paper-a-noise", Problems.paperA2x7(seed), -10, 0.2, 20, 20_000),
        builtIn("8-16-1", medium, -3, 0, 10, 8_000),
        builtIn("8-16-1-noise", medium, -7, 0.05, 10, 3_000),
        builtIn("16-64-1", Problems.large(seed), -1, 0, 6, 1_200));
  }

  /** Returns Saito and Nakano's problem with the squared penalty at μ = 2⁻⁶. */
  public static RaceProblem paperB(long seed) {
    return builtIn("paper-b", Problems.paperB(seed), -6, 0, 20, 20_000);
  }

  /**
   * Returns a problem with 10 starts, uniform on ±1 / √(fan-in), and a budget of 500 to 10,000 that
   * falls as the objective grows.
   *
   * @param testError of the weights; NaN if there is nothing to test on
   */
  public static RaceProblem of(
      String name,
      String description,
      NetworkObjective objective,
      ToDoubleFunction<double[]> testError) {
    Problem problem = Problem.of(objective.network(), objective.patterns(), objective.patterns());
    double size =
        (double) objective.dimension() * Math.max(objective.dimension(), objective.patternCount());
    int budget = 100 * (int) Math.max(5, Math.min(100, RUN_SIZE / size / 100));
    return new NetworkRaceProblem(
        name, description, objective, problem::start, testError, 10, budget);
  }

  /**
   * Returns the 35 functions of Moré, Garbow and Hillstrom, each with its minimum, a budget of
   * 5,000, and 1, 10 and 100 times its standard start.
   */
  public static List<RaceProblem> mgh() {
    return MghFunction.all().stream()
        .<RaceProblem>map(
            f ->
                new GivenStartsProblem(
                    "mgh-" + f.name(),
                    "half the sum of " + f.residualCount() + " squares",
                    f,
                    List.of(f.start(1), f.start(10), f.start(100)),
                    f.minimum(),
                    3,
                    5_000))
        .toList();
  }

  /**
   * Returns a problem with a budget of 10,000 and at least 10 starts: those given, and then points
   * that differ from one of them by up to a tenth in each entry.
   *
   * @param best the known minimum, or NaN
   */
  public static RaceProblem from(
      String name, String description, Objective objective, List<double[]> starts, double best) {
    int trials = Math.max(10, Require.atLeast("the number of starts", starts.size(), 1));
    return new GivenStartsProblem(
        name, description, objective, List.copyOf(starts), best, trials, 10_000);
  }

  /** Returns the problem of that name, or throws an exception that lists the names. */
  public static RaceProblem named(String name, List<RaceProblem> among) {
    for (RaceProblem problem : among) {
      if (problem.name().equalsIgnoreCase(name.strip())) {
        return problem;
      }
    }
    throw new IllegalArgumentException(
        ("unknown problem '" + name + "'; choose from ")
            + String.join(", ", among.stream().map(RaceProblem::name).toList()));
  }

  /** Returns a line such as "1-5-1 with logistic units, 30 patterns". */
  public static String describe(NetworkObjective objective) {
    Network network = objective.network();
    return String.format(
        Locale.ROOT,
        "%d-%d-%d with %s units, %,d patterns",
        network.inputs(),
        network.hidden(),
        network.outputs(),
        network.activation().name().toLowerCase(Locale.ROOT),
        objective.patternCount());
  }

  private static RaceProblem builtIn(
      String name, Problem problem, int log2Mu, double sigma, int trials, int budget) {
    NetworkObjective objective =
        NetworkObjective.of(problem.network(), problem.training())
            .withPenalty(Penalty.SQUARED, Math.scalb(1.0, log2Mu))
            .withNoise(sigma > 0 ? WeightNoise.additive(sigma) : WeightNoise.NONE);
    String description =
        describe(objective)
            + (", squared penalty with mu = 2^" + log2Mu)
            + (sigma > 0 ? ", weight noise with sigma = " + sigma : "");
    return new NetworkRaceProblem(
        name, description, objective, problem::start, problem::testRmse, trials, budget);
  }
}
