package org.plumbline.reports.ab;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.plumbline.benchmarks.tracking.forks.JarVariant;
import org.plumbline.reports.Plumbline;
import org.plumbline.reports.cli.CommandRun;
import org.plumbline.reports.cli.ExitStatus;
import org.plumbline.reports.tracking.CompareCommand;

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
  void onlyAnInterruptedRunIsResumed() throws Exception {
    Path part = Files.createDirectories(folder.resolve("out/new")).resolve("shard-1-of-1.json");
    Files.writeString(part, "an earlier run's part");
    Object[] words = {"A.b", "-f", 3, "-wi", 3, "--shard", "1/1", "--out", folder.resolve("out")};
    FutureTask<CommandRun> first = new FutureTask<>(() -> ab(words));
    Thread thread = new Thread(first);
    Files.writeString(folder.resolve("hang-after"), "2");
    thread.start();
    while (!first.isDone()
        && (!Files.exists(folder.resolve("starts.log")) || starts().size() < 3)) {
      Thread.sleep(10);
    }
    thread.interrupt();
    assertThat(first.get().assertStatus(ExitStatus.UNDECIDED).out())
        .startsWith("Undecided: the run was interrupted");
    assertThat(part).doesNotExist();
    Files.delete(folder.resolve("hang-after"));

    CommandRun resumed = ab(words).assertStatus(ExitStatus.FAULT);
    assertThat(resumed.out()).contains("1 regressed", "2 of them were resumed");
    assertThat(starts()).hasSize(7).allMatch(line -> line.contains("-p n=1 --wi 3 -f 1 "));
    assertThat(folder.resolve("state")).doesNotExist();
  }

  @Test
  void aLibraryOnTheClassPathIsPartOfTheJar() throws IOException {
    Path library =
        Files.writeString(Files.createDirectory(folder.resolve("my lib")).resolve("a.txt"), "1");
    String before = JarVariant.fingerprint(old);
    Files.writeString(library, "2");
    assertThat(JarVariant.fingerprint(old)).isNotEqualTo(before);
  }

  @Test
  void eachForkKeepsItsProfilersOutput() throws IOException {
    ab("A.a", "-f", 2, "-prof", "jfr:stackDepth=9", "--out", folder.resolve("out"))
        .assertStatus(ExitStatus.OK);
    Path kept = folder.resolve("out/profiles/run-1/p.A.a-n=1-avgt");
    for (String fork : List.of("old-1", "new-1", "old-2", "new-2")) {
      assertThat(kept.resolve(fork).resolve("jmh.log"))
          .content()
          .contains("jfr:stackDepth=9;dir=" + kept.resolve(fork));
    }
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
        .contains("1 regressed", "1 same");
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
  void aBudgetShortensIterationsAndAProfileThatFailsLeavesTheVerdict() throws IOException {
    Path junit = folder.resolve("junit.xml");
    CommandRun run =
        CommandRun.of(
            new AbCommand(),
            old,
            now,
            "A.b",
            "--state",
            folder.resolve("state"),
            "--budget",
            1,
            "--junit",
            junit);
    assertThat(run.assertStatus(ExitStatus.FAULT).out())
        .contains("1 regressed", "could not be profiled");
    assertThat(starts()).allMatch(line -> line.contains("-w 100ms"));
    assertThat(junit).content().contains("<failure", "A.b");
  }

  @Test
  void aCrashFailsWithItsCauseAlsoInTheJoinedShards() throws IOException {
    jars.write(old, Map.of("a", Double.NaN));
    jars.write(now, Map.of("a", Double.NaN, "c", Double.NaN));
    Path out = folder.resolve("parts");
    CommandRun run = ab("--out", out).assertStatus(ExitStatus.FAULT);
    assertThat(run.out()).contains("2 crashed", "planted crash");
    assertThat(starts()).hasSize(3);
    assertThat(
            CommandRun.of(new CompareCommand(), out.resolve("old"), out.resolve("new"))
                .assertStatus(ExitStatus.FAULT)
                .out())
        .contains("2 crashed");
  }

  @Test
  void badUsageIsRefusedBeforeAnyFork() throws IOException {
    ab("--shard", "3/2").assertRefused("does not exist");
    ab("--forks", 1).assertRefused("at least 2");
    ab("-rf", "csv").assertRefused("cannot be used here");
    ab("--budgte", "5").assertRefused("budgte");
    ab("--json", old).assertRefused("would overwrite");
    ab("--build", "make").assertRefused("go with --git");
    now = old;
    ab("-p", "m=1").assertRefused("has the parameter m");
    now = Files.writeString(folder.resolve("result.json"), "[]");
    ab().assertRefused("is not a jar");
    assertThat(folder.resolve("starts.log")).doesNotExist();
  }

  @Test
  void jmhsOptionsPassThroughTheMainCommand() {
    CommandRun.of(new Plumbline(), "ab", old, now, "-rf", "csv")
        .assertRefused("cannot be used here");
    CommandRun.of(new Plumbline(), "bisect", "a", "b", "-f", 3)
        .assertRefused("chooses the number of forks");
  }

  private List<String> starts() throws IOException {
    return Files.readAllLines(folder.resolve("starts.log"));
  }

  private CommandRun ab(Object... rest) {
    return CommandRun.of(
        new AbCommand(),
        Stream.concat(
                Stream.of(old, now, "--no-causes", "--state", folder.resolve("state")),
                Arrays.stream(rest))
            .toArray());
  }
}
