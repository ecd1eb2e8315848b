package org.plumbline.reports.ab;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;

/**
 * Stands in for JMH's main class, so that a fork takes milliseconds and has a known score. It reads
 * the scores from its jar, fails where there is none, and notes each start beside the jar. A file
 * "hang-after" there holds the number of starts that finish.
 */
public class ScriptedJmh {
  protected ScriptedJmh() {}

  /** Takes the command line that {@code ab} gives JMH. */
  public static void main(String[] args) throws IOException, InterruptedException {
    List<String> words = List.of(args);
    String name = args[0].substring("^\\Q".length(), args[0].length() - "\\E$".length());
    Path log = Path.of(System.getProperty("java.class.path")).resolveSibling("starts.log");
    Files.write(
        log, List.of(String.join(" ", args)), StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    System.out.println(words);
    Path hang = log.resolveSibling("hang-after");
    if (Files.exists(hang)
        && Files.readAllLines(log).size() > Integer.parseInt(Files.readString(hang))) {
      Thread.sleep(Long.MAX_VALUE);
    }
    try (InputStream result = ScriptedJmh.class.getResourceAsStream("/".concat(name))) {
      if (result == null) {
        throw new IllegalStateException("planted crash");
      }
      Files.copy(result, Path.of(words.get(words.indexOf("-rff") + 1)));
    }
  }
}
