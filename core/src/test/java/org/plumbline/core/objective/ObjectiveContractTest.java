package org.plumbline.core.objective;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.plumbline.core.network.NetworkTest.refuses;

import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.plumbline.core.kernel.KernelKind;
import org.plumbline.core.network.Network;
import org.plumbline.core.network.OutputKind;
import org.plumbline.core.network.Patterns;

/** What objectives and evaluators offer and refuse. */
class ObjectiveContractTest {
  private final Network network = Network.of(1, 1, 1);
  private final Patterns patterns =
      Patterns.of(new double[][] {{1}, {2}, {3}}, new double[][] {{0}, {1}, {1.5}});
  private final NetworkObjective error =
      NetworkObjective.of(network, patterns).withKernel(KernelKind.SCALAR);
  private final double[] w = {0.1, 0.2, 0.3, 0.4};
  private final double[] out = new double[4];

  @Test
  void anObjectiveKeepsItsSettings() {
    WeightNoise noise = WeightNoise.additive(0.5);
    NetworkObjective full = error.withPenalty(Penalty.ABSOLUTE, 2).withNoise(noise).withThreads(2);
    assertThat(List.of(full.network(), full.patterns(), full.penalty(), full.mu(), full.noise()))
        .containsExactly(network, patterns, Penalty.ABSOLUTE, 2.0, noise);
    assertThat(full.kernel()).isEqualTo(KernelKind.SCALAR);
    assertThat(NetworkObjective.of(network, patterns).kernel()).isEqualTo(KernelKind.preferred());
    assertThat(WeightNoise.multiplicative(0.5).sigma(network, 0, -4)).isEqualTo(2);
  }

  /** The kernels add in different orders, so equal bits would mean that one ran for both. */
  @Test
  void eachKernelReallyRuns() {
    Patterns many = Patterns.of(500, 1, 1, (p, i) -> Math.sin(p), (p, m) -> Math.cos(p));
    NetworkObjective objective = NetworkObjective.of(network, many);
    double[] vector = new double[4];
    objective.withKernel(KernelKind.SCALAR).newEvaluator().valueAndGradient(w, out);
    objective.withKernel(KernelKind.VECTOR).newEvaluator().valueAndGradient(w, vector);
    assertThat(vector).isNotEqualTo(out);
  }

  @Test
  void onlyPlainErrorOffersProductsAndResiduals() {
    assertThat(error.capabilities()).containsExactlyInAnyOrder(Capability.values());
    assertThat(error.withNoise(WeightNoise.additive(0)).capabilities())
        .containsExactlyInAnyOrder(Capability.values());
    for (NetworkObjective other :
        List.of(error.withoutError(), error.withNoise(WeightNoise.additive(1)))) {
      assertThat(other.capabilities())
          .containsExactlyInAnyOrder(
              Capability.CURVATURE, Capability.NORMAL_MATRIX, Capability.PATTERN_RANGE);
      NetworkEvaluator evaluator = bound(other);
      unsupported(() -> evaluator.hessianVector(w, out));
      unsupported(evaluator::residualCount);
    }
    unsupported(() -> bound(error.withoutError()).hessianDiagonal(out));
    unsupported(() -> bound(error.withoutError()).hessianTraceGradient(out));
    NetworkObjective squashed =
        NetworkObjective.of(network.withOutput(OutputKind.TANH), patterns.select(new int[] {1}));
    unsupported(() -> bound(squashed).unitSignals(new double[1]));
  }

  @Test
  void whatOnlyThePapersNeedRefusesOtherDepths() {
    Network deep = Network.of(1, 1, 1, 1);
    NetworkEvaluator evaluator = NetworkObjective.of(deep, patterns).newEvaluator();
    evaluator.value(new double[6]);
    List<ThrowingCallable> calls =
        List.of(
            () -> evaluator.hessianDiagonal(new double[6]),
            () -> evaluator.hessianTraceGradient(new double[6]),
            () -> evaluator.unitSignals(new double[3]));
    calls.forEach(call -> assertThatThrownBy(call).hasMessageContaining("one hidden layer"));
    refuses(() -> error.withNoise(WeightNoise.perLayer(1, 1, 1)), "length 2", "length 3");
  }

  @Test
  void softmaxTargetsAreShares() {
    Network classifier = Network.of(1, 2).withOutput(OutputKind.SOFTMAX);
    Patterns negative = Patterns.of(new double[1][1], new double[][] {{-0.5, 1.5}});
    refuses(() -> NetworkObjective.of(classifier, negative), "[0, 1]", "-0.5");
    Patterns both = Patterns.of(new double[1][1], new double[][] {{1, 1}});
    refuses(() -> NetworkObjective.of(classifier, both), "sums to 2");
  }

  /** The product of 128 patterns' sums of 300 exponentials is beyond the doubles. */
  @Test
  void manyEqualClassesHaveTheErrorOfAGuess() {
    Network classifier = Network.of(1, 300).withOutput(OutputKind.SOFTMAX);
    Patterns labelled = Patterns.of(128, 1, 300, (p, i) -> p, (p, m) -> p == m ? 1 : 0);
    NetworkObjective objective = NetworkObjective.of(classifier, labelled);
    assertThat(objective.withKernel(KernelKind.SCALAR).newEvaluator().value(new double[600]))
        .isCloseTo(128 * Math.log(300), within(1e-11));
  }

  @Test
  void secondOrderPassesNeedABoundPoint() {
    NetworkEvaluator predicted = bound(error);
    predicted.predict(w, new double[3]);
    NetworkEvaluator ranged = bound(error);
    ranged.rangeGradient(w, 0, 1, out);
    for (NetworkEvaluator loose : List.of(error.newEvaluator(), predicted, ranged)) {
      List<ThrowingCallable> calls =
          List.of(
              loose::error,
              loose::noiseTerm,
              () -> loose.curvature(w),
              () -> loose.slope(w),
              () -> loose.hessianVector(w, out),
              () -> loose.hessianDiagonal(out),
              () -> loose.normalMatrix(new double[16]),
              () -> loose.unitSignals(new double[3]));
      calls.forEach(call -> assertThatIllegalStateException().isThrownBy(call));
    }
  }

  @Test
  void badArgumentsAreNamed() {
    refuses(() -> NetworkObjective.of(Network.of(2, 1, 1), patterns), "2 inputs");
    refuses(() -> NetworkObjective.of(Network.of(1, 1, 3), patterns), "3 outputs");
    refuses(() -> NetworkObjective.of(network.withOutput(OutputKind.TANH), patterns), "[2]", "1.5");
    refuses(() -> error.withNoise(WeightNoise.perWeight(new double[3])), "length 3");
    refuses(() -> WeightNoise.perWeight(new double[5]).sigma(network, 0, 1), "length 5");
    refuses(() -> WeightNoise.perWeight(new double[] {1, -2}), "sigmas[1]", "-2");
    NetworkEvaluator evaluator = bound(error);
    refuses(() -> evaluator.curvature(new double[] {0, Double.NaN, 0, 0}), "direction[1]", "NaN");
    refuses(() -> evaluator.normalMatrix(new double[15]), "16", "15");
    refuses(() -> evaluator.value(new double[5]), "length 5");
    refuses(() -> evaluator.rangeGradient(w, -1, 2, out), "from -1");
    refuses(() -> evaluator.rangeGradient(w, 2, 2, out), "from 2 to 2");
    refuses(() -> evaluator.rangeGradient(w, 2, 4, out), "to 4");
  }

  @Test
  void aNegativeOrUndefinedSettingIsNamed() {
    refuses(() -> WeightNoise.additive(-0.25), "sigma", "-0.25");
    refuses(() -> WeightNoise.additive(Double.NaN), "sigma", "NaN");
    refuses(() -> WeightNoise.multiplicative(-3), "sigma", "-3");
    refuses(() -> WeightNoise.perLayer(-1, 1), "sigmas[0]", "-1");
    refuses(() -> WeightNoise.perLayer(1, -2), "sigmas[1]", "-2");
    refuses(() -> error.withPenalty(Penalty.SQUARED, -0.5), "mu", "-0.5");
    refuses(() -> error.withThreads(0), "threads", "0");
    refuses(() -> error.withCacheLimit(-1), "cache limit", "-1");
  }

  @Test
  void aWrongLengthOrAnUndefinedWeightIsNamed() {
    double[] undefined = {0, 0, Double.NaN, 0};
    double[] five = new double[5];
    NetworkEvaluator evaluator = bound(error);
    refuses(() -> evaluator.hessianVector(five, out), "direction", "length 4", "length 5");
    refuses(() -> evaluator.hessianVector(w, five), "product", "length 5");
    refuses(() -> evaluator.hessianDiagonal(five), "diagonal", "length 5");
    refuses(() -> evaluator.unitSignals(five), "signals", "length 3", "length 5");
    refuses(() -> evaluator.valueAndGradient(w, five), "gradient", "length 5");
    refuses(() -> evaluator.rangeGradient(w, 0, 1, five), "gradient", "length 5");
    refuses(() -> evaluator.predict(w, five), "outputs", "length 3", "length 5");
    refuses(() -> evaluator.valueAndGradient(undefined, out), "weights[2]", "NaN");
    refuses(() -> network.predict(undefined, new double[1]), "weights[2]", "NaN");
    refuses(() -> network.predict(w, five), "length 1", "length 5");
  }

  @Test
  void aUsersObjectiveNeedsOnlyAValueAndAGradient() {
    Evaluator square =
        (point, gradient) -> {
          gradient[0] = 2 * point[0];
          return point[0] * point[0];
        };
    Objective objective =
        new Objective() {
          @Override
          public int dimension() {
            return 1;
          }

          @Override
          public Evaluator newEvaluator() {
            return square;
          }
        };
    assertThat(objective.capabilities()).isEmpty();
    assertThat(objective.patternCount()).isEqualTo(1);
    assertThat(square.value(new double[] {3})).isEqualTo(9);
    unsupported(() -> square.positiveCurvature(w));
    unsupported(() -> square.hessianVector(w, out));
    unsupported(() -> square.normalMatrix(out));
    unsupported(() -> square.rangeGradient(w, 0, 1, out));
  }

  @Test
  void positiveCurvatureDefaultsToTheCurvaturesPositivePart() {
    Evaluator saddle =
        new Evaluator() {
          @Override
          public double valueAndGradient(double[] point, double[] gradient) {
            gradient[0] = point[1];
            gradient[1] = point[0];
            return point[0] * point[1];
          }

          @Override
          public double curvature(double[] direction) {
            return 2 * direction[0] * direction[1];
          }
        };
    assertThat(saddle.positiveCurvature(new double[] {1, 3})).isEqualTo(6);
    assertThat(saddle.positiveCurvature(new double[] {1, -3})).isZero();
  }

  private NetworkEvaluator bound(NetworkObjective objective) {
    NetworkEvaluator evaluator = objective.newEvaluator();
    evaluator.value(w);
    return evaluator;
  }

  private static void unsupported(ThrowingCallable call) {
    assertThatThrownBy(call).isInstanceOf(UnsupportedOperationException.class);
  }
}
