package org.plumbline.reports.reproduce;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.plumbline.reports.Checkout;
import org.plumbline.reports.cli.CommandRun;

class ReproduceCommandTest {
  @TempDir static Path folder;
  private static CommandRun both;
  private static JsonNode claims;

  @BeforeAll
  static void runBothPapers() throws IOException {
    Path json = folder.resolve("both.json");
    both = quick("--threads", 2, "--json", json, "--figures", folder.resolve("figures"));
    claims = CommandRun.json(json).get("claims");
  }

  @Test
  void thereAreTwentyFourClaims() {
    assertThat(claims.findValuesAsText("id")).hasSize(24).doesNotHaveDuplicates();
  }

  @Test
  @EnabledIfSystemProperty(named = "plumbline.shared", matches = ".+")
  void theIdsAreThoseOfTheReferenceTable() throws IOException {
    Path table = Path.of(System.getProperty("plumbline.shared"), "maths", "experiments.md");
    assertThat(claims.findValuesAsText("id"))
        .containsExactlyInAnyOrderElementsOf(
            Files.readAllLines(table).stream()
                .filter(line -> line.matches("\\| [AB]-.*"))
                .map(line -> line.substring(2, line.indexOf(' ', 2)))
                .toList());
  }

  /**
   * Each range holds a quick run's figure for seeds 1, 2 and 3. A verdict is the whole run's, and
   * is left out where so few runs do not give it for all three seeds.
   */
  @ParameterizedTest
  @CsvSource({
    "A-jump, holds, 3.9, 4, >=10 >=10",
    "A-origin, , 0.0005, 0.01, <=0.05 <=0.05",
    "A-minimum, holds, 0.1, 0.4, >0.05 <=0.05",
    "A-restoration, holds, 1, 1, >=0.95 <=0.05",
    "A-stochastic, fails, 0.85, 1.1, >=2",
    "A-stability, holds, 1, 1, >0.5",
    "A-variance, , 1.2, 1.7, >1.05 >1.05",
    "A-minima, partly, 1, 1.02, <=1.05 <=1.05 <=1.05",
    "A-weights, , 0.002, 0.02, <=0.05 <=0.05",
    "A-units, holds, 1, 3, >=2 >1 >=2 >1",
    "A-collapse, , 0, 0, >=0.95 >=0.95 >=0.95 >=0.95",
    "A-output-bias, , 0, 0.03, <=0.00001 <=0.00001",
    "A-logistic, partly, -5, -3, <0 <1",
    "A-tanh-output, fails, 0.8, 1.6, <=0.05",
    "B-converges, holds, 1, 1, >=0.95",
    "B-20x-bp, holds, 50, 200, >=20 >=20",
    "B-20x-bpq, partly, 5, 40, >=20 >=20 >=20",
    "B-absolute, holds, 0, 0, <=0.05",
    "B-generalization, holds, 0.2, 0.27, <1 <1 <1",
    "B-normalized, holds, 0, 0.5, <=0.9 >1",
    "B-bp-steadier, holds, 0.05, 0.9, <1",
    "B-early-stopping, holds, 0.25, 0.5, <1 >1",
    "B-contours, holds, 0.2178, 0.218, >=2 <=0.05 >1",
    "B-cross-validation, , 0.5, 1, >=0.95 <=1.05"
  })
  void aClaimKeepsItsVerdictFigureAndThresholds(
      String id, String verdict, double least, double most, String thresholds) {
    JsonNode claim =
        claims.valueStream().filter(c -> c.get("id").asText().equals(id)).findAny().orElseThrow();
    assertThat(claim.get("measured").doubleValue()).isBetween(least, most);
    assertThat(claim.findValues("value")).isNotEmpty().allMatch(JsonNode::isNumber);
    if (verdict != null) {
      assertThat(claim.get("verdict").asText()).isEqualTo(verdict);
    }
    Map<String, String> signs =
        Map.of("at_least", ">=", "above", ">", "at_most", "<=", "below", "<");
    assertThat(claim.get("criteria").valueStream().filter(c -> c.get("met").isBoolean()))
        .map(
            c ->
                signs.get(c.get("relation").asText())
                    + c.get("threshold").decimalValue().stripTrailingZeros().toPlainString())
        .containsExactly(thresholds.split(" "));
  }

  /** All 24 verdicts need the whole run, which takes minutes. */
  @Test
  @EnabledIfSystemProperty(named = "plumbline.papers", matches = "true")
  void theWholeRunGivesTheVerdictsOfTheManual() throws IOException {
    Path json = folder.resolve("whole.json");
    CommandRun.of(new ReproduceCommand(), "--json", json).assertStatus(0);
    String manual = Files.readString(Checkout.root().resolve("docs/papers.md"));
    for (JsonNode claim : CommandRun.json(json).get("claims")) {
      assertThat(manual)
          .containsPattern(
              "\\| " + claim.get("id").asText() + " \\|[^|]*\\| " + claim.get("verdict").asText());
    }
  }

  @Test
  void aFailingClaimIsNamedFirstAndIsNoFault() {
    both.assertStatus(0);
    assertThat(both.out().lines().findFirst().orElseThrow())
        .startsWith("Preview only.")
        .containsPattern("Failing: .*A-tanh-output");
  }

  @Test
  void allElevenFiguresAreDrawn() throws IOException {
    try (Stream<Path> files = Files.list(folder.resolve("figures"))) {
      assertThat(files.map(file -> file.getFileName().toString().substring(3, 6)))
          .contains("a-1", "a-2", "a-3", "a-4", "a-5", "a-6", "b-1", "b-2", "b-3", "b-4", "b-5");
    }
  }

  @Test
  void onePaperOnOneThreadGivesTheSameFigures() throws IOException {
    Path json = folder.resolve("b.json");
    quick("B", "--threads", 1, "--json", json).assertStatus(0);
    JsonNode alone = CommandRun.json(json).get("claims");
    assertThat(alone.findValuesAsText("id")).hasSize(10).allMatch(id -> id.startsWith("B-"));
    assertThat(claims).containsAll(alone);
  }

  @Test
  void anUnknownPaperIsRefused() {
    CommandRun.of(new ReproduceCommand(), "C").assertRefused("'C'", "A", "B");
  }

  private static CommandRun quick(Object... args) {
    Object[] words = Stream.concat(Stream.of("--quick"), List.of(args).stream()).toArray();
    return CommandRun.of(new ReproduceCommand(), words);
  }
}
