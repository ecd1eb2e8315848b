package org.plumbline.core.noise;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;
import org.plumbline.core.network.Network;
import org.plumbline.core.objective.WeightNoise;

class RoundedWeightsTest {
  private static final Network NETWORK = Network.of(2, 1, 1);

  @Test
  void eachLayerHasItsOwnSymmetricStep() {
    RoundedWeights rounded = RoundedWeights.of(NETWORK, new double[] {-1.5, 0.2, 0.8, 6, -3.1}, 3);
    assertThat(rounded.integers()).containsExactly(-3, 0, 2, 3, -2);
    assertThat(rounded.weights()).containsExactly(-1.5, 0, 1, 6, -4);
    assertThat(rounded.noiseWith(WeightNoise.NONE).sigma(NETWORK, 0, 0))
        .isEqualTo(0.5 / Math.sqrt(12));
    assertThat(rounded.noiseWith(WeightNoise.NONE).sigma(NETWORK, 4, 0))
        .isEqualTo(2 / Math.sqrt(12));
    assertThat(rounded.noiseWith(WeightNoise.additive(0.5)).sigma(NETWORK, 4, 0))
        .isCloseTo(Math.sqrt(4 / 12.0 + 0.25), within(1e-15));
  }

  @Test
  void aLayerOfZerosAndTheWidestIntegersAreKept() {
    assertThat(RoundedWeights.of(NETWORK, new double[] {0, 0, 0, 0.3, -0.3}, 32).integers())
        .containsExactly(0, 0, 0, Integer.MAX_VALUE, -Integer.MAX_VALUE);
  }

  @Test
  void oneBitIsRefused() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> RoundedWeights.of(NETWORK, new double[5], 1))
        .withMessageContaining("2 to 32");
  }
}
