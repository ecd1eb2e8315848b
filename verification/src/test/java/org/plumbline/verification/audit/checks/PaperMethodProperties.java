package org.plumbline.verification.audit.checks;

import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.Tag;
import net.jqwik.api.statistics.StatisticsReport;
import org.plumbline.verification.audit.checks.ClaimAtCase.Of;

/** Paper A's series, estimates and other methods equal their definitions. */
@Tag("slow")
@StatisticsReport(onFailureOnly = true)
@PropertyDefaults(tries = 100)
class PaperMethodProperties {
  private static final int DECIDED = 100;

  @Property(seed = "1")
  void errorOfZHasTheGradientOfItsMean(@Of("papers/cross-error") ClaimAtCase<?> claim) {
    claim.holds(DECIDED);
  }

  @Property(seed = "2")
  void theRegularizerCarriesOverToRadialUnits(@Of("papers/rbf") ClaimAtCase<?> claim) {
    claim.holds(DECIDED);
  }

  @Property(seed = "3")
  void theRegularizerNeedsNoTargets(@Of("papers/unlabelled-inputs") ClaimAtCase<?> claim) {
    claim.holds(DECIDED);
  }

  @Property(seed = "4")
  void weightsThatAreHeldCanStillBeNoisy(@Of("papers/trained-weights") ClaimAtCase<?> claim) {
    claim.holds(DECIDED);
  }

  @Property(seed = "5")
  void anOutputsErrorInNoiseIsItsBiasSquaredPlusItsVariance(
      @Of("papers/forecast") ClaimAtCase<?> claim) {
    claim.holds(DECIDED);
  }

  @Property(seed = "6")
  void anEpochDescendsTheGradientOfItsMethod(@Of("papers/training-epoch") ClaimAtCase<?> claim) {
    claim.holds(DECIDED);
  }

  @Property(seed = "7")
  void eq9IsExactOnAPolynomial(@Of("papers/series") ClaimAtCase<?> claim) {
    claim.holds(DECIDED);
  }

  @Property(seed = "8")
  void eq9HoldsForADiscreteSet(@Of("papers/series-discrete") ClaimAtCase<?> claim) {
    claim.holds(DECIDED);
  }

  @Property(seed = "9")
  void eq16HoldsForNoiseWithAMean(@Of("papers/series-nonzero-mean") ClaimAtCase<?> claim) {
    claim.holds(DECIDED);
  }

  @Property(seed = "10")
  void eq22And23AreTheTwoPartsOfTheRegularizer(@Of("papers/series-split") ClaimAtCase<?> claim) {
    claim.holds(DECIDED);
  }

  @Property(seed = "11")
  void theCorrectedEq27IsExactOnASeparableQuadratic(
      @Of("papers/positive-estimate") ClaimAtCase<?> claim) {
    claim.holds(DECIDED);
  }

  @Property(seed = "12")
  void eq24ErrsAtTheFourthOrder(@Of("papers/order-eq24") ClaimAtCase<?> claim) {
    claim.holds(DECIDED);
  }

  @Property(seed = "13")
  void eq25ErrsAtTheFourthOrder(@Of("papers/order-eq25") ClaimAtCase<?> claim) {
    claim.holds(DECIDED);
  }

  @Property(seed = "14")
  void eq26ErrsAtTheFourthOrder(@Of("papers/order-eq26") ClaimAtCase<?> claim) {
    claim.holds(DECIDED);
  }

  @Property(seed = "15")
  void itsUnsupervisedPartIsTheMeanChangeOfTheOutput(
      @Of("papers/order-eq26-unsupervised") ClaimAtCase<?> claim) {
    claim.holds(DECIDED);
  }

  @Property(seed = "16")
  void theCorrectedEq27ErrsAtTheFourthOrder(@Of("papers/order-eq27") ClaimAtCase<?> claim) {
    claim.holds(DECIDED);
  }

  @Property(seed = "17")
  void thePrintedEq27ErrsAtTheFourthOrder(@Of("papers/order-eq27-printed") ClaimAtCase<?> claim) {
    claim.holds(DECIDED);
  }

  @Property(seed = "18")
  void eq29ErrsAtTheFourthOrder(@Of("papers/order-eq29") ClaimAtCase<?> claim) {
    claim.holds(DECIDED);
  }
}
