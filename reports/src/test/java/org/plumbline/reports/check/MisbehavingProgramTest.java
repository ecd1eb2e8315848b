package org.plumbline.reports.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.plumbline.reports.cli.CommandRun;
import org.plumbline.reports.cli.ExitStatus;

/** Each program starts a child first, and neither may outlive the command. */
@EnabledOnOs(OS.LINUX)
@Timeout(60)
class MisbehavingProgramTest {
  private static final String REPLY = "echo '{\"value\":1,\"gradient\":[0]}'";
  private static final String EACH = "while read line; do ";

  @TempDir Path folder;

  static Stream<Arguments> programs() {
    return Stream.of(
        arguments("exit 7", "request 1: it exited with status 7"),
        arguments("read line; " + REPLY + "; read line; exit 1", "reply {\"value\":null}"),
        arguments("echo Loading...; wait", "it printed 'Loading...'"),
        arguments("yes", "it printed 'y'"),
        arguments("cat /dev/zero", "a line of over 64 MB"),
        arguments("cat", "the reply has no \"value\""),
        arguments(EACH + REPLY + ";" + REPLY + "; done", "a second line for one request"),
        arguments(EACH + "echo '{\"value\":1}'; done", "the reply has no \"gradient\""),
        arguments(EACH + "echo '{\"value\":\"1\"}'; done", "\"value\" must be a number"),
        arguments(
            EACH + "echo '{\"value\":1,\"gradient\":[1,2]}'; done",
            "must have length 1, but has length 2"));
  }

  @ParameterizedTest
  @MethodSource("programs")
  void aBrokenProtocolIsNamed(String script, String cause) throws Exception {
    run(script, "--at", "1").assertRefused(cause);
  }

  @Test
  void aSilentProgramTimesOut() throws Exception {
    run("trap '' TERM; wait", "--at", "1", "--timeout", "0.5")
        .assertRefused("no reply within 0.5 s", "flush");
  }

  @Test
  void soDoesOneThatNeverReadsALongRequest() throws Exception {
    run("wait", "--at", "1,".repeat(50_000) + "1", "--timeout", "0.5").assertRefused("no reply");
  }

  @Test
  void aChildIsEndedAfterAGoodRunToo() throws Exception {
    run(EACH + REPLY + "; done", "--at", "1").assertStatus(ExitStatus.UNDECIDED);
  }

  private CommandRun run(String script, String... options) throws Exception {
    Path pids = folder.resolve("pids");
    String whole = "sleep 100 >/dev/null 2>&1 & printf '%s\\n' $$ $! >\"$0\"; " + script;
    Object[] args =
        Stream.concat(Stream.of(options), Stream.of("--", "sh", "-c", whole, pids)).toArray();
    CommandRun run = CommandRun.of(new CheckCommand(), args);
    List<String> started = Files.readAllLines(pids);
    assertThat(started).hasSize(2);
    // A signal takes a moment to arrive. The class's timeout fails a process that stays.
    while (started.stream().anyMatch(MisbehavingProgramTest::isRunning)) {
      Thread.sleep(10);
    }
    return run;
  }

  /** An orphan that has ended stays listed until it is reaped, but has no command line. */
  private static boolean isRunning(String pid) {
    try {
      return Files.readAllBytes(Path.of("/proc", pid, "cmdline")).length > 0;
    } catch (IOException gone) {
      return false;
    }
  }
}
