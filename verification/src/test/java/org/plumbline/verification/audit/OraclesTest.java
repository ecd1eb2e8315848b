package org.plumbline.verification.audit;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.plumbline.core.kernel.KernelKind;
import org.plumbline.core.network.Activation;
import org.plumbline.verification.audit.oracle.ExactActivations;

class OraclesTest {
  /** The expected digits are those of Python's decimal module at 60 digits. */
  @Test
  void exactActivationsHaveThirtyDigits() {
    assertThat(exact(Activation.TANH, -0.5))
        .isEqualByComparingTo("-0.462117157260009758502318483644");
    assertThat(exact(Activation.LOGISTIC, 2))
        .isEqualByComparingTo("0.880797077977882444059729141302");
    assertThat(exact(Activation.LOGISTIC, -700))
        .isEqualByComparingTo("9.85967654375977085670537294785E-305");
  }

  @Test
  void theSweepsGapGrowsAsSigmaSquared() {
    NoiseSweep sweep = NoiseSweep.of(KernelKind.SCALAR, 1);
    for (List<NoiseSweep.SweepLevel> levels : List.of(sweep.outputChange(), sweep.errorRise())) {
      assertThat(gap(levels.get(0))).isLessThan(1e-4);
      // Three levels are a factor of 10 in sigma; the next order moves the ratio by about 1%.
      assertThat(gap(levels.get(3)) / gap(levels.get(0))).isBetween(95.0, 105.0);
    }
  }

  private static double gap(NoiseSweep.SweepLevel level) {
    return Math.abs(level.mean() / level.closedForm() - 1);
  }

  private static BigDecimal exact(Activation activation, double u) {
    return ExactActivations.value(activation, u).round(new MathContext(30));
  }
}
