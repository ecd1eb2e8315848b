package org.plumbline.verification.audit.checks;

import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.Tag;
import net.jqwik.api.statistics.StatisticsReport;
import org.plumbline.verification.audit.checks.ClaimAtCase.Of;

/** Each noise term equals its mean over networks whose weights really are noisy. */
@Tag("slow")
@StatisticsReport(onFailureOnly = true)
@PropertyDefaults(tries = 40)
class MonteCarloProperties {
  private static final int DECIDED = 20;

  @Property(seed = "1")
  void noiseRaisesTheErrorByAlphaTimesTheHessiansTrace(
      @Of("monte-carlo/trace") ClaimAtCase<?> claim) {
    claim.holds(DECIDED);
  }

  @Property(seed = "2")
  void noiseMovesTheGradientByAlphaTimesTheTracesGradient(
      @Of("monte-carlo/trace-gradient") ClaimAtCase<?> claim) {
    claim.holds(DECIDED);
  }

  @Property(seed = "3")
  void theMeanChangeOfTheOutputsIsAlphaR(@Of("monte-carlo/r") ClaimAtCase<?> claim) {
    claim.holds(DECIDED);
  }

  @Property(seed = "4")
  void soItIsWithAVarianceForEachLayer(@Of("monte-carlo/per-layer") ClaimAtCase<?> claim) {
    claim.holds(DECIDED);
  }

  @Property(seed = "5")
  void soItIsUnderMultiplicativeNoise(@Of("monte-carlo/multiplicative") ClaimAtCase<?> claim) {
    claim.holds(DECIDED);
  }

  @Property(seed = "6")
  void soItIsWithAVarianceForEachWeight(@Of("monte-carlo/per-weight") ClaimAtCase<?> claim) {
    claim.holds(DECIDED);
  }

  @Property(seed = "7")
  void eq33IsTheGradientOfThatMeanChange(@Of("monte-carlo/r-gradient") ClaimAtCase<?> claim) {
    claim.holds(DECIDED);
  }

  @Property(seed = "8")
  void sIsThatGradientInAUnitsBias(@Of("monte-carlo/unit-signals") ClaimAtCase<?> claim) {
    claim.holds(DECIDED);
  }

  @Property(seed = "9")
  void plainDrawsGiveAlphaRToo(@Of("monte-carlo/independent-draws") ClaimAtCase<?> claim) {
    claim.holds(DECIDED);
  }
}
