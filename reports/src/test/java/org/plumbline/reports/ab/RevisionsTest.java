package org.plumbline.reports.ab;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.plumbline.benchmarks.tracking.forks.ProcessRunner;
import org.plumbline.reports.cli.CommandRun;
import org.plumbline.reports.cli.ExitStatus;

/** A real repository, whose commits hold the score that their "benchmark" prints. */
@DisabledOnOs(OS.WINDOWS)
class RevisionsTest {
  private static final String BUILD = "grep '^[0-9]' score > built";
  private static final List<String> SCORES = List.of("100", "100", "broken", "100", "130", "130");
  private static final List<String> HASHES = new ArrayList<>();

  @TempDir static Path repository;
  @TempDir Path folder;

  @BeforeAll
  static void commit() throws Exception {
    git("init", "--quiet");
    Path sources = Files.createDirectory(repository.resolve("src"));
    for (String score : SCORES) {
      Files.writeString(repository.resolve("score"), score);
      Files.writeString(sources.resolve("work.py"), "SCORE = '" + score + "'");
      git("add", ".");
      git(
          "-c",
          "user.name=Test",
          "-c",
          "user.email=test@example.org",
          "-c",
          "commit.gpgSign=false",
          "commit",
          "--allow-empty",
          "-qm",
          "Score " + score);
      HASHES.add(git("rev-parse", "HEAD").strip());
    }
    git("tag", "$(false);`x`", HASHES.get(0));
    Files.writeString(repository.resolve("score"), "unsaved work");
  }

  @AfterEach
  void theCheckoutIsAsItWas() throws Exception {
    assertThat(git("worktree", "list").lines()).hasSize(1);
    assertThat(git("status", "--porcelain", "--ignored")).isEqualTo(" M score\n");
    assertThat(repository.resolve("score")).hasContent("unsaved work");
  }

  @Test
  void abComparesTwoRevisionsWhoseNamesNoShellSees() {
    CommandRun run =
        run(new AbCommand(), "--git", "$(false);`x`", "HEAD").assertStatus(ExitStatus.FAULT);
    assertThat(run.out()).contains("+30%");
    assertThat(run.err()).contains("not committed");
  }

  @Test
  void bisectNamesTheCommitAndSkipsOneThatDoesNotBuild() throws IOException {
    Path json = folder.resolve("result.json");
    CommandRun run = run(new BisectCommand(), HASHES.get(0), "HEAD", "--json", json);
    assertThat(run.assertStatus(ExitStatus.FAULT).out())
        .startsWith("Found: a regressed by +30% at");
    assertThat(CommandRun.json(json).path("commit").asText()).isEqualTo(HASHES.get(4));
    assertThat(CommandRun.json(json).at("/skipped/0/commit").asText()).isEqualTo(HASHES.get(2));
  }

  @Test
  void bisectSaysWhenThereIsNothingToFind() {
    assertThat(
            run(new BisectCommand(), HASHES.get(0), HASHES.get(3))
                .assertStatus(ExitStatus.OK)
                .out())
        .startsWith("Nothing to find");
  }

  @Test
  void aBuildThatInstallsIntoOnePlaceStillGivesEachRevisionItsOwnCode() {
    Path installed = folder.resolve("installed");
    Object[] recipe = {
      "--repository",
      repository,
      "--results",
      "-",
      "--build",
      "grep '^[0-9]' score > " + installed,
      "--run",
      ShellCommandsTest.printing("a", "$(cat " + installed + ")")
    };
    CommandRun ab =
        CommandRun.of(new AbCommand(), ArrayUtils.addAll(recipe, "--git", "HEAD~2", "HEAD"));
    assertThat(ab.assertStatus(ExitStatus.FAULT).out()).contains("+30%");
    CommandRun bisect =
        CommandRun.of(new BisectCommand(), ArrayUtils.addAll(recipe, "HEAD~4", "HEAD"));
    assertThat(bisect.assertStatus(ExitStatus.FAULT).out())
        .contains("at " + HASHES.get(4).substring(0, 10));
  }

  @Test
  void aCommandThatIgnoresTheWorktreeIsRefused() {
    ab("--results", "-", "--run", ShellCommandsTest.printing("a", "100"))
        .assertRefused("every revision would run the same code");
    ab("--results", "-", "--run", ShellCommandsTest.printing("a", "$(cat score)"))
        .assertStatus(ExitStatus.FAULT);
  }

  @Test
  void aCommandThatLeadsIntoTheCheckoutIsRefused() throws IOException {
    Path link = Files.createSymbolicLink(folder.resolve("a link"), repository);
    String quoted = "'" + link + "/score'";
    ab("--run", "cat score " + quoted).assertRefused("--run uses", "in your checkout");
    ab("--run", "cat score; cd " + repository).assertRefused("--run uses");
    ab("--run", "cat score " + repository + "/src/*.py").assertRefused("--run uses");
    ab("--run", "cat score; echo -I" + repository + "/src").assertRefused("--run uses");
    ab("--build", "cp " + quoted + " built", "--run", "cat built").assertRefused("--build uses");
    CommandRun.of(
            new BisectCommand(),
            "--repository",
            repository,
            "HEAD~2",
            "HEAD",
            "--run",
            "sh " + quoted)
        .assertRefused("--run uses");
    Files.delete(link);
  }

  @Test
  void revisionsMayShareTheCheckoutsData() throws IOException {
    Path data = Files.createDirectory(repository.resolve("data"));
    Path rows = Files.writeString(data.resolve("rows.csv"), "1,2");
    String run =
        "echo "
            + rows
            + " "
            + data
            + " "
            + repository
            + "/*.csv >&2; "
            + ShellCommandsTest.printing("a", "$(cat score)");
    CommandRun shared = ab("--results", "-", "--run", run);
    Path code = Files.move(rows, data.resolve("rows.sh"));
    CommandRun withCode = ab("--results", "-", "--run", run);
    Files.delete(code);
    Files.delete(data);
    shared.assertStatus(ExitStatus.FAULT);
    withCode.assertRefused("--run uses");
  }

  @Test
  void anInstalledNamesakeOfTheBuiltProgramIsRefused() {
    ab("--build", "mkdir out; cp score out/sort; chmod +x out/sort", "--run", "sort score")
        .assertRefused("instead of the revision's own program", "./out/sort");
  }

  @Test
  void pythonMustImportTheRevisionsOwnCode() throws Exception {
    assumeTrue(new ProcessBuilder("sh", "-c", "command -v python3").start().waitFor() == 0);
    // An editable install is a .pth file that names the checkout.
    Path site = Files.createDirectory(folder.resolve("site-packages"));
    Files.writeString(site.resolve("editable.pth"), repository.resolve("src").toString());
    String python =
        "python3 -c \"import site; site.addsitedir('"
            + site
            + "'); import work; print(work.SCORE)\"";
    String run = "test -f score && " + ShellCommandsTest.printing("a", "$(" + python + ")");

    ab("--results", "-", "--run", run).assertRefused("Python imports", "work.py");
    Files.copy(repository.resolve("src/work.py"), site.resolve("work.py"));
    ab("--results", "-", "--run", run).assertRefused("site-packages/work.py");
    ab("--results", "-", "--run", "export PYTHONPATH=src; " + run).assertStatus(ExitStatus.FAULT);
  }

  private static CommandRun ab(Object... words) {
    return CommandRun.of(
        new AbCommand(),
        ArrayUtils.addAll(words, "--repository", repository, "--git", "HEAD~2", "HEAD"));
  }

  @Test
  void eachMistakeGetsOneMessage() {
    run(new AbCommand(), "--git", "nowhere", "HEAD").assertRefused("no commit 'nowhere'");
    run(new AbCommand(), "--git", "HEAD:score", "HEAD").assertRefused("no commit 'HEAD:score'");
    run(new AbCommand(), "--git", "HEAD", HASHES.get(2))
        .assertRefused("the build of", "Score broken", "status 1");
    run(new BisectCommand(), "HEAD", HASHES.get(0)).assertRefused("must be an ancestor");
    CommandRun.of(
            new AbCommand(), "--repository", repository, "--git", "HEAD~", "HEAD", "--jar", "a.jar")
        .assertRefused("has no a.jar");
    CommandRun.of(new AbCommand(), "--git", "HEAD~", "HEAD", "--jar", folder.resolve("a.jar"))
        .assertRefused("must be a relative path");
  }

  private static CommandRun run(Object command, Object... words) {
    Stream<Object> recipe =
        Stream.of(
            "--repository",
            repository,
            "--build",
            BUILD,
            "--run",
            ShellCommandsTest.printing("a", "$(cat built)"),
            "--results",
            "-");
    return CommandRun.of(command, Stream.concat(Arrays.stream(words), recipe).toArray());
  }

  private static String git(String... arguments) throws Exception {
    List<String> command = new ArrayList<>(List.of("git", "-C", repository.toString()));
    command.addAll(List.of(arguments));
    Process process =
        ProcessRunner.withoutGitPlaces(new ProcessBuilder(command))
            .redirectErrorStream(true)
            .start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    return output;
  }
}
