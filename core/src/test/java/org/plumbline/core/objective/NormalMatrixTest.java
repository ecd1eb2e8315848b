package org.plumbline.core.objective;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.MatrixFeatures_DDRM;
import org.ejml.dense.row.mult.VectorVectorMult_DDRM;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.plumbline.core.Seeds;
import org.plumbline.core.kernel.KernelKind;
import org.plumbline.core.network.Activation;
import org.plumbline.core.network.Network;
import org.plumbline.core.network.OutputKind;
import org.plumbline.core.network.Patterns;

/** What Levenberg-Marquardt gets from a network, and what the evaluator keeps between calls. */
class NormalMatrixTest {
  /** Sums of a few hundred terms of size 1 differ by rounding alone. */
  private static final double ROUNDING = 1e-11;

  static Stream<Network> networks() {
    return Stream.of(
        Network.of(3, 2),
        Network.of(3, 20, 2),
        Network.of(3, 4, 2).withOutput(OutputKind.TANH).withActivation(Activation.LOGISTIC),
        Network.of(3, 4, 3, 2).withOutput(OutputKind.SOFTMAX));
  }

  private static NetworkObjective objective(Network network) {
    Patterns patterns =
        Patterns.of(140, 3, 2, (p, i) -> Math.sin(p * (i + 1.0)), (p, m) -> (p + m) % 2);
    return NetworkObjective.of(network, patterns).withKernel(KernelKind.SCALAR);
  }

  private static double[] vector(long seed, Objective objective) {
    return Seeds.stream(seed).doubles(objective.dimension(), -1, 1).toArray();
  }

  private static DMatrixRMaj normalMatrix(NetworkObjective objective) {
    int n = objective.dimension();
    NetworkEvaluator evaluator = objective.newEvaluator();
    evaluator.value(vector(1, objective));
    double[] matrix = new double[n * n];
    evaluator.normalMatrix(matrix);
    return new DMatrixRMaj(n, n, true, matrix);
  }

  /** With 122 weights, the penalty's rows come in two blocks, as the 140 patterns do. */
  @Test
  void residualsAndJacobianGiveTheValueAndTheGradient() {
    NetworkObjective objective = objective(Network.of(3, 20, 2)).withPenalty(Penalty.SQUARED, 0.3);
    NetworkEvaluator evaluator = objective.newEvaluator();
    double[] gradient = new double[objective.dimension()];
    double value = evaluator.valueAndGradient(vector(1, objective), gradient);
    double[] residuals = new double[evaluator.residualCount()];
    evaluator.residuals(residuals);
    double[] product = new double[gradient.length];
    int[] done = {0};
    evaluator.jacobian(
        (columns, rows) -> {
          for (int k = 0; k < product.length; k++) {
            for (int r = 0; r < rows; r++) {
              product[k] += columns[k][r] * residuals[done[0] + r];
            }
          }
          done[0] += rows;
        });
    assertThat(done[0]).isEqualTo(2 * 140 + 122);
    assertThat(Arrays.stream(residuals).map(r -> r * r / 2).sum())
        .isCloseTo(value, within(ROUNDING));
    assertThat(product).containsExactly(gradient, within(ROUNDING));
  }

  @ParameterizedTest
  @MethodSource("networks")
  void noiseAddsAPositiveMatrix(Network network) {
    NetworkObjective plain = objective(network);
    for (WeightNoise noise : List.of(WeightNoise.additive(0.3), WeightNoise.multiplicative(0.3))) {
      DMatrixRMaj added = normalMatrix(plain.withNoise(noise));
      CommonOps_DDRM.subtractEquals(added, normalMatrix(plain));
      assertThat(added.data)
          .containsExactly(
              normalMatrix(plain.withNoise(noise).withoutError()).data, within(ROUNDING));
      assertThat(MatrixFeatures_DDRM.isIdentical(added, CommonOps_DDRM.transpose(added, null), 0))
          .isTrue();
      CommonOps_DDRM.addEquals(added, ROUNDING, CommonOps_DDRM.identity(added.numRows));
      assertThat(MatrixFeatures_DDRM.isPositiveDefinite(added)).isTrue();
    }
  }

  /** ReLU units have no s'', so in the weights of any one unit the model is the Hessian itself. */
  @Test
  void theNoiseTermsModelIsExactForOneReluUnit() {
    Network network = Network.of(3, 4, 2).withActivation(Activation.RELU);
    NetworkObjective noise = objective(network).withNoise(WeightNoise.additive(0.3)).withoutError();
    NetworkEvaluator evaluator = noise.newEvaluator();
    evaluator.value(vector(1, noise));
    for (int layer = 0; layer < 2; layer++) {
      double[] direction = new double[noise.dimension()];
      int row = network.row(layer, 1);
      System.arraycopy(vector(2, noise), row, direction, row, network.fanIn(layer) + 1);
      DMatrixRMaj d = new DMatrixRMaj(direction);
      assertThat(VectorVectorMult_DDRM.innerProdA(d, normalMatrix(noise), d))
          .isPositive()
          .isCloseTo(evaluator.curvature(direction), within(ROUNDING));
    }
  }

  @ParameterizedTest
  @MethodSource("networks")
  void positiveCurvatureReusesOnlyTheSameDirectionAndPoint(Network network) {
    NetworkObjective objective = objective(network).withNoise(WeightNoise.additive(0.3));
    NetworkEvaluator fresh = objective.newEvaluator();
    fresh.value(vector(1, objective));
    double expected = fresh.positiveCurvature(vector(2, objective));
    for (long[] seeds : new long[][] {{1, 2}, {1, 3}, {4, 2}}) {
      NetworkEvaluator used = objective.newEvaluator();
      used.value(vector(seeds[0], objective));
      used.curvature(vector(seeds[1], objective));
      if (seeds[0] != 1) {
        used.value(vector(1, objective));
      }
      assertThat(used.positiveCurvature(vector(2, objective))).isEqualTo(expected);
    }
  }
}
