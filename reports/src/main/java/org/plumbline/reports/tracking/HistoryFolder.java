package org.plumbline.reports.tracking;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.plumbline.benchmarks.io.Excerpts;
import org.plumbline.benchmarks.tracking.history.History;
import org.plumbline.benchmarks.tracking.history.HistoryRun;
import picocli.CommandLine.Option;

/** The {@code --dir} option, as a picocli mixin. */
final class HistoryFolder {
  @Option(
      names = "--dir",
      paramLabel = "DIR",
      required = true,
      description = "The history's folder.")
  private Path folder;

  Path path() {
    if (Files.exists(folder) && !Files.isDirectory(folder)) {
      throw new IllegalArgumentException("--dir " + folder + " is a file, not a folder");
    }
    return folder;
  }

  /** Reads the history, and refuses one without runs. */
  History read() throws IOException {
    History history = History.read(path());
    if (history.runs().isEmpty()) {
      throw new IllegalArgumentException(folder + " holds no runs; 'history add' records one");
    }
    return history;
  }

  /** Returns the label if the history has it. */
  String known(History history, String machine) {
    if (history.runsOn(machine).isEmpty()) {
      throw new IllegalArgumentException(
          folder
              + " has no run on the machine "
              + Excerpts.quote(machine)
              + ", only on "
              + listed(history.machines()));
    }
    return machine;
  }

  /** Refuses a mistyped pattern, which would otherwise do nothing. */
  void requireBenchmark(List<HistoryRun> runs, Pattern pattern) {
    if (runs.stream()
        .flatMap(run -> run.results().stream())
        .noneMatch(result -> result.id().matches(pattern))) {
      throw new IllegalArgumentException("no benchmark in " + folder + " matches " + pattern);
    }
  }

  static String listed(List<String> machines) {
    return machines.stream().map(Excerpts::quote).collect(Collectors.joining(", "));
  }
}
