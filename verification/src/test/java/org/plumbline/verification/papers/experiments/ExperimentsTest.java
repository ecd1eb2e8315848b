package org.plumbline.verification.papers.experiments;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.plumbline.core.Seeds;
import org.plumbline.core.kernel.KernelKind;
import org.plumbline.core.network.Activation;
import org.plumbline.core.network.Network;
import org.plumbline.core.network.Patterns;
import org.plumbline.core.noise.NoiseDistribution;
import org.plumbline.core.objective.Evaluator;
import org.plumbline.core.objective.Objective;
import org.plumbline.core.optimize.StoppingRule;
import org.plumbline.core.problems.Problem;
import org.plumbline.core.problems.Problems;

class ExperimentsTest {
  private static final Lab LAB = new Lab(1, 1, KernelKind.SCALAR, true, (task, done, total) -> {});
  private static final Replicate FIRST = LAB.replicates(Problems::paperA2x7, 1, 1).get(0);

  /** The ends are those that an independent program found, to the digits that it gave. */
  @Test
  void theTwoWeightProblemEndsAtItsKnownMinima() {
    List<TwoWeights> panels = TwoWeights.run(LAB);
    assertThat(panels.get(0).result().point())
        .containsExactly(new double[] {0.21788, 0.21788}, within(2e-5));
    assertThat(panels.get(1).result().point())
        .containsExactly(new double[] {1.087, 1.087}, within(1e-3));
  }

  /** Five standard errors on 13 entries raise a false alarm once in 100,000 seeds. */
  @ParameterizedTest
  @EnumSource
  void theGradientByQuadratureIsTheMeanOfNoisyGradients(Activation activation) {
    Network network = Network.of(2, 3, 1).withActivation(activation);
    double sigma = 0.5;
    int draws = 20_000;
    double[] weights = Seeds.stream(3).doubles(network.weightCount(), -1, 1).toArray();
    Evaluator error = FIRST.with(network).error().newEvaluator();
    DoubleSupplier noise = NoiseDistribution.GAUSSIAN.sampler(Seeds.stream(4));
    double[] moved = new double[weights.length];
    double[] sample = new double[weights.length];
    double[] mean = new double[weights.length];
    double[] meanSquare = new double[weights.length];
    for (int draw = 0; draw < draws; draw++) {
      Arrays.setAll(moved, k -> weights[k] + sigma * noise.getAsDouble());
      error.valueAndGradient(moved, sample);
      Arrays.setAll(mean, k -> mean[k] + sample[k] / draws);
      Arrays.setAll(meanSquare, k -> meanSquare[k] + sample[k] * sample[k] / draws);
    }
    double[] exact = GaussianMean.gradient(FIRST.with(network), weights, sigma);
    for (int k = 0; k < exact.length; k++) {
      double standardError = Math.sqrt((meanSquare[k] - mean[k] * mean[k]) / draws);
      assertThat(exact[k]).isCloseTo(mean[k], within(5 * standardError));
    }
  }

  /**
   * With every weight at 0 the hidden unit gets no gradient, so only the output bias learns: it
   * becomes Σt / (n + μ) over the n patterns that remain.
   */
  @Test
  void leaveOneOutIsExactWhereOnlyTheBiasLearns() {
    Patterns all = Patterns.of(new double[][] {{1}, {2}, {3}}, new double[][] {{1}, {2}, {6}});
    Problem problem = Problem.of(Network.of(1, 1, 1), all, all);
    Replicate on = new Replicate(problem, new double[4], 0, KernelKind.SCALAR);
    double squares = Math.pow(8 / 2.5 - 1, 2) + Math.pow(7 / 2.5 - 2, 2) + Math.pow(3 / 2.5 - 6, 2);
    // The stopping rule leaves a gradient of at most 2e-6, against a curvature above 1.
    assertThat(CrossValidation.validate(on, -1, StoppingRule.PAPER_B).leftOut())
        .isCloseTo(Math.sqrt(squares / 3), within(2e-6));
  }

  /** The mean of (k s)² over k = -n to n is n (n + 1) s² / 3. */
  @Test
  void aBoxMeanIsTheMeanOverItsCells() {
    BoxMeans bowl = new BoxMeans((u1, u2) -> u1 * u1 + 3 * u2, 1, 1, 0.5);
    double spread = 20 * 21 * BoxMeans.STEP * BoxMeans.STEP / 3;
    assertThat(bowl.mean(0.5, -0.25, 0.5)).isCloseTo(0.25 + spread - 0.75, within(1e-10));
  }

  @Test
  void aMinimumThatOnlySlidesDoesNotJump() {
    BoxMeans convex = new BoxMeans((u, unused) -> Math.exp(4 * u) - 4 * u, 2, 0, 1);
    assertThat(convex.path().get(40)[0]).isLessThan(-0.4);
    assertThat(convex.longestJump()).isZero();
  }

  @Test
  void aMinimumThatChangesWellsJumps() {
    BoxMeans wells =
        new BoxMeans((u, unused) -> Math.min(50 * Math.abs(u + 1) - 1, Math.abs(u - 1)), 2, 0, 0.5);
    assertThat(wells.longestJump()).isCloseTo(2, within(1e-12));
  }

  @Test
  void steadyDescentStepsATenthOfTheMeanGradient() {
    Objective error = FIRST.error();
    double[] expected = FIRST.start().clone();
    double[] gradient = Replicate.gradient(error.newEvaluator(), expected);
    Arrays.setAll(expected, k -> expected[k] - 0.1 * gradient[k] / 12);
    StoppingRule oneStep = StoppingRule.PAPER_B.withMaxIterations(1);
    assertThat(FIRST.descent().minimize(error, FIRST.start(), oneStep).point())
        .containsExactly(expected, within(1e-15));
  }
}
