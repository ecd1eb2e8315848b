package org.plumbline.reports.race;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.plumbline.reports.race.RaceRuns.race;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.plumbline.reports.cli.CommandRun;

/** Problems and optimizers in another language. */
@EnabledIf("hasPython")
class RaceProgramsTest {
  private static final String PROGRAMS = "src/test/resources/race/";

  @TempDir Path folder;

  static boolean hasPython() {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator))
        .anyMatch(bin -> Files.isExecutable(Path.of(bin, "python3")));
  }

  @ParameterizedTest
  @CsvSource({"plain, bpq", "squares, lm", "hessian, newton"})
  void programIsSolvedFromItsGivenStartsFirst(String form, String optimizer) throws IOException {
    CommandRun run = onValley(form, "--at 0,0 --trials 3 --best 0 --optimizers lbfgs," + optimizer);
    assertThat(run.assertStatus(0).out()).contains("Digits", "neither is charged");
    JsonNode trials = json().get("trials");
    assertThat(trials.findValuesAsText("reason")).hasSize(6).containsOnly("converged");
    assertThat(trials.at("/0/startObjective").asDouble()).isCloseTo(12.1, within(1e-12));
    assertThat(trials.at("/1/startObjective").asDouble()).isEqualTo(0.5);
    assertThat(trials.at("/5/point/1").asDouble()).isCloseTo(1, within(1e-10));
  }

  @Test
  void wrongGradientStopsTheRace() throws IOException {
    assertThat(onValley("wrong", "--optimizers bpq").assertStatus(1).out())
        .contains("No race was run");
    assertThat(json().get("trials")).isEmpty();
  }

  @Test
  void gradientThatIsWrongOnlyAwayFromTheStartVoidsTheRace() {
    assertThat(
            onValley("wrong-later", "--trials 1 --budget 200 --optimizers bpq")
                .assertStatus(1)
                .out())
        .contains("The race is void", "wrong in 1 of 2");
  }

  @Test
  void optimizerThatNeverRunsIsNotBeaten() {
    CommandRun run =
        race("--problems mgh-rosenbrock --optimizers lm --trials 1", "--outside", "mine=exit 1");
    assertThat(run.assertStatus(3).out()).startsWith("Undecided: mine failed in every run");
  }

  @Test
  void programThatDiesIsBadInputAndNoOptimizersFault() {
    onValley("dies", "--optimizers bpq").assertRefused("exited with status 9");
  }

  @Test
  void nobodyLeadsWhereNobodyReachesTheTarget() throws IOException {
    CommandRun run = onValley("plain", "--best -5 --trials 1 --optimizers bpq,lbfgs");
    assertThat(run.assertStatus(3).out()).contains("nobody reached the target");
    assertThat(json().get("overall")).isEmpty();
  }

  @Test
  void minimumThatIsUndercutLeavesTheRaceUndecided() throws IOException {
    onValley("plain", "--best 1 --trials 1 --optimizers bpq").assertStatus(3);
    assertThat(json().get("verdict").asText()).startsWith("Undecided").contains("so 1.0 is not");
  }

  @Test
  void gradientThatCannotBeConfirmedLeavesTheRaceUndecided() throws IOException {
    onValley("coarse", "--trials 1 --budget 200 --optimizers bpq,lbfgs").assertStatus(3);
    assertThat(json().get("verdict").asText()).startsWith("Undecided: the program's derivatives");
    assertThat(json().get("trials")).hasSize(2);
  }

  @Test
  void outsideOptimizerIsChargedForItsCallsAndNotForThePipe() throws IOException {
    for (JsonNode trial : outside("slow-pipe")) {
      assertThat(trial.get("reason").asText()).isEqualTo("converged");
      assertThat(trial.get("work").asDouble()).isEqualTo(5 * (0.5 + 1 + 2 / 8.0));
    }
    // Each of its six messages of a run takes 20 ms on the way.
    assertThat(
            outsideTrials().stream()
                .mapToDouble(run -> run.get("seconds").asDouble())
                .min()
                .orElseThrow())
        .isLessThan(0.12);
  }

  @ParameterizedTest
  @CsvSource({"endless, budget", "diverges, diverged"})
  void judgeSaysHowAnOutsideRunEnded(String fault, String reason) throws IOException {
    assertThat(outside(fault)).allMatch(trial -> trial.get("reason").asText().equals(reason));
  }

  @ParameterizedTest
  @CsvSource({"hangs, no reply within", "exits, exited with status 3", "junk, iteration 1"})
  void failureLosesOneRunAndLeavesNoChild(String fault, String error) throws IOException {
    List<JsonNode> trials = outside(fault);
    assertThat(trials.get(0).get("error").asText()).contains(error);
    assertThat(trials.get(1).get("reason").asText()).isEqualTo("converged");
    ProcessHandle.of(Long.parseLong(Files.readString(folder.resolve("mark"))))
        .ifPresent(child -> assertThat(child.onExit()).succeedsWithin(10, TimeUnit.SECONDS));
  }

  private List<JsonNode> outside(String fault) throws IOException {
    String command =
        "mine=python3 " + PROGRAMS + "newton.py " + fault + " '" + folder.resolve("mark") + "'";
    String timeout = fault.equals("hangs") ? "2" : "30";
    String options = "--problems mgh-rosenbrock --optimizers lm --trials 2 --budget 100 --timeout ";
    race(options + timeout, "--json", folder.resolve("race.json"), "--outside", command)
        .assertStatus(0);
    return outsideTrials();
  }

  private List<JsonNode> outsideTrials() throws IOException {
    return List.of(json().at("/trials/2"), json().at("/trials/3"));
  }

  private CommandRun onValley(String form, String options) {
    Path json = folder.resolve("race.json");
    return race(
        "--at -1.2,1 " + options, "--json", json, "--", "python3", PROGRAMS + "valley.py", form);
  }

  private JsonNode json() throws IOException {
    return CommandRun.json(folder.resolve("race.json"));
  }
}
