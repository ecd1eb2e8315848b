package org.plumbline.verification.audit.checks;

import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.Tag;
import net.jqwik.api.statistics.StatisticsReport;
import org.plumbline.verification.audit.checks.ClaimAtCase.Of;

/** Tiles, blocks, caches and threads change no result. The oracle is the plain copy. */
@StatisticsReport(onFailureOnly = true)
@PropertyDefaults(tries = 100)
class BlockProperties {
  private static final int DECIDED = 100;

  @Property(seed = "1")
  void everyPassHoldsOnAndOffTheTiles(@Of("blocks/tiles") ClaimAtCase<?> claim) {
    claim.holds(DECIDED);
  }

  @Property(seed = "2")
  void sumsHoldAcrossBlocksAndChunks(@Of("blocks/many-patterns") ClaimAtCase<?> claim) {
    claim.holds(DECIDED);
  }

  @Property(seed = "3")
  void theFusedSweepIsEq33(@Of("blocks/fused-sweep") ClaimAtCase<?> claim) {
    claim.holds(DECIDED);
  }

  @Property(seed = "4")
  void soItIsAtThePapersSizes(@Of("blocks/small-problem") ClaimAtCase<?> claim) {
    claim.holds(DECIDED);
  }

  @Tag("slow")
  @Property(seed = "5")
  void wideLayersChangeNoFormula(@Of("blocks/wide-layers") ClaimAtCase<?> claim) {
    claim.holds(DECIDED);
  }

  @Tag("slow")
  @Property(seed = "6")
  void aLongSumLosesNoPattern(@Of("blocks/long-sum") ClaimAtCase<?> claim) {
    claim.holds(DECIDED);
  }

  @Property(seed = "12")
  void theErrorOfManyClassesDoesNotOverflow(@Of("blocks/many-classes") ClaimAtCase<?> claim) {
    claim.holds(DECIDED);
  }

  @Property(seed = "7")
  void theNormalMatrixSumsOverBlocks(@Of("blocks/normal-matrix") ClaimAtCase<?> claim) {
    claim.holds(DECIDED);
  }

  @Property(seed = "8")
  void aRangeOfPatternsGetsItsShare(@Of("evaluator/ranges") ClaimAtCase<?> claim) {
    claim.holds(DECIDED);
  }

  @Property(seed = "9")
  void noPassLeavesATraceInTheNext(@Of("evaluator/rebinding") ClaimAtCase<?> claim) {
    claim.holds(DECIDED);
  }

  /** This claim and the next compare core with itself, bit for bit, and need no reference. */
  @Property(seed = "10", tries = 30)
  void whatTheCacheLacksIsRecomputedToTheSameBits(@Of("evaluator/cache") ClaimAtCase<?> claim) {
    claim.holds(30);
  }

  @Tag("slow")
  @Property(seed = "11", tries = 12)
  void threadsChangeNoBit(@Of("evaluator/threads") ClaimAtCase<?> claim) {
    claim.holds(12);
  }
}
