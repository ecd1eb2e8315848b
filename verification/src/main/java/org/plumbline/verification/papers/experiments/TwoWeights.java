package org.plumbline.verification.papers.experiments;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.plumbline.core.compose.RestrictedObjective;
import org.plumbline.core.network.Activation;
import org.plumbline.core.network.Network;
import org.plumbline.core.network.Patterns;
import org.plumbline.core.objective.Evaluator;
import org.plumbline.core.objective.NetworkObjective;
import org.plumbline.core.objective.Objective;
import org.plumbline.core.objective.Penalty;
import org.plumbline.core.optimize.Bpq;
import org.plumbline.core.optimize.Result;
import org.plumbline.core.optimize.StoppingRule;
import org.plumbline.verification.papers.claims.Claim;
import org.plumbline.verification.papers.claims.ClaimResult;
import org.plumbline.verification.papers.claims.Spread;

/**
 * Paper B, Fig. 4: BPQ learns y = σ(w₁ x) + σ(w₂ x) for 100 iterations from (-1, -3).
 *
 * @param panels each penalty at μ = 0.1 and at 0.01
 */
public record TwoWeights(List<ClaimResult> findings, List<ContourMap> panels) {
  private static final Network NETWORK = Network.of(1, 2, 1).withActivation(Activation.LOGISTIC);

  /** The teacher: no biases, w = (1, 3), and both outgoing weights 1. */
  private static final double[] TEACHER = {0, 1, 0, 3, 0, 1, 1};

  private static final double[] START = {-1, -3};

  /**
   * One run over its contour map.
   *
   * @param path w₂ against w₁, iteration by iteration
   */
  public record ContourMap(
      Penalty penalty, double mu, Surface objective, MeasuredCurve path, Result result) {}

  static TwoWeights run(Lab lab) {
    List<ContourMap> panels =
        Stream.of(Penalty.values())
            .flatMap(penalty -> Stream.of(panel(lab, penalty, 0.1), panel(lab, penalty, 0.01)))
            .toList();
    List<Result> squared = results(panels, Penalty.SQUARED);
    double[] absoluteEnd = results(panels, Penalty.ABSOLUTE).get(0).point();
    ClaimResult finding =
        Claim.B_CONTOURS.judge(
            Spread.exactly(squared.get(0).point()[0]),
            Spread.exactly((double) squared.stream().filter(Result::converged).count()),
            Spread.exactly(ArrayMath.norm(absoluteEnd) / ArrayMath.norm(START)),
            Spread.exactly(
                evaluations(results(panels, Penalty.NORMALIZED)) / evaluations(squared)));
    return new TwoWeights(List.of(finding), panels);
  }

  private static ContourMap panel(Lab lab, Penalty penalty, double mu) {
    Patterns patterns =
        Patterns.of(
            5,
            1,
            1,
            (p, i) -> (p - 2) / 10.0,
            (p, m) -> NETWORK.predict(TEACHER, new double[] {(p - 2) / 10.0})[0]);
    Objective objective =
        RestrictedObjective.of(
            NetworkObjective.of(NETWORK, patterns)
                .withPenalty(penalty, mu)
                .withKernel(lab.settings().kernel()),
            TEACHER,
            NETWORK.hiddenRow(0) + 1,
            NETWORK.hiddenRow(1) + 1);
    List<double[]> path = new ArrayList<>();
    Result result =
        Bpq.original()
            .minimize(
                objective,
                START,
                StoppingRule.PAPER_B.withMaxIterations(100),
                (iteration, point, value) -> path.add(point.clone()));
    Evaluator evaluator = objective.newEvaluator();
    double fixedWeights = mu * penalty.value(new double[] {1, 1});
    return new ContourMap(
        penalty,
        mu,
        Surface.of(
            ArrayMath.grid(-5, 5, 100),
            (w1, w2) -> evaluator.value(new double[] {w1, w2}) - fixedWeights),
        MeasuredCurve.exact(
            "BPQ",
            path.stream().mapToDouble(point -> point[0]).toArray(),
            path.stream().mapToDouble(point -> point[1]).toArray()),
        result);
  }

  private static List<Result> results(List<ContourMap> panels, Penalty penalty) {
    return panels.stream()
        .filter(panel -> panel.penalty == penalty)
        .map(ContourMap::result)
        .toList();
  }

  private static double evaluations(List<Result> results) {
    return (double) results.stream().mapToLong(result -> result.work().evaluations()).sum();
  }
}
