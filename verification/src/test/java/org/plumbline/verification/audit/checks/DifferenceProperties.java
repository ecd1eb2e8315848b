package org.plumbline.verification.audit.checks;

import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.Tag;
import net.jqwik.api.statistics.StatisticsReport;
import org.plumbline.verification.audit.checks.ClaimAtCase.Of;

/** Each derivative equals extrapolated differences of the quantity one order below it. */
@Tag("slow")
@StatisticsReport(onFailureOnly = true)
@PropertyDefaults(tries = 110)
class DifferenceProperties {
  private static final int DECIDED = 100;

  @Property(seed = "1")
  void theErrorsGradientIsTheSlopeOfItsValue(
      @Of("differences/error-gradient") ClaimAtCase<?> claim) {
    claim.holds(DECIDED);
  }

  @Property(seed = "2")
  void theErrorsCurvatureIsTheSlopeOfItsGradient(
      @Of("differences/error-curvature") ClaimAtCase<?> claim) {
    claim.holds(DECIDED);
  }

  @Property(seed = "3")
  void theRegularizersGradientIsTheSlopeOfItsValue(
      @Of("differences/regularizer-gradient") ClaimAtCase<?> claim) {
    claim.holds(DECIDED);
  }

  @Property(seed = "4")
  void theRegularizersCurvatureIsTheSlopeOfItsGradient(
      @Of("differences/regularizer-curvature") ClaimAtCase<?> claim) {
    claim.holds(DECIDED);
  }

  @Property(seed = "5")
  void underAdditiveNoiseTheGradientIsTheSlopeOfTheValue(
      @Of("differences/additive-gradient") ClaimAtCase<?> claim) {
    claim.holds(DECIDED);
  }

  @Property(seed = "6")
  void underAdditiveNoiseTheCurvatureIsTheSlopeOfTheGradient(
      @Of("differences/additive-curvature") ClaimAtCase<?> claim) {
    claim.holds(DECIDED);
  }

  @Property(seed = "7")
  void underPerLayerNoiseTheGradientIsTheSlopeOfTheValue(
      @Of("differences/per-layer-gradient") ClaimAtCase<?> claim) {
    claim.holds(DECIDED);
  }

  @Property(seed = "8")
  void underPerLayerNoiseTheCurvatureIsTheSlopeOfTheGradient(
      @Of("differences/per-layer-curvature") ClaimAtCase<?> claim) {
    claim.holds(DECIDED);
  }

  @Property(seed = "9")
  void underMultiplicativeNoiseTheGradientIsTheSlopeOfTheValue(
      @Of("differences/multiplicative-gradient") ClaimAtCase<?> claim) {
    claim.holds(DECIDED);
  }

  @Property(seed = "10")
  void underMultiplicativeNoiseTheCurvatureIsTheSlopeOfTheGradient(
      @Of("differences/multiplicative-curvature") ClaimAtCase<?> claim) {
    claim.holds(DECIDED);
  }

  @Property(seed = "11")
  void underPerWeightNoiseTheGradientIsTheSlopeOfTheValue(
      @Of("differences/per-weight-gradient") ClaimAtCase<?> claim) {
    claim.holds(DECIDED);
  }

  @Property(seed = "12")
  void underPerWeightNoiseTheCurvatureIsTheSlopeOfTheGradient(
      @Of("differences/per-weight-curvature") ClaimAtCase<?> claim) {
    claim.holds(DECIDED);
  }

  @Property(seed = "15")
  void theProductIsTheSlopeOfTheGradient(@Of("differences/hessian-vector") ClaimAtCase<?> claim) {
    claim.holds(DECIDED);
  }

  @Property(seed = "17")
  void theTracesGradientIsTheSlopeOfTheTrace(
      @Of("differences/hessian-trace-gradient") ClaimAtCase<?> claim) {
    claim.holds(DECIDED);
  }

  @Property(seed = "18")
  void sIsTheRegularizersSlopeInAUnitsBias(@Of("differences/unit-signals") ClaimAtCase<?> claim) {
    claim.holds(DECIDED);
  }
}
