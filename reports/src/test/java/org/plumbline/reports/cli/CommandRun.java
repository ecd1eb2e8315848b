package org.plumbline.reports.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.Arrays;

/** What a command printed and returned, when run in this process. */
public record CommandRun(int status, String out, String err) {
  /**
   * Runs a new command on the arguments, each taken by its {@code toString}. An exception that the
   * command did not mean to throw fails the test, so it never passes for a refusal.
   */
  public static CommandRun of(Object command, Object... args) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    String[] words = Arrays.stream(args).map(Object::toString).toArray(String[]::new);
    int status = Commands.run(command, out, err, words);
    assertThat(err.toString()).doesNotContain("plumbline: " + Failures.INTERNAL);
    return new CommandRun(status, out.toString(), err.toString());
  }

  /** Reads a file that {@code --json} wrote. */
  public static JsonNode json(Path file) throws IOException {
    return new ObjectMapper().readTree(file.toFile());
  }

  /** Asserts the exit status, showing the output if it differs. */
  public CommandRun assertStatus(int expected) {
    assertThat(status).as("exit status after%n%s%s", out, err).isEqualTo(expected);
    return this;
  }

  /** Asserts status 2 and a message that has all the given parts and no stack trace. */
  public void assertRefused(String... parts) {
    assertStatus(ExitStatus.BAD_INPUT);
    assertThat(err).contains("plumbline: ").doesNotContain("\tat ");
    Arrays.stream(parts).forEach(part -> assertThat(err).contains(part));
  }
}
