package org.plumbline.reports.race;

import static org.assertj.core.api.Assertions.assertThat;
import static org.plumbline.reports.race.RaceRuns.race;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.plumbline.benchmarks.race.ProblemResult;
import org.plumbline.benchmarks.race.RaceResult;
import org.plumbline.benchmarks.race.RaceSettings;
import org.plumbline.reports.cli.CommandRun;
import org.plumbline.reports.document.Block;
import org.plumbline.reports.document.Document;

class RaceCommandTest {
  @TempDir Path folder;

  @Test
  void reportOpensWithTheWinnerAndJsonHasEveryRun() throws IOException {
    Path json = folder.resolve("race.json");
    CommandRun run =
        race("--problems paper-b --optimizers bp,BPQ --trials 8 --budget 400 --json", json);
    assertThat(run.assertStatus(0).out().lines().limit(4))
        .anyMatch(line -> line.contains("bpq wins on paper-b"));
    JsonNode document = CommandRun.json(json);
    assertThat(document.get("verdict").asText())
        .contains("bpq does and bp does not", "by counted work");
    assertThat(run.out()).contains("bp mostly misses the target").doesNotContain("to inf");
    assertThat(document.at("/results/1").fieldNames())
        .toIterable()
        .contains(
            "problem", "medianSeconds", "medianIterations", "medianEvaluations", "medianObjective");
    assertThat(document.get("results").findValuesAsText("converged")).containsExactly("0", "8");
    assertThat(document.get("trials")).hasSize(16);
    assertThat(document.at("/trials/0/settings").asText()).startsWith("rate=");
  }

  @Test
  void tooFewStartsGiveNoWinner() {
    assertThat(race("--problems paper-b --optimizers bpq,bpq-window-5 --trials 2").out())
        .contains("Cannot tell who wins", "unbounded")
        .doesNotContain("bpq wins");
  }

  @Test
  void raceThatNobodyCanRunIsUndecided() {
    assertThat(race("--problems paper-a-noise --optimizers newton").assertStatus(3).out())
        .contains("newton did not run: needs HESSIAN_VECTOR");
  }

  @Test
  void tableTakesFitsOptionsAndItsTestErrorIsInTheTargetsUnits() throws IOException {
    JsonNode document = onTable(1e6, "--mu 0.01");
    assertThat(document.at("/problems/0/description").asText())
        .contains("1-3-1", "32 patterns", "predicting 'y'", "mu = 0.01", "8 rows");
    // The sine is fitted to about 1% of its height.
    assertThat(document.at("/results/0/medianTestError").asDouble()).isBetween(1e3, 1e5);
  }

  @Test
  void busyMachineIsReported() {
    assertThat(warnings(10, 4)).singleElement().asString().contains("only 40% of the time");
    assertThat(warnings(10, 9)).isEmpty();
    assertThat(warnings(0.01, 0)).isEmpty();
  }

  @Test
  void noiseAndRoundingRaiseTheObjective() throws IOException {
    double plain = onTable(1, "--mu 0.01").at("/results/0/medianObjective").asDouble();
    for (String option : List.of("--noise 0.1", "--bits 4")) {
      JsonNode noisy = onTable(1, "--mu 0.01 " + option);
      assertThat(noisy.at("/results/0/medianObjective").asDouble()).isGreaterThan(1.1 * plain);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--optimizers bpq,sgd | unknown optimizer 'sgd'; choose from bpq",
        "--optimizers bpq,bpq | 'bpq' is entered twice",
        "--optimizers , | the number of optimizers",
        "--problems paper-c | unknown problem 'paper-c'",
        "--trials 0 | trials must be from 1 to 1000, but is 0",
        "--budget -5 | -5",
        "--tolerance NaN | tolerance must be above 0 and below 1, but is NaN",
        "--hidden 4 | --hidden needs a TABLE",
        "--jar absent.jar | absent.jar: no such file",
        "--best 0 | a program with its start",
        "--at 1,2 | --at needs a program",
        "--at 1,2 --at 3 -- cat | the same number of entries",
        "--outside scipy | --outside takes NAME=COMMAND",
        "--problems mgh-x | choose from mgh-rosenbrock",
        "absent.csv | absent.csv"
      })
  void badInputIsNamed(String options, String message) {
    race(options).assertRefused(message);
  }

  private static List<String> warnings(double seconds, double processorSeconds) {
    ProblemResult problem =
        new ProblemResult(
            "p",
            "",
            1,
            1,
            1,
            Double.NaN,
            true,
            seconds,
            processorSeconds,
            List.of(),
            List.of(),
            List.of());
    Document report =
        new RaceReport(new RaceResult(RaceSettings.DEFAULT, List.of(problem)), List.of(), List.of())
            .document();
    return report.blocks(Block.Warning.class).stream().map(Block.Warning::text).toList();
  }

  private JsonNode onTable(double unit, String options) throws IOException {
    Stream<String> rows = IntStream.range(0, 40).mapToObj(x -> x + "," + unit * Math.sin(x / 10.0));
    Path table =
        Files.write(folder.resolve("sine.csv"), Stream.concat(Stream.of("x,y"), rows).toList());
    Path json = folder.resolve("sine.json");
    race(options + " --hidden 3 --test 0.2 --optimizers bpq --trials 1 --json", json, table)
        .assertStatus(0);
    return CommandRun.json(json);
  }
}
