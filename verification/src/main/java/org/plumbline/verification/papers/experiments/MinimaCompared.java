package org.plumbline.verification.papers.experiments;

import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.plumbline.core.network.Network;
import org.plumbline.core.noise.CrossError;
import org.plumbline.core.objective.Objective;
import org.plumbline.core.objective.WeightNoise;
import org.plumbline.core.optimize.Lbfgs;
import org.plumbline.core.optimize.Optimizer;
import org.plumbline.core.optimize.Result;
import org.plumbline.core.optimize.StoppingRule;
import org.plumbline.core.problems.Problem;
import org.plumbline.core.problems.Problems;
import org.plumbline.verification.papers.claims.Claim;
import org.plumbline.verification.papers.claims.ClaimResult;
import org.plumbline.verification.papers.claims.Spread;

/**
 * Paper A, Fig. 4 and 5: 2-7-1 trained from one start on error(z) itself and on eq. 33, by gradient
 * descent until the mean's gradient is under 1e-3.
 *
 * @param minima error(z) per pattern at both minima, by z
 * @param ratio the second over the first
 * @param distance the distance between the minima, over the length of the first
 * @param examples the first seed's weights at z = 0.2 and 0.6
 * @param unconverged the descents, of all, that ran out of budget
 */
public record MinimaCompared(
    List<ClaimResult> findings,
    List<MeasuredCurve> minima,
    MeasuredCurve ratio,
    MeasuredCurve distance,
    Network network,
    List<Example> examples,
    int unconverged) {
  private static final double[] ARMS = {0.2, 0.4, 0.6, 0.8, 1, 1.25, 1.5, 2, 2.5};

  /** The weights that both methods reach at one z. */
  public record Example(double z, List<Double> direct, List<Double> deterministic) {}

  private record Pair(Result direct, Result deterministic, double directError, double otherError) {
    double distance() {
      return ArrayMath.distance(direct.point(), deterministic.point())
          / ArrayMath.norm(direct.point());
    }

    int unconverged() {
      return (direct.converged() ? 0 : 1) + (deterministic.converged() ? 0 : 1);
    }
  }

  private record MinimaOfSeed(Network network, List<Pair> descents, Pair quasiNewton) {}

  static MinimaCompared run(Lab lab) {
    List<MinimaOfSeed> seeds =
        lab.runs("A, Fig. 4 and 5", lab.size(20, 1), seed -> seed(lab, seed));
    MeasuredCurve ratio = curve("ratio", seeds, pair -> pair.otherError / pair.directError);
    MeasuredCurve distance = curve("distance", seeds, Pair::distance);
    Spread worst =
        ratio.y().stream().reduce((a, b) -> a.value() >= b.value() ? a : b).orElseThrow();
    return new MinimaCompared(
        List.of(
            Claim.A_MINIMA.judge(ratio.at(0.2), ratio.at(0.6), worst),
            Claim.A_WEIGHTS.judge(
                distance.at(0.2),
                distance.at(0.6),
                Spread.median(seeds, seed -> seed.quasiNewton.distance()))),
        List.of(
            curve("error(z) minimized", seeds, Pair::directError),
            curve("eq. 33 minimized", seeds, Pair::otherError)),
        ratio,
        distance,
        seeds.get(0).network,
        List.of(example(seeds.get(0), 0.2), example(seeds.get(0), 0.6)),
        seeds.stream().flatMap(seed -> seed.descents.stream()).mapToInt(Pair::unconverged).sum());
  }

  private static MinimaOfSeed seed(Lab lab, int seed) {
    Problem problem = lab.problem(Problems::paperA2x7, seed);
    int patterns = problem.training().count();
    double[] start = lab.start(problem, seed);
    int budget = lab.size(100_000, 1_000);
    StoppingRule loose = SteadyDescent.untilGradient(1e-3, patterns, budget);
    StoppingRule tight = SteadyDescent.untilGradient(1e-7, patterns, budget);
    return new MinimaOfSeed(
        problem.network(),
        Arrays.stream(ARMS)
            .mapToObj(z -> pair(lab, problem, z, new SteadyDescent(patterns), start, loose))
            .toList(),
        pair(lab, problem, 0.2, Lbfgs.standard(), start, tight));
  }

  private static Pair pair(
      Lab lab, Problem problem, double z, Optimizer optimizer, double[] start, StoppingRule rule) {
    Objective cross = CrossError.of(problem.network(), problem.training(), z);
    WeightNoise noise = WeightNoise.additive(CrossError.sigmaFor(problem.network(), z));
    Result direct = optimizer.minimize(cross, start, rule);
    Result deterministic = optimizer.minimize(lab.error(problem).withNoise(noise), start, rule);
    int patterns = problem.training().count();
    return new Pair(
        direct,
        deterministic,
        direct.value() / patterns,
        cross.newEvaluator().value(deterministic.point()) / patterns);
  }

  private static MeasuredCurve curve(
      String name, List<MinimaOfSeed> seeds, ToDoubleFunction<Pair> figure) {
    return MeasuredCurve.medians(
        name, ARMS, seeds, s -> s.descents.stream().mapToDouble(figure).toArray());
  }

  private static Example example(MinimaOfSeed seed, double z) {
    Pair pair = seed.descents.get(Arrays.binarySearch(ARMS, z));
    return new Example(
        z, ArrayMath.boxed(pair.direct.point()), ArrayMath.boxed(pair.deterministic.point()));
  }
}
