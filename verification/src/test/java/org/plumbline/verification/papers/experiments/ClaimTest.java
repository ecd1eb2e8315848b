package org.plumbline.verification.papers.experiments;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.plumbline.verification.papers.experiments.Claim.Support;

class ClaimTest {
  private static final Claim CLAIM = Claim.of("A-test", "A statement");
  private static final Spread ONE = Spread.of(1);

  @Test
  void theVerdictCountsTheThresholdsThatAreMet() {
    Claim met = CLAIM.showing("shown", ONE).atLeast(0.99, "first", ONE);
    assertThat(met.atMost(1.01, "second", ONE).verdict()).isEqualTo(Support.HOLDS);
    assertThat(met.atMost(0.99, "second", ONE).verdict()).isEqualTo(Support.PARTLY);
    assertThat(CLAIM.showing("shown", ONE).atLeast(1.01, "first", ONE).verdict())
        .isEqualTo(Support.FAILS);
  }

  @Test
  void aTieReachesAThresholdButIsNotBetter() {
    assertThat(everyRelation(ONE).criteria())
        .extracting(Claim.Criterion::met)
        .containsExactly(true, true, false, false);
  }

  @Test
  void noClaimHoldsWithoutAMeasurement() {
    assertThat(everyRelation(Spread.of()).verdict()).isEqualTo(Support.FAILS);
    assertThat(everyRelation(Spread.share(List.of(), run -> true)).verdict())
        .isEqualTo(Support.FAILS);
    assertThat(CLAIM.showing("shown", ONE).verdict()).isEqualTo(Support.FAILS);
  }

  @Test
  void aRatioPairsTheRuns() {
    assertThat(Spread.ratio(List.of(2, 30, 8), List.of(1, 3, 2), run -> run).value()).isEqualTo(4);
  }

  @Test
  void aSweepFindsTheSettingOfTheLeastMedian() {
    Sweep<Integer> sweep =
        new Sweep<>(List.of(0.5, 2.0), List.of(List.of(0, 3), List.of(5, 4), List.of(6, 99)));
    assertThat(sweep.at(2)).containsExactly(3, 4, 99);
    assertThat(sweep.best(run -> run)).isEqualTo(2);
  }

  @Test
  void aMedianComesWithItsTenthAndNinetiethPercentiles() {
    assertThat(Spread.of(10, 0, 9, 1, 8, 2, 7, 3, 6, 4, 5)).isEqualTo(new Spread(5, 1, 9, 11));
  }

  @Test
  void runsThatDivergedCountAsTheWorst() {
    double diverged = Double.POSITIVE_INFINITY;
    assertThat(Spread.of(1, 2, 3, diverged).value()).isEqualTo(2.5);
    assertThat(Spread.of(1, 2, diverged, diverged).value()).isEqualTo(diverged);
    assertThat(Spread.of(1, diverged, diverged, diverged).value()).isEqualTo(diverged);
  }

  /** With n hits in n runs, the lower end p solves pⁿ = 0.1. */
  @Test
  void aShareComesWithItsClopperPearsonInterval() {
    List<Integer> runs = Collections.nCopies(20, 0);
    double end = Math.pow(0.1, 1.0 / 20);
    assertThat(Spread.share(runs, run -> true).low()).isCloseTo(end, within(1e-9));
    assertThat(Spread.share(runs, run -> false).high()).isCloseTo(1 - end, within(1e-9));
  }

  private static Claim everyRelation(Spread figure) {
    return CLAIM
        .atLeast(1, "a", figure)
        .atMost(1, "b", figure)
        .above(1, "c", figure)
        .below(1, "d", figure);
  }
}
