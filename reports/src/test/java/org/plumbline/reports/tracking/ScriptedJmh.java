package org.plumbline.reports.tracking;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;

/**
 * Stands in for JMH's main class, so that a fork takes milliseconds and has a known score. It reads
 * the scores from its jar, fails where there is none, and notes each start beside the jar.
 */
public class ScriptedJmh {
  protected ScriptedJmh() {}

  /** Takes the command line that {@code ab} gives JMH. */
  public static void main(String[] args) throws IOException {
    List<String> words = List.of(args);
    String name = args[0].substring("^\\Q".length(), args[0].length() - "\\E$".length());
    Path log = Path.of(System.getProperty("java.class.path")).resolveSibling("starts.log");
    Files.write(
        log, List.of(String.join(" ", args)), StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    try (InputStream result = ScriptedJmh.class.getResourceAsStream("/".concat(name))) {
      if (result == null) {
        throw new IllegalStateException("planted crash");
      }
      Files.copy(result, Path.of(words.get(words.indexOf("-rff") + 1)));
    }
  }
}
