package org.plumbline.verification.papers.experiments;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.plumbline.core.network.Activation;
import org.plumbline.core.network.Network;
import org.plumbline.core.network.OutputKind;
import org.plumbline.core.noise.CrossError;
import org.plumbline.core.objective.Objective;
import org.plumbline.core.objective.WeightNoise;
import org.plumbline.core.optimize.StoppingRule;
import org.plumbline.core.problems.Problem;
import org.plumbline.core.problems.Problems;
import org.plumbline.verification.papers.claims.Claim;
import org.plumbline.verification.papers.claims.ClaimResult;
import org.plumbline.verification.papers.claims.Spread;

/**
 * Paper A's remarks on other units, tried on 2-7-1: logistic hidden units under eq. 33 at z = 6
 * (section 8), and eq. 33 for tanh outputs (section 5).
 *
 * @param bias the logistic units' mean bias, by epoch of gradient descent
 * @param outgoing the mean size of their outgoing weights, by epoch
 */
public record OtherUnits(List<ClaimResult> findings, MeasuredCurve bias, MeasuredCurve outgoing) {
  private static final double ARM = 6;
  private static final double[] SHARES = {1e-4, 3e-4, 1e-3, 3e-3, 0.01, 0.03, 0.1, 0.3, 1};
  private static final int TENTH = Arrays.binarySearch(SHARES, 0.1);
  private static final int END = SHARES.length - 1;

  private record Descent(double[] bias, double[] outgoing) {}

  private record Gradients(double[] printed, double[] right) {
    double relativeError() {
      return ArrayMath.distance(printed, right) / ArrayMath.norm(right);
    }

    double cosine() {
      return ArrayMath.dot(printed, right) / ArrayMath.norm(printed) / ArrayMath.norm(right);
    }
  }

  static OtherUnits run(Lab lab) {
    int length = lab.size(100_000, 10_000);
    double[] epochs = Arrays.stream(SHARES).map(share -> Math.rint(share * length)).toArray();
    List<Descent> descents =
        lab.runs("A, logistic units", lab.size(10, 1), seed -> descend(lab, seed, epochs));
    List<Gradients> gradients =
        lab.runs("A, tanh outputs", lab.size(30, 2), seed -> gradients(lab, seed));
    return new OtherUnits(
        List.of(
            Claim.A_LOGISTIC.judge(
                Spread.median(descents, d -> d.bias[END]),
                Spread.median(descents, d -> d.bias[END] - d.bias[TENTH]),
                Spread.median(descents, d -> d.outgoing[END] / d.outgoing[TENTH])),
            Claim.A_TANH_OUTPUT.judge(
                Spread.median(gradients, Gradients::relativeError),
                Spread.median(gradients, Gradients::cosine))),
        MeasuredCurve.medians("mean bias", epochs, descents, Descent::bias),
        MeasuredCurve.medians("mean outgoing size", epochs, descents, Descent::outgoing));
  }

  private static Descent descend(Lab lab, int seed, double[] epochs) {
    Problem problem = lab.problem(Problems::paperA2x7, seed);
    Network network = problem.network().withActivation(Activation.LOGISTIC);
    Objective objective =
        lab.error(problem, network)
            .withNoise(WeightNoise.additive(CrossError.sigmaFor(network, ARM)));
    SteadyDescent method = new SteadyDescent(problem.training().count());
    Descent descent = new Descent(new double[epochs.length], new double[epochs.length]);
    double[] weights = lab.start(problem, seed);
    for (int k = 0; k < epochs.length; k++) {
      long steps = (long) (epochs[k] - (k == 0 ? 0 : epochs[k - 1]));
      StoppingRule rule =
          new StoppingRule(Double.MIN_VALUE, Double.NEGATIVE_INFINITY, steps, Long.MAX_VALUE);
      double[] reached = method.minimize(objective, weights, rule).point();
      descent.bias[k] =
          IntStream.range(0, network.hidden()).mapToDouble(j -> reached[network.hiddenRow(j)]).sum()
              / network.hidden();
      descent.outgoing[k] =
          Arrays.stream(reached, network.outputRow(0) + 1, reached.length).map(Math::abs).sum()
              / network.hidden();
      weights = reached;
    }
    return descent;
  }

  /** Eq. 33's regularizer is that of linear outputs, whatever the outputs are. */
  private static Gradients gradients(Lab lab, int seed) {
    Problem problem = lab.problem(Problems::paperA2x7, seed);
    double[] weights = lab.start(problem, seed);
    WeightNoise noise = WeightNoise.additive(1);
    Network tanh = problem.network().withOutput(OutputKind.TANH);
    return new Gradients(
        ArrayMath.gradient(lab.error(problem).withNoise(noise).withoutError(), weights),
        ArrayMath.gradient(lab.error(problem, tanh).withNoise(noise).withoutError(), weights));
  }
}
