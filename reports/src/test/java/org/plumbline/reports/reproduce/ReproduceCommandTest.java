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
import org.junit.jupiter.api.io.TempDir;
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
  void everyClaimIsMeasuredAndJudged() {
    assertThat(claims.findValuesAsText("id"))
        .containsExactlyInAnyOrderElementsOf(Stream.of(Claim.values()).map(Claim::id).toList());
    for (JsonNode claim : claims) {
      assertThat(claim.get("measured").isNumber()).as("%s", claim).isTrue();
      assertThat(claim.get("verdict").asText()).isIn("holds", "partly", "fails");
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
