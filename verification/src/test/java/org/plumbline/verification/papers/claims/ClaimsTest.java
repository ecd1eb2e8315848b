package org.plumbline.verification.papers.claims;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.plumbline.verification.papers.claims.ClaimResult.Support;

class ClaimsTest {
  @Test
  void theVerdictCountsTheThresholdsThatAreMet() {
    assertThat(verdict(Claim.B_20X_BPQ, 20, 21, 500)).isEqualTo(Support.HOLDS);
    assertThat(verdict(Claim.B_20X_BPQ, 19.99, 21, 500)).isEqualTo(Support.PARTLY);
    assertThat(verdict(Claim.B_20X_BPQ, 19.99, 3, 1)).isEqualTo(Support.FAILS);
  }

  @Test
  void almostIdenticalMeansWithinFivePercent() {
    assertThat(verdict(Claim.A_WEIGHTS, 0.05, 0.05, 9)).isEqualTo(Support.HOLDS);
    assertThat(verdict(Claim.A_WEIGHTS, 0.051, 0.051, 0)).isEqualTo(Support.FAILS);
  }

  @Test
  void aTieIsNotBetter() {
    assertThat(verdict(Claim.B_EARLY_STOPPING, 0.3, 1, 1)).isEqualTo(Support.FAILS);
  }

  @Test
  void noClaimHoldsWithoutAMeasurement() {
    for (Claim claim : Claim.values()) {
      ClaimResult nothing =
          new ClaimResult(claim, Collections.nCopies(claim.criteria().size(), Spread.of()));
      assertThat(nothing.verdict()).as(claim.id()).isEqualTo(Support.FAILS);
    }
  }

  @Test
  void aMissingFigureIsRefused() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Claim.A_ORIGIN.judge(Spread.exactly(0)))
        .withMessage("A-origin needs 2 figures, not 1");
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

  @Test
  @EnabledIfSystemProperty(named = "plumbline.shared", matches = ".+")
  void theIdsAreThoseOfTheReferenceTable() throws IOException {
    Path table = Path.of(System.getProperty("plumbline.shared"), "maths", "experiments.md");
    assertThat(Stream.of(Claim.values()).map(Claim::id))
        .containsExactlyInAnyOrderElementsOf(
            Files.readAllLines(table).stream()
                .filter(line -> line.matches("\\| [AB]-.*"))
                .map(line -> line.substring(2, line.indexOf(' ', 2)))
                .toList());
  }

  private static Support verdict(Claim claim, double... figures) {
    return new ClaimResult(claim, Arrays.stream(figures).mapToObj(Spread::exactly).toList())
        .verdict();
  }
}
