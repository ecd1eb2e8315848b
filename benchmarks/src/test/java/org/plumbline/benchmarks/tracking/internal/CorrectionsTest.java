package org.plumbline.benchmarks.tracking.internal;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class CorrectionsTest {
  /** Holm's limits are 0.0125, 0.0167, 0.025, 0.05; the other's are 0.0125, 0.025, 0.0375, 0.05. */
  @Test
  void holmStopsAtTheFirstFailureAndBenjaminiHochbergAtTheLastSuccess() {
    double[] pValues = {0.9, 0.03, 0.01, 0.026};
    assertThat(Corrections.holm(pValues, 0.05)).isEqualTo(0.01);
    assertThat(Corrections.benjaminiHochberg(pValues, 0.05)).isEqualTo(0.03);
    assertThat(Corrections.holm(pValues, 0.01)).isNegative();
    assertThat(Corrections.benjaminiHochberg(pValues, 0.01)).isNegative();
  }
}
