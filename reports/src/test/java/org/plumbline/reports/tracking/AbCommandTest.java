package org.plumbline.reports.tracking;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.plumbline.benchmarks.tracking.ab.AbOptions;
import org.plumbline.benchmarks.tracking.ab.AbRun;
import org.plumbline.reports.cli.CommandRun;
import org.plumbline.reports.cli.ExitStatus;

class AbCommandTest {
  private static ScriptedJars jars;

  @TempDir Path folder;
  private Path old;
  private Path now;

  @BeforeAll
  static void compile(@TempDir Path scratch) throws IOException {
    jars = new ScriptedJars(scratch);
  }

  @BeforeEach
  void writeJars() throws IOException {
    old = jars.write(folder.resolve("old version.jar"), Map.of("a", 100.0, "b", 100.0));
    now = jars.write(folder.resolve("new.jar"), Map.of("a", 100.0, "b", 120.0));
  }

  @Test
  void anInterruptedRunResumesAndAnotherJarStartsAfresh() throws Exception {
    AbOptions options =
        AbOptions.builder(folder.resolve("state"))
            .jmhArguments(List.of("A.b", "-f", "2", "-wi", "3"))
            .build();
    try (AbRun run = AbRun.prepare(old, now, options)) {
      assertThatThrownBy(
              () ->
                  run.run(
                      (task, done, total) -> {
                        if (done == 3) {
                          throw new CancellationException();
                        }
                      }))
          .isInstanceOf(CancellationException.class);
    }
    CommandRun resumed = ab("A.b", "-f", "2", "-wi", "3").assertStatus(ExitStatus.FAULT);
    assertThat(resumed.err()).startsWith("Expected time: about 1 min 21 s");
    assertThat(resumed.out()).contains("1 regressed", "3 of the 4 forks were resumed");
    assertThat(starts()).hasSize(4).allMatch(line -> line.contains("-p n=1 --wi 3 -f 1 "));

    jars.write(now, Map.of("b", 101.0));
    ab("A.b", "-f", "2", "-wi", "3").assertStatus(ExitStatus.OK);
    assertThat(starts()).hasSize(8);
  }

  @Test
  void compareJoinsTheShardsInPairs() throws IOException {
    Path out = folder.resolve("parts");
    Path json = folder.resolve("joined.json");
    Object[] join = {out.resolve("old"), out.resolve("new"), "--json", json};
    ab("--forks", 2, "--shard", "1/2", "--out", out).assertStatus(ExitStatus.OK);
    CommandRun.of(new CompareCommand(), join).assertRefused("lacks shard-2-of-2.json");
    ab("--forks", 2, "--shard", "2/2", "--out", out).assertStatus(ExitStatus.FAULT);
    assertThat(CommandRun.of(new CompareCommand(), join).assertStatus(ExitStatus.FAULT).out())
        .startsWith("Failed: 1 regressed, 0 improved, 1 same");
    assertThat(CommandRun.json(json).path("paired").asBoolean()).isTrue();
    assertThat(starts()).hasSize(8);
  }

  @Test
  void thePrintedComparisonKeepsTheOptionsThatDecide() throws IOException {
    jars.write(now, Map.of("c", 120.0));
    Path out = folder.resolve("saved");
    CommandRun run =
        ab("A.[bc]", "-f", 2, "--out", out, "--rename", "A.b=A.c", "--threshold", 30, "--strict");
    assertThat(run.out()).contains("new --rename A.b=A.c --threshold 30 --strict\n");
  }

  @Test
  void aBudgetShortensScreensAndConfirms() throws IOException {
    CommandRun run = ab("--forks", 2, "--budget", 0.2).assertStatus(ExitStatus.FAULT);
    assertThat(run.out()).startsWith("Failed: 1 regressed").contains("screened with up to 1 fork");
    assertThat(starts())
        .allMatch(line -> line.contains("-w 100ms -r 100ms"))
        .filteredOn(line -> line.contains("A.b"))
        .hasSize(2 + 4);
  }

  @Test
  void aBenchmarkThatCrashesIsMissingWithItsCause() throws IOException {
    jars.write(now, Map.of("a", Double.NaN));
    CommandRun run = ab().assertStatus(ExitStatus.FAULT);
    assertThat(run.out()).contains("2 missing");
    assertThat(run.err()).contains("planted crash");
    assertThat(starts()).hasSize(3);
  }

  @Test
  void badUsageIsRefusedBeforeAnyFork() throws IOException {
    ab("--shard", "3/2").assertRefused("does not exist");
    ab("--forks", 1).assertRefused("at least 2");
    ab("-rf", "csv").assertRefused("cannot be used here");
    ab("--budgte", "5").assertRefused("budgte");
    now = old;
    ab("-p", "m=1").assertRefused("has the parameter m");
    now = Files.writeString(folder.resolve("result.json"), "[]");
    ab().assertRefused("is not a jar");
    assertThat(folder.resolve("starts.log")).doesNotExist();
  }

  private List<String> starts() throws IOException {
    return Files.readAllLines(folder.resolve("starts.log"));
  }

  private CommandRun ab(Object... rest) {
    return CommandRun.of(
        new AbCommand(),
        Stream.concat(Stream.of(old, now, "--state", folder.resolve("state")), Arrays.stream(rest))
            .toArray());
  }
}
