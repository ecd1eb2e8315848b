package org.plumbline.reports.ab;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.plumbline.reports.cli.CommandRun;
import org.plumbline.reports.cli.ExitStatus;

@DisabledOnOs(OS.WINDOWS)
class ShellCommandsTest {
  @TempDir Path folder;

  /** Returns a command that prints one result, in the plain JSON list. */
  static String printing(String name, String nanos) {
    return "echo '[{\"name\": \"" + name + "\", \"unit\": \"ns/op\", \"value\": '" + nanos + "'}]'";
  }

  @Test
  void timesCommandsInTurnsAfterOneRunEach() throws IOException {
    Path log = folder.resolve("log");
    Path json = folder.resolve("result.json");
    ab("printf a >> " + log, "printf b >> " + log + "; sleep 0.05", "--forks", 2, "--json", json);
    assertThat(log).hasContent("aabbba");
    JsonNode row = CommandRun.json(json).at("/benchmarks/0/new");
    assertThat(row.path("unit").asText()).isEqualTo("s/op");
    assertThat(row.path("score").asDouble()).isGreaterThan(0.05);
  }

  @Test
  void readsResultsFromTheOutputOrAFile() {
    ab(printing("old name", "100"), printing("new name", "120"), "--results", "-")
        .assertStatus(ExitStatus.FAULT);
    Path file = folder.resolve("r.json");
    String same = printing("a", "100") + " > " + file;
    ab(same, same, "--results", file).assertStatus(ExitStatus.OK);
  }

  @Test
  void aMistypedMetricDoesNotPassUngated() {
    String same = printing("a", "100");
    ab(same, same, "--results", "-", "--metric", "primary", "--metric", "aloc")
        .assertRefused("--metric aloc matches none");
  }

  @Test
  void theOtherSidesFileNeverCountsAsAResult() {
    Path file = folder.resolve("r.json");
    CommandRun run = ab(printing("a", "100") + " > " + file, "true", "--results", file);
    assertThat(run.assertStatus(ExitStatus.FAULT).out()).contains("crashed", "did not write");
    assertThat(file).exists();
  }

  @ParameterizedTest
  @ValueSource(strings = {"&&", "||"})
  void aBenchmarkThatSomeNewRunsLackHasCrashed(String when) {
    String steady = "echo BenchmarkA 1 100 ns/op; ";
    String other = "echo BenchmarkB 1 100 ns/op; ";
    Path ran = folder.resolve("ran");
    String sometimes = steady + "test -e " + ran + when + other + "touch " + ran;
    assertThat(ab(steady + other, sometimes, "--results", "-").assertStatus(ExitStatus.FAULT).out())
        .contains("1 crashed, 1 same", "some runs have no result");
  }

  @Test
  void aFailingOldCommandIsBadInputAndAFailingNewOneAFault() {
    ab("echo no such thing >&2; exit 7", "true").assertRefused("status 7", "no such thing");
    assertThat(ab("true", "exit 7").assertStatus(ExitStatus.FAULT).out()).contains("status 7");
    ab("true", "true", "stray").assertRefused("in quotes");
    ab("true", "true", "-wi", 3).assertRefused("only to jars");
  }

  @Test
  void aCommandThatHangsIsEndedWithItsChildren() throws Exception {
    Path pid = folder.resolve("pid");
    String hangs = "sleep 600 & echo $! > " + pid + "; wait";
    assertThat(ab("true", hangs, "--timeout", 1).assertStatus(ExitStatus.FAULT).out())
        .contains("stopped after 1 s");
    // An ended process that nobody has waited for is still listed, but has no command.
    assertThat(
            ProcessHandle.of(Long.parseLong(Files.readString(pid).strip()))
                .flatMap(child -> child.info().command()))
        .isEmpty();
    assertThat(ab("true", hangs, "--budget", 0.005).assertStatus(ExitStatus.UNDECIDED).out())
        .startsWith("Undecided: the run ran out of time");
  }

  private static CommandRun ab(String before, String after, Object... rest) {
    return CommandRun.of(
        new AbCommand(),
        Stream.concat(Stream.of("--old", before, "--new", after), Arrays.stream(rest)).toArray());
  }
}
