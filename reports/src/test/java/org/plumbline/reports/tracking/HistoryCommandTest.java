package org.plumbline.reports.tracking;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.plumbline.reports.tracking.ResultFiles.result;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.plumbline.benchmarks.tracking.history.History;
import org.plumbline.benchmarks.tracking.history.HistoryRun;
import org.plumbline.reports.cli.CommandRun;
import org.plumbline.reports.cli.ExitStatus;

class HistoryCommandTest {
  @TempDir Path folder;
  private int runs;

  @Test
  void aStepIsAwaitedFoundPlacedDrawnAndAccepted() throws IOException {
    add(100);
    assertThat(history("check").assertStatus(ExitStatus.UNDECIDED).out())
        .contains("needs 7 more runs");
    while (runs < 9) {
      add(100 + runs % 3 + 0.01 * runs);
    }
    history("check").assertStatus(ExitStatus.OK);
    add(130, "--jdk", "21");
    assertThat(history("check").assertStatus(ExitStatus.UNDECIDED).out()).contains("run it again");
    add(131, "--jdk", "21");
    add(129, "--jdk", "21");
    Path json = folder.resolve("check.json");
    assertThat(history("check", "--json", json).assertStatus(ExitStatus.FAULT).out())
        .contains("+29% at run 10 (commit c9), where the JDK changed");
    assertThat(CommandRun.json(json).at("/benchmarks/0/since/commit").asText()).isEqualTo("c9");

    history("accept", "--commit", "c9", "--reason", "<i>meant</i>").assertStatus(ExitStatus.OK);
    history("check").assertStatus(ExitStatus.OK);
    history("report").assertStatus(ExitStatus.OK);
    assertThat(folder.resolve("perf/index.html"))
        .content(UTF_8)
        .contains("Trends on ci", "&lt;i&gt;meant")
        .doesNotContain("<i>");
  }

  @Test
  void checkingAFileNeitherRecordsItNorCountsItTwice() throws IOException {
    Path added = add(100);
    assertThat(history("check", added, "--machine", "ci").out()).contains("1 run on ci");
    Path other = ResultFiles.write(added, result("p.A.a", 101, 1));
    assertThat(history("check", other, "--machine", "ci").out()).contains("2 runs on ci");
    assertThat(History.read(folder.resolve("perf")).runs()).hasSize(1);
  }

  @Test
  void aCheckedFileIsTheNextRunWhateverItsDate() throws IOException {
    add(100, "--date", "2025-02-01");
    history("accept").assertStatus(ExitStatus.OK);
    Path other = ResultFiles.write(folder.resolve("other.json"), result("p.A.b", 100, 1));
    CommandRun run =
        history("check", other, "--machine", "ci", "--commit", "new", "--date", "2025-01-01");
    assertThat(run.assertStatus(ExitStatus.FAULT).out())
        .contains("The latest is run 2 (commit new)")
        .containsPattern("A\\.a .* missing");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2025-01-31",
        "2025-01-31T00:00",
        "2025-01-31T01:00:00+01:00",
        "2025-01-30 19:00:00 -0500"
      })
  void datesAreReadAsGitAndPeopleWriteThem(String date) throws IOException {
    add(100, "--date", date);
    assertThat(History.read(folder.resolve("perf")).runs())
        .extracting(HistoryRun::date, HistoryRun::jdk)
        .containsExactly(tuple(Instant.parse("2025-01-31T00:00:00Z"), "17"));
  }

  @Test
  void badUsageIsRefused() throws IOException {
    history("check").assertRefused("holds no runs");
    Path file = add(100);
    history("add", file, "--date", "01/02/2025").assertRefused("--date must be like");
    history("add", file, "--machine", "").assertRefused("--machine is empty");
    history("check", "--machine", "other").assertRefused("only on 'ci'");
    history("accept", "Nothing").assertRefused("no benchmark");
    history("accept", "--commit", "ff").assertRefused("no commit");
    history("report", "Nothing").assertRefused("no benchmark");
  }

  private Path add(double score, Object... options) throws IOException {
    Path file = ResultFiles.write(folder.resolve("run.json"), result("p.A.a", score, 1));
    history(
            "add",
            Stream.concat(
                    Stream.of(file, "--machine", "ci", "--commit", "c" + runs++),
                    Arrays.stream(options))
                .toArray())
        .assertStatus(ExitStatus.OK);
    return file;
  }

  private CommandRun history(String command, Object... rest) {
    return CommandRun.of(
        new HistoryCommand(),
        Stream.concat(Stream.of(command, "--dir", folder.resolve("perf")), Arrays.stream(rest))
            .toArray());
  }
}
