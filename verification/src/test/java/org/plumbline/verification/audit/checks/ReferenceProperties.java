package org.plumbline.verification.audit.checks;

import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.statistics.StatisticsReport;
import org.plumbline.verification.audit.checks.ClaimAtCase.Of;

/** Each closed form equals what hyper-dual numbers make of its definition. */
@StatisticsReport(onFailureOnly = true)
@PropertyDefaults(tries = 100)
class ReferenceProperties {
  private static final int DECIDED = 100;

  @Property(seed = "1")
  void tanhIsWithinFourUlps(@Of("activation/tanh") ClaimAtCase<?> claim) {
    claim.holds(DECIDED);
  }

  @Property(seed = "2")
  void theLogisticFunctionIsWithinFourUlps(@Of("activation/logistic") ClaimAtCase<?> claim) {
    claim.holds(DECIDED);
  }

  @Property(seed = "3")
  void reluIsWithinFourUlps(@Of("activation/relu") ClaimAtCase<?> claim) {
    claim.holds(DECIDED);
  }

  @Property(seed = "4")
  void theOutputsAreThoseOfTheForwardPass(@Of("dense/outputs") ClaimAtCase<?> claim) {
    claim.holds(DECIDED);
  }

  @Property(seed = "5")
  void theErrorIsTheSumOfThePatternsLosses(@Of("dense/error") ClaimAtCase<?> claim) {
    claim.holds(DECIDED);
  }

  @Property(seed = "6")
  void backPropagationGivesTheErrorsGradient(@Of("dense/gradient") ClaimAtCase<?> claim) {
    claim.holds(DECIDED);
  }

  @Property(seed = "7")
  void oneForwardPassGivesTheSlopeAlongADirection(@Of("dense/slope") ClaimAtCase<?> claim) {
    claim.holds(DECIDED);
  }

  @Property(seed = "8")
  void theGaussNewtonFormIsTheFirstTermOfBpqsCurvature(
      @Of("dense/gauss-newton") ClaimAtCase<?> claim) {
    claim.holds(DECIDED);
  }

  @Property(seed = "9")
  void bpqsCurvatureIsTheErrorsSecondDerivative(@Of("dense/curvature") ClaimAtCase<?> claim) {
    claim.holds(DECIDED);
  }

  @Property(seed = "10")
  void eq38And39GiveTheHessiansDiagonal(@Of("dense/hessian-diagonal") ClaimAtCase<?> claim) {
    claim.holds(DECIDED);
  }

  @Property(seed = "11")
  void theHessiansTraceHasTheGradientClaimed(
      @Of("dense/hessian-trace-gradient") ClaimAtCase<?> claim) {
    claim.holds(DECIDED);
  }

  @Property(seed = "12")
  void errorOfZIsTheMeanOverTheCross(@Of("dense/cross-error") ClaimAtCase<?> claim) {
    claim.holds(DECIDED);
  }

  @Property(seed = "13")
  void pIsThePatternsSquaredNormPlusOne(@Of("dense/pattern-norms") ClaimAtCase<?> claim) {
    claim.holds(DECIDED);
  }

  @Property(seed = "14")
  void sIsTheRegularizersSlopeInAUnitsNetInput(@Of("dense/unit-signals") ClaimAtCase<?> claim) {
    claim.holds(DECIDED);
  }

  @Property(seed = "15")
  void theRegularizerIsTheTraceOfTheGaussNewtonMatrix(
      @Of("dense/regularizer") ClaimAtCase<?> claim) {
    claim.holds(DECIDED);
  }

  @Property(seed = "16")
  void eq33IsTheRegularizersGradient(@Of("dense/regularizer-gradient") ClaimAtCase<?> claim) {
    claim.holds(DECIDED);
  }

  @Property(seed = "17")
  void theRegularizerHasTheCurvatureThatBpqNeeds(
      @Of("dense/regularizer-curvature") ClaimAtCase<?> claim) {
    claim.holds(DECIDED);
  }

  @Property(seed = "18")
  void additiveNoiseAddsAlphaR(@Of("dense/additive") ClaimAtCase<?> claim) {
    claim.holds(DECIDED);
  }

  @Property(seed = "19")
  void eachLayerCountsWithItsOwnVariance(@Of("dense/per-layer") ClaimAtCase<?> claim) {
    claim.holds(DECIDED);
  }

  @Property(seed = "20")
  void multiplicativeNoiseScalesEachVarianceByItsWeightSquared(
      @Of("dense/multiplicative") ClaimAtCase<?> claim) {
    claim.holds(DECIDED);
  }

  @Property(seed = "21")
  void eachWeightCountsWithItsOwnVariance(@Of("dense/per-weight") ClaimAtCase<?> claim) {
    claim.holds(DECIDED);
  }

  @Property(seed = "22")
  void theSquaredPenaltyHasTheDerivativesOfEq5(@Of("dense/squared-penalty") ClaimAtCase<?> claim) {
    claim.holds(DECIDED);
  }

  @Property(seed = "23")
  void theAbsolutePenaltyHasTheDerivativesOfEq5(
      @Of("dense/absolute-penalty") ClaimAtCase<?> claim) {
    claim.holds(DECIDED);
  }

  @Property(seed = "24")
  void theNormalizedPenaltyHasTheDerivativesOfEq5(
      @Of("dense/normalized-penalty") ClaimAtCase<?> claim) {
    claim.holds(DECIDED);
  }

  @Property(seed = "25")
  void theProductIsTheGradientsChangeAlongADirection(
      @Of("dense/hessian-vector") ClaimAtCase<?> claim) {
    claim.holds(DECIDED);
  }

  @Property(seed = "26")
  void theNormalMatrixIsGaussNewtonPlusThePenaltysDiagonal(
      @Of("dense/normal-matrix") ClaimAtCase<?> claim) {
    claim.holds(DECIDED);
  }

  @Property(seed = "27")
  void bpqsFallbackKeepsEachTermsPositivePart(
      @Of("dense/positive-curvature") ClaimAtCase<?> claim) {
    claim.holds(DECIDED);
  }

  @Property(seed = "28")
  void residualsAndJacobianMakeUpTheObjective(@Of("evaluator/least-squares") ClaimAtCase<?> claim) {
    claim.holds(DECIDED);
  }

  @Property(seed = "29")
  void thePortablePredictionIsTheForwardPass(@Of("evaluator/portable") ClaimAtCase<?> claim) {
    claim.holds(DECIDED);
  }

  @Property(seed = "30")
  void thePlainCopyEqualsTheReference(@Of("blocks/plain-copy") ClaimAtCase<?> claim) {
    claim.holds(DECIDED);
  }

  @Property(seed = "31")
  void noiseAddsEachUnitsGaussNewtonFormToTheNormalMatrix(
      @Of("evaluator/noisy-normal-matrix") ClaimAtCase<?> claim) {
    claim.holds(DECIDED);
  }
}
