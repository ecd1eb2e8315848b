package org.plumbline.reports.tracking;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.plumbline.benchmarks.tracking.history.History;
import org.plumbline.benchmarks.tracking.history.HistoryRun;
import org.plumbline.benchmarks.tracking.results.BenchmarkId;
import org.plumbline.benchmarks.tracking.results.BenchmarkResult;
import org.plumbline.benchmarks.tracking.results.Measurement;
import org.plumbline.reports.cli.CommandRun;

/** Histories that a gate can get wrong, each with its right answer. */
class HistoryCasesTest {
  @TempDir Path folder;
  private final Random random = new Random(1);
  private int runs;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "0.01|100x4 200x16|1|c5|c5=2.0",
        "0.01|100x1 200x16|1|c2|c2=2.0",
        "0.01|100x20 120x3 accept 240x16|1|c24|c21=1.2 c24=2.0",
        "0.01|100x20 120x1 accept 150x5|1|c22|c21=1.2 c22=1.25",
        "0.01|100x20 1000x2|1|c21|c21=10",
        "0.01|100x20 1000x1 300x1|1|c21|c21=3",
        "0.019|100x12 200x1|3|c13|",
        "0.01|100x12 120x1|3|c13|",
        "0.01|100x12 200x1 100x1|0||",
        "0.01|100x10 120x10 150x10|1|c11|c11=1.2 c21=1.25",
        "0.01|100x17 50x4 75x9|1|c22|c18=0.5 c22=1.5",
        "0.01|100x17 50x4|0|c18|c18=0.5"
      })
  void theStatusTheCommitAndEveryStepAreRight(
      double noise, String levels, int status, String since, String steps) throws IOException {
    for (String word : levels.split(" ")) {
      if (word.equals("accept")) {
        history("accept").assertStatus(0);
      } else {
        add(
            Integer.parseInt(word.split("x")[1]),
            noise,
            Double.parseDouble(word.split("x")[0]),
            50);
      }
    }
    Path json = folder.resolve("out.json");
    history("check", "--json", json).assertStatus(status);
    JsonNode row =
        CommandRun.json(json)
            .path("benchmarks")
            .valueStream()
            .filter(each -> each.path("name").asText().equals("b0"))
            .findFirst()
            .orElseThrow();
    assertThat(row.at("/since/commit").textValue()).isEqualTo(since);
    List<String> expected = steps == null ? List.of() : List.of(steps.split(" "));
    assertThat(row.path("steps")).hasSameSizeAs(expected);
    for (int k = 0; k < expected.size(); k++) {
      String[] step = expected.get(k).split("=");
      assertThat(row.path("steps").path(k).path("commit").asText()).isEqualTo(step[0]);
      // Three standard errors of a step from a level of one run.
      assertThat(row.path("steps").path(k).path("slowdown").asDouble())
          .isCloseTo(Double.parseDouble(step[1]), withinPercentage(3.3));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "1, 115, 115, false",
    "6, 115, 115, false",
    "6, 150, 115, true",
    "1, 100, 85, true",
    "6, 100, 85, true"
  })
  void aSuiteThatMovesTogetherIsUndecided(int count, double first, double rest, boolean standsOut)
      throws IOException {
    add(12, 0.01, 100, 100, 100, 100, 100, 100);
    add(count, 0.01, first, rest, rest, rest, rest, rest);
    String headline = history("check").assertStatus(3).out().lines().findFirst().orElseThrow();
    assertThat(headline).contains("6 inconclusive", "the machine");
    assertThat(headline.contains("Standing out: b0")).isEqualTo(standsOut);
    history("accept");
    add(6, 0.01, first, rest, rest, rest, rest, rest);
    history("check").assertStatus(0);
  }

  @Test
  void aMeasurementAddedTwiceCountsOnce() throws IOException {
    add(12, 0.01, 100);
    add(1, 0.01, 130);
    History.add(folder, run(History.read(folder).runs().get(12).results()));
    assertThat(history("check").assertStatus(3).out()).contains("13 runs on ci", "counts once");
  }

  @Test
  void aShortenedNameContinuesItsSeries() throws Exception {
    for (String file : List.of("short-names.txt", "long-names.txt")) {
      history("add", ResultFiles.resource(file), "--machine", "ci", "--commit", file);
    }
    assertThat(history("check").assertStatus(3).out())
        .startsWith("No verdict: 1 inconclusive, 1 added.");
  }

  @ParameterizedTest
  @CsvSource({
    "crash, 1, Flaky.run crashed",
    "group, 3, Q.rw write +2",
    "unsound, 3, B.dce looks eliminated"
  })
  void aHistoryKeepsWhatAComparisonGates(String name, int status, String headline)
      throws Exception {
    for (String side : List.of("-old.json", "-new.json")) {
      history("add", ResultFiles.resource(name + side), "--machine", "ci", "--commit", "c" + side);
    }
    Path xml = folder.resolve("junit.xml");
    assertThat(history("check", "--junit", xml).assertStatus(status).out()).contains(headline);
    assertThat(xml).content().contains(headline, "<failure");
  }

  @Test
  void aReportReplacesOnlyItsOwnPage() throws IOException {
    add(2, 0.01, 100);
    history("report").assertStatus(0);
    history("report").assertStatus(0);
    Path page = Files.writeString(folder.resolve("index.html"), "<title>Benchmark trends</title>");
    history("report").assertRefused("index.html", "--html");
    assertThat(page).hasContent("<title>Benchmark trends</title>");
  }

  private void add(int count, double noise, double... levels) throws IOException {
    for (int k = 0; k < count; k++) {
      List<BenchmarkResult> results = new ArrayList<>();
      for (double level : levels) {
        results.add(
            BenchmarkResult.of(
                BenchmarkId.of("b" + results.size()),
                Measurement.ofSamples("ns/op", level * Math.exp(noise * random.nextGaussian()))));
      }
      History.add(folder, run(results));
    }
  }

  private HistoryRun run(List<BenchmarkResult> results) {
    Instant date = Instant.ofEpochSecond(++runs);
    return new HistoryRun("c" + runs, date, date, "ci", "17", results);
  }

  private CommandRun history(String command, Object... rest) {
    return CommandRun.of(
        new HistoryCommand(),
        Stream.concat(Stream.of(command, "--dir", folder), Arrays.stream(rest)).toArray());
  }
}
