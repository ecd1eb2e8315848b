package org.plumbline.reports.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.plumbline.reports.document.Tone;
import org.plumbline.reports.render.SampleReport;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

class CommandsTest {
  @TempDir Path folder;

  @Command(name = "demo", subcommands = CompletionCommand.class)
  private static final class Demo implements Callable<Integer> {
    @Mixin OutputOptions output;
    @Mixin SeedOption seed;
    @Mixin ThreadsOption threads;

    @Option(names = "--tone")
    Tone tone = Tone.NEUTRAL;

    @Parameters(paramLabel = "TABLE", arity = "0..1")
    Path table;

    boolean started;

    @Override
    public Integer call() throws IOException {
      started = true;
      String text = table == null ? "text" : Files.readString(table);
      Map<String, Object> results =
          Map.of("seed", seed.value(), "threads", threads.value(), "tone", tone);
      output.emit(SampleReport.with(text), () -> results);
      return ExitStatus.FAULT;
    }
  }

  @Command(name = "failing")
  private record Failing(Runnable failure) implements Runnable {
    @Override
    public void run() {
      failure.run();
    }
  }

  @Test
  void writesEveryFormatIntoNewFolders() throws IOException {
    Path out = folder.resolve("a b/c");
    CommandRun run =
        CommandRun.of(
                new Demo(),
                "--tone",
                "bAd",
                "--json",
                out.resolve("r.json"),
                "--markdown",
                out.resolve("r.md"),
                "--html",
                out.resolve("r.html"),
                "--figures",
                out)
            .assertStatus(ExitStatus.FAULT);
    assertThat(run.out()).startsWith("1 of 2 checks").doesNotContain("warning");
    assertThat(run.err()).startsWith("warning: text");
    assertThat(CommandRun.json(out.resolve("r.json")).get("tone").asText()).isEqualTo("bad");
    assertThat(out.resolve("r.md")).content().contains("| curvature | 0.5 | **wrong** |");
    assertThat(out.resolve("r.html")).content().contains("1 of 2 checks");
    assertThat(out)
        .isDirectoryContaining("glob:**/04-profile.csv")
        .isDirectoryNotContaining("glob:**.tmp");
  }

  @Test
  void badUsageGetsOneLineThatNamesTheValue() {
    CommandRun unknown = CommandRun.of(new Demo(), "--sead");
    unknown.assertRefused("--sead", "did you mean --seed?", "demo --help");
    assertThat(unknown.err()).hasLineCount(1);
    CommandRun.of(new Demo(), "--seed", "one").assertRefused("--seed", "'one'");
    CommandRun.of(new Demo(), "--threads", "0").assertRefused("--threads", "0");
    CommandRun.of(new Demo(), "@absent.csv").assertRefused("@absent.csv: no such file");
  }

  @Test
  void refusesBadDestinationsBeforeTheWork() throws IOException {
    Path table = Files.writeString(folder.resolve("table.csv"), "kept");
    Path link = Files.createSymbolicLink(folder.resolve("link"), table);
    Path out = folder.resolve("out");
    assertRefusedAtOnce("would overwrite TABLE", table, "--json", link);
    assertRefusedAtOnce("would overwrite", "--json", out, "--html", folder.resolve("./out"));
    assertRefusedAtOnce("would overwrite", "--json", out, "--figures", out);
    assertRefusedAtOnce("it is a folder", "--html", folder);
    assertRefusedAtOnce("it is a file", "--figures", table);
    assertRefusedAtOnce("table.csv is a file", "--html", table.resolve("r.html"));
    assertThat(table).hasContent("kept");
  }

  @Test
  void noFailurePassesForAFault() {
    CommandRun.of(
            new Failing(
                () -> {
                  throw new OutOfMemoryError();
                }))
        .assertRefused("out of memory", "-Xmx");
    CommandRun.of(
            new Failing(
                () -> {
                  throw new UncheckedIOException(new IOException("a.csv: cut short"));
                }))
        .assertRefused("plumbline: a.csv: cut short");
    StringWriter err = new StringWriter();
    int status =
        Commands.run(
            new Failing(
                () -> {
                  throw new IllegalStateException("bug");
                }),
            new StringWriter(),
            err);
    assertThat(status).isEqualTo(ExitStatus.BAD_INPUT);
    assertThat(err.toString()).contains("internal error", "bug").hasLineCount(1);
  }

  @Test
  void resultsThatCouldNotBeWrittenAreNoSuccess() throws IOException {
    Writer full = Writer.nullWriter();
    full.close();
    StringWriter err = new StringWriter();
    assertThat(Commands.run(new Demo(), full, err)).isEqualTo(ExitStatus.BAD_INPUT);
    assertThat(err.toString()).contains("standard output");
  }

  @Test
  void offersHelpVersionAndCompletion() {
    assertThat(CommandRun.of(new Demo(), "completion", "--help").assertStatus(0).out())
        .contains("Example");
    assertThat(CommandRun.of(new Demo(), "--version").assertStatus(0).out())
        .startsWith("plumbline ");
    assertThat(CommandRun.of(new Demo(), "completion").assertStatus(0).out())
        .contains("complete -F", "--figures");
  }

  private static void assertRefusedAtOnce(String message, Object... args) {
    Demo demo = new Demo();
    CommandRun.of(demo, args).assertRefused(message);
    assertThat(demo.started).isFalse();
  }
}
