package org.plumbline.core.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.plumbline.core.kernel.KernelKind;

/** What networks, patterns and kernels promise apart from the formulas that the audit checks. */
public class NetworkTest {
  public static void refuses(ThrowingCallable call, String... parts) {
    assertThatIllegalArgumentException().isThrownBy(call).withMessageContainingAll(parts);
  }

  @Test
  void slopeAndBendAreTheActivationsDerivatives() {
    double step = 1e-4; // leaves errors near step² and 1e-16 / step², both 1e-8
    for (Activation s : Activation.values()) {
      for (double u : new double[] {-1.7, 0.4, 2.2}) {
        double y = s.value(u);
        double above = s.value(u + step);
        double below = s.value(u - step);
        assertThat(s.slope(y)).isCloseTo((above - below) / (2 * step), within(1e-7));
        assertThat(s.slope(y) * s.bend(y))
            .isCloseTo((above - 2 * y + below) / (step * step), within(1e-7));
        assertThat(s.thirdDerivative(y))
            .isCloseTo(
                (s.slope(above) * s.bend(above) - s.slope(below) * s.bend(below)) / (2 * step),
                within(1e-7));
      }
    }
  }

  @Test
  void kernelsActivateArraysOfSeveralBlocks() {
    for (KernelKind kernel : KernelKind.values()) {
      double[] values = new double[300];
      Arrays.setAll(values, k -> k / 100.0);
      kernel.activate(Activation.TANH, values);
      for (int k = 0; k < values.length; k++) {
        // The kernels' 4 ulps, and Math.tanh's 2.5, of a number below 1.
        assertThat(values[k]).isCloseTo(Math.tanh(k / 100.0), within(6.5 * Math.ulp(0.5)));
      }
    }
  }

  @Test
  void weightsGoLayerByLayerWithEachBiasFirst() {
    Network network = Network.of(1, 2, 1, 2).withActivation(Activation.RELU);
    double[] weights = {1, 2, -1, -2, 0.5, 3, 7, 1, 2, -1, 4};
    assertThat(network.predict(weights, new double[] {1})).containsExactly(20, 37);
    assertThat(IntStream.range(0, 11).map(network::layerOf))
        .containsExactly(0, 0, 0, 0, 1, 1, 1, 2, 2, 2, 2);
    assertThat(network.outputRow(1)).isEqualTo(9);
    assertThat(network).isEqualTo(network.withOutput(OutputKind.LINEAR));
    assertThat(network).isNotEqualTo(network.withActivation(Activation.TANH));
    refuses(network::hidden, "one hidden layer", "1-2-1-2 relu relu linear");
  }

  @Test
  void softmaxNeedsTwoOutputsAndCannotOverflow() {
    assertThat(OutputKind.SOFTMAX.apply(new double[] {1e4, 1e4, -1e4}))
        .containsExactly(0.5, 0.5, 0);
    refuses(() -> Network.of(1, 1, 1).withOutput(OutputKind.SOFTMAX), "softmax", "2");
  }

  @Test
  void networksHaveAtMostTenMillionWeights() {
    assertThat(Network.of(9_999_995, 1, 2).weightCount()).isEqualTo(Network.MAX_WEIGHTS);
    refuses(() -> Network.of(9_999_996, 1, 2), "10000001");
    refuses(() -> Network.of(1, 2, 3_333_333), "10000003");
    refuses(() -> Network.of(1, 0, 1), "hidden", "0");
  }

  @Test
  void patternsGiveBackWhatTheyWereGiven() {
    Patterns patterns = Patterns.of(300, 2, 3, (p, i) -> p + i / 2.0, (p, m) -> -p - m / 4.0);
    assertThat(patterns.inputRow(257)).containsExactly(257, 257.5);
    assertThat(patterns.target(130, 2)).isEqualTo(-130.5);
    Patterns chosen = patterns.select(new int[] {299, 3});
    assertThat(chosen.count()).isEqualTo(2);
    assertThat(chosen.inputRow(0)).containsExactly(299, 299.5);
    assertThat(chosen.target(1, 1)).isEqualTo(-3.25);
    assertThatThrownBy(() -> patterns.input(300, 0)).isInstanceOf(IndexOutOfBoundsException.class);
  }

  @Test
  void patternsRefuseRaggedOrNonFiniteRows() {
    double[][] two = {{1}, {2}};
    refuses(() -> Patterns.of(two, new double[][] {{1}}), "2 rows", "1 of targets");
    refuses(() -> Patterns.of(new double[][] {{1}, {2, 3}}, two), "inputs[1]", "length 2");
    refuses(() -> Patterns.of(two, new double[][] {{1}, {2, 3}}), "targets[1]", "length 2");
    refuses(() -> Patterns.of(two, new double[][] {{1}, {Double.NaN}}), "targets[1][0]", "NaN");
  }

  @Test
  void theVectorKernelIsPreferredForLongJobs() {
    assertThat(KernelKind.values()).allMatch(KernelKind::isAvailable);
    assertThat(KernelKind.preferred()).isEqualTo(KernelKind.VECTOR);
    assertThat(KernelKind.forWork(1e3)).isEqualTo(KernelKind.SCALAR);
    assertThat(KernelKind.forWork(1e15)).isEqualTo(KernelKind.VECTOR);
    assertThat(KernelKind.SCALAR.lanes()).isEqualTo(1);
    assertThat(KernelKind.VECTOR.lanes()).isIn(2, 4, 8);
  }
}
