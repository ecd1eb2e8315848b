package org.plumbline.reports.tracking;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.plumbline.reports.cli.CommandRun;

/** Pairs of results that a gate can get wrong, each with its right answer. */
class CompareCasesTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "crash|1|Flaky.run crashed|primary missing crashed",
        "one-fork|3|Suspect: Q.miss +151%|primary inconclusive",
        "allocation-only|3|No verdict|primary inconclusive",
        "allocation-one-fork|1|S.a allocation 100x|gc.alloc.rate.norm regressed",
        "group|1|Q.rw write +299%|write regressed",
        "tail|1|S.lat p0.99 +400%|p0.99 regressed",
        "counters|0|No regression found|primary same",
        "unsound|3|B.dce looks eliminated|primary inconclusive eliminated",
        "spoiled|3|Suspect: C.credit|primary inconclusive outliers",
        "slower-machine|3|the machine or a shared cause|primary inconclusive",
        "faster-machine|3|Standing out: B.m3 +19%|primary inconclusive"
      })
  void theStatusTheHeadlineAndTheFirstRowAreRight(
      String name, int status, String headline, String row) throws Exception {
    assertThat(compare(name).assertStatus(status).out().lines().findFirst().orElseThrow())
        .contains(headline);
    assertThat(rows().get(0)).isEqualTo(row);
  }

  @ParameterizedTest
  @ValueSource(strings = {"slower-machine", "faster-machine"})
  void aMachineIsNeverCalledAChangeOfCode(String name) throws Exception {
    compare(name);
    assertThat(rows()).hasSize(10).containsOnly("primary inconclusive");
  }

  @Test
  void forksThatAreLostAreACrash() throws Exception {
    Path whole = ResultFiles.resource("crash-old.json");
    Path lost =
        Files.writeString(
            folder.resolve("lost.json"),
            Files.readString(whole).replace("\"forks\":3", "\"forks\":5"));
    assertThat(CommandRun.of(new CompareCommand(), whole, lost).assertStatus(1).out())
        .contains("only 3 of 5 forks");
    CommandRun.of(new CompareCommand(), lost, lost).assertStatus(1);
    CommandRun.of(new CompareCommand(), lost, whole).assertStatus(3);
  }

  @Test
  void countersAreShownAndCanBeGated() throws Exception {
    assertThat(compare("counters").out())
        .containsPattern("instructions +\\+100%")
        .contains("gc.time");
    compare("counters", "--metric", "instructions|gc.time").assertStatus(1);
    assertThat(rows()).containsExactly("gc.time regressed", "instructions regressed");
    compare("counters", "--metric", "cycles").assertRefused("matches none", "instructions");
    compare("allocation-only", "--metric", "alloc").assertStatus(0);
    assertThat(rows()).containsOnly("gc.alloc.rate.norm same");
    compare("allocation-only", "--metric", "alloc|primary").assertStatus(3);
  }

  @Test
  void whatIsUnsoundIsNamedDrawnAndGivenItsCure() throws Exception {
    Path html = folder.resolve("out.html");
    assertThat(compare("unsound", "--html", html).out())
        .contains("Blackhole", "-wi", "two kinds of fork")
        .doesNotContain("needs about");
    assertThat(rows())
        .containsExactly(
            "primary inconclusive eliminated",
            "primary inconclusive bimodal",
            "primary inconclusive unwarmed");
    assertThat(html).content(StandardCharsets.UTF_8).contains("Iterations of B.neverWarm");
    assertThat(compare("spoiled").out())
        .contains("old forks 2, 8 of 10")
        .doesNotContain("needs about");
  }

  @Test
  void markdownKeepsNamesAsText() throws Exception {
    Path markdown = folder.resolve("out.md");
    compare("mentions", "--markdown", markdown);
    assertThat(markdown)
        .content(StandardCharsets.UTF_8)
        .contains("some-handle")
        .doesNotContain("@some", "#12", "\u202E", "<script");
  }

  @Test
  void aBuildLogMayGoOnAfterTheTable() throws Exception {
    Path log = ResultFiles.resource("maven-log.txt");
    assertThat(CommandRun.of(new CompareCommand(), log, log).assertStatus(3).out())
        .contains("10.1 ns");
  }

  @Test
  void junitHasACaseForEachRow() throws Exception {
    Path xml = folder.resolve("junit.xml");
    compare("group", "--junit", xml);
    assertThat(xml)
        .content()
        .contains("tests=\"4\"", "failures=\"2\"", "Q.rw write", "regressed +299%");
  }

  private CommandRun compare(String name, Object... options) throws Exception {
    Stream<Object> files =
        Stream.of(
            ResultFiles.resource(name + "-old.json"),
            ResultFiles.resource(name + "-new.json"),
            "--json",
            folder.resolve("out.json"));
    return CommandRun.of(
        new CompareCommand(), Stream.concat(files, Arrays.stream(options)).toArray());
  }

  private List<String> rows() throws IOException {
    return CommandRun.json(folder.resolve("out.json"))
        .path("benchmarks")
        .valueStream()
        .map(
            row ->
                Stream.concat(
                        Stream.of(row.path("metric"), row.path("verdict")),
                        row.path("problems").valueStream())
                    .map(JsonNode::asText)
                    .collect(Collectors.joining(" ")))
        .toList();
  }
}
