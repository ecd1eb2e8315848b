package org.plumbline.core.objective;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.plumbline.core.kernel.KernelKind;
import org.plumbline.core.network.Network;
import org.plumbline.core.network.Patterns;

/** Eight patterns with the target 1, on a 1-1-1 network whose unit is at tanh 0. */
class ExtremeNoiseTest {
  @ParameterizedTest
  @EnumSource
  void aVarianceThatUnderflowsAddsNothingToInputsWhoseSquaresOverflow(KernelKind kernel) {
    assertThat(value(kernel, 1e160, WeightNoise.additive(1e-200), 1)).isEqualTo(4);
  }

  /** Each pattern adds σ² P V² / 2 = 1e200 · 1e120 · 1e-200 / 2, to a few roundings. */
  @ParameterizedTest
  @EnumSource
  void aSmallOutgoingWeightKeepsAHugeVarianceFinite(KernelKind kernel) {
    assertThat(value(kernel, 1e60, WeightNoise.perLayer(1e100, 0), 1e-100))
        .isCloseTo(4e120, withinPercentage(1e-12));
  }

  private static double value(KernelKind kernel, double input, WeightNoise noise, double outgoing) {
    Patterns patterns = Patterns.of(8, 1, 1, (p, i) -> input, (p, m) -> 1);
    return NetworkObjective.of(Network.of(1, 1, 1), patterns)
        .withNoise(noise)
        .withKernel(kernel)
        .newEvaluator()
        .value(new double[] {0, 0, 0, outgoing});
  }
}
