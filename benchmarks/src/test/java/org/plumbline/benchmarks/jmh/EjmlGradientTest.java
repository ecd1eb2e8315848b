package org.plumbline.benchmarks.jmh;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EjmlGradientTest {
  /** Sums of up to 80 terms of size 1 differ by rounding alone. */
  private static final double ROUNDING = 1e-12;

  @ParameterizedTest
  @ValueSource(strings = {"6-20-1x1", "2-7-1x12", "6-20-3x80", "3-2x9", "3-5-4-2x9"})
  void peerComputesWhatCoreDoes(String shape) {
    Workload load = new Workload(shape);
    double[] peerGradient = new double[load.weights.length];
    double peerValue =
        new EjmlGradient(load.network, load.patterns).valueAndGradient(load.weights, peerGradient);
    double value =
        load.objective("scalar").newEvaluator().valueAndGradient(load.weights, load.gradient);
    assertThat(peerValue).isCloseTo(value, within(ROUNDING));
    assertThat(peerGradient).containsExactly(load.gradient, within(ROUNDING));
  }

  @Test
  void unknownKernelFailsTheBenchmark() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new Workload("1-1-1x1").objective("fast"))
        .withMessageContaining("'fast'");
  }
}
