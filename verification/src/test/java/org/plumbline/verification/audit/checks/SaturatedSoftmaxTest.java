package org.plumbline.verification.audit.checks;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.plumbline.core.kernel.KernelKind;
import org.plumbline.core.network.OutputKind;
import org.plumbline.verification.audit.oracle.AuditCase;
import org.plumbline.verification.audit.oracle.DenseReference;
import org.plumbline.verification.audit.oracle.NetworkQuantity;
import org.plumbline.verification.audit.oracle.ObjectiveTerms;

class SaturatedSoftmaxTest {
  private static final CaseSpace SATURATED =
      CaseSpace.upTo(2, 2, 2, 3, 1, 3)
          .withDepths(0, 1, 2)
          .with(OutputKind.SOFTMAX)
          .with(CaseSpace.Regime.SATURATED_OUTPUT)
          .only(ObjectiveTerms.R);

  /** The audit's own distance has a floor of 1, under which a tiny R could lose every digit. */
  @ParameterizedTest
  @EnumSource(
      value = NetworkQuantity.class,
      names = {"VALUE", "GRADIENT", "CURVATURE"})
  void theRegularizerKeepsItsDigitsHoweverSmallItIs(NetworkQuantity quantity) {
    for (int seed = 0; seed < 100; seed++) {
      AuditCase at = SATURATED.apply(seed);
      double[] claimed = new CoreFormulas(KernelKind.preferred()).compute(quantity, at);
      double[] expected = DenseReference.FORMULAS.compute(quantity, at);
      assertThat(Discrepancy.distance(claimed, expected, 0))
          .as("seed %d: %s", seed, at.name())
          .isLessThan(Discrepancy.ROUNDING);
    }
  }
}
