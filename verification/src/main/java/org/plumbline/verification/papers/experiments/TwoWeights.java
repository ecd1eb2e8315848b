package org.plumbline.verification.papers.experiments;

import static org.plumbline.verification.papers.experiments.Claim.ALMOST;

import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.Stream;
import org.plumbline.core.compose.RestrictedObjective;
import org.plumbline.core.internal.Vectors;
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

/**
 * Paper B, Fig. 4: BPQ learns y = σ(w₁ x) + σ(w₂ x) for 100 iterations from (-1, -3).
 *
 * @param objective its value at (w₁, w₂), for one thread at a time
 * @param path the weights, iteration by iteration
 */
public record TwoWeights(
    Penalty penalty,
    double mu,
    DoubleBinaryOperator objective,
    List<double[]> path,
    Result result) {
  private static final Network NETWORK = Network.of(1, 2, 1).withActivation(Activation.LOGISTIC);

  /** The teacher: no biases, w = (1, 3), and both outgoing weights 1. */
  private static final double[] TEACHER = {0, 1, 0, 3, 0, 1, 1};

  private static final double[] START = {-1, -3};

  /** Runs each penalty at μ = 0.1 and at 0.01. */
  public static List<TwoWeights> run(Lab lab) {
    return Stream.of(Penalty.values())
        .flatMap(penalty -> Stream.of(run(lab, penalty, 0.1), run(lab, penalty, 0.01)))
        .toList();
  }

  private static TwoWeights run(Lab lab, Penalty penalty, double mu) {
    double[][] inputs = {{-0.2}, {-0.1}, {0}, {0.1}, {0.2}};
    double[][] targets =
        Stream.of(inputs).map(x -> NETWORK.predict(TEACHER, x)).toArray(double[][]::new);
    NetworkObjective error = NetworkObjective.of(NETWORK, Patterns.of(inputs, targets));
    Objective whole = error.withPenalty(penalty, mu).withKernel(lab.kernel());
    Objective part = RestrictedObjective.of(whole, TEACHER, 1, 3);
    List<double[]> path = new ArrayList<>();
    StoppingRule rule = StoppingRule.PAPER_B.withMaxIterations(100);
    Result end = Bpq.original().minimize(part, START, rule, (i, w, value) -> path.add(w.clone()));
    Evaluator evaluator = part.newEvaluator();
    double ofFixed = mu * penalty.value(new double[] {1, 1});
    DoubleBinaryOperator height = (w1, w2) -> evaluator.value(new double[] {w1, w2}) - ofFixed;
    return new TwoWeights(penalty, mu, height, path, end);
  }

  public static List<Claim> claims(List<TwoWeights> runs) {
    List<Result> squared = results(runs, Penalty.SQUARED);
    Spread first = Spread.of(squared.get(0).point()[0]);
    Spread converged = Spread.of((double) squared.stream().filter(Result::converged).count());
    double[] absolute = results(runs, Penalty.ABSOLUTE).get(0).point();
    Spread left = Spread.of(Vectors.norm(absolute) / Vectors.norm(START));
    double slower = evaluations(results(runs, Penalty.NORMALIZED)) / evaluations(squared);
    return List.of(
        Claim.of(
                "B-contours",
                "The squared penalty is the easy one on the two-weight problem (Fig. 4)")
            .quoting("making BPQ learn easily; oscillate near the origin; more difficult")
            .showing("final w1 with the squared penalty, mu = 0.1", first)
            .atLeast(2, "squared runs, of 2, that converge in 100 iterations", converged)
            .atMost(ALMOST, "absolute, mu = 0.1: distance from the origin over the start's", left)
            .above(1, "evaluations, normalized over squared", Spread.of(slower)));
  }

  private static List<Result> results(List<TwoWeights> runs, Penalty penalty) {
    return runs.stream().filter(run -> run.penalty == penalty).map(TwoWeights::result).toList();
  }

  private static double evaluations(List<Result> results) {
    return (double) results.stream().mapToLong(result -> result.work().evaluations()).sum();
  }
}
