package org.plumbline.reports.reproduce;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.plumbline.reports.Checkout;
import org.plumbline.reports.cli.CommandRun;
import org.plumbline.verification.papers.claims.Claim;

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
  void everyClaimIsMeasured() {
    assertThat(claims.findValuesAsText("id"))
        .containsExactlyInAnyOrderElementsOf(Stream.of(Claim.values()).map(Claim::id).toList());
    for (JsonNode claim : claims) {
      assertThat(claim.get("measured").isNumber()).as("%s", claim).isTrue();
    }
  }

  /** A quick run gives these claims the whole run's verdicts, with seeds 1, 2 and 3 alike. */
  @ParameterizedTest
  @CsvSource({
    "A-jump, holds, 3.9, 4",
    "A-minimum, holds, 0.1, 0.4",
    "A-restoration, holds, 1, 1",
    "A-stochastic, fails, 0.85, 1.1",
    "A-stability, holds, 1, 1",
    "A-minima, partly, 1, 1.02",
    "A-units, holds, 1, 3",
    "A-logistic, partly, -5, -3",
    "A-tanh-output, fails, 0.8, 1.6",
    "B-20x-bp, holds, 50, 200",
    "B-absolute, holds, 0, 0",
    "B-generalization, holds, 0.2, 0.27",
    "B-normalized, holds, 0, 0.5",
    "B-contours, holds, 0.2178, 0.218"
  })
  void aClaimKeepsItsVerdictAndItsFigure(String id, String verdict, double least, double most) {
    JsonNode claim =
        claims.valueStream().filter(c -> c.get("id").asText().equals(id)).findAny().orElseThrow();
    assertThat(claim.get("verdict").asText()).isEqualTo(verdict);
    assertThat(claim.get("measured").asDouble()).isBetween(least, most);
  }

  /** The other claims need the whole run, which takes minutes. */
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
