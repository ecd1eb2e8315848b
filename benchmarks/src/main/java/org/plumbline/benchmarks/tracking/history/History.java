package org.plumbline.benchmarks.tracking.history;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.plumbline.benchmarks.io.AtomicFiles;
import org.plumbline.benchmarks.io.TextFiles;
import org.plumbline.benchmarks.tracking.internal.Digests;
import org.plumbline.benchmarks.tracking.results.Results;

/**
 * The runs and the acceptances in a folder.
 *
 * <p>Each is a file of its own, named by its date and content, that appears whole and is never
 * changed. So writers need no lock, and branches of a git repository merge without conflict.
 *
 * @param runs oldest first
 */
public record History(List<HistoryRun> runs, List<Acceptance> acceptances) {
  private static final String RUNS = "runs";
  private static final String ACCEPTED = "accepted";
  private static final DateTimeFormatter STAMP =
      DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmss'Z'", Locale.ROOT).withZone(ZoneOffset.UTC);

  /** Puts the runs in order. */
  public History {
    runs = runs.stream().sorted(HistoryRun.ORDER).toList();
    acceptances = List.copyOf(acceptances);
  }

  /** Reads the folder. One that does not exist is an empty history. */
  public static History read(Path folder) throws IOException {
    List<HistoryRun> runs = new ArrayList<>();
    for (Path file : files(folder.resolve(RUNS))) {
      runs.add(HistoryFormat.readRun(file.toString(), TextFiles.read(file, Results.MAX_BYTES)));
    }
    List<Acceptance> acceptances = new ArrayList<>();
    for (Path file : files(folder.resolve(ACCEPTED))) {
      acceptances.add(
          HistoryFormat.readAcceptance(file.toString(), TextFiles.read(file, Results.MAX_BYTES)));
    }
    return new History(runs, acceptances);
  }

  /** Records a run in the folder, and returns its file. */
  public static Path add(Path folder, HistoryRun run) throws IOException {
    return write(folder.resolve(RUNS), run.date(), HistoryFormat.write(run));
  }

  /** Records an acceptance in the folder, and returns its file. */
  public static Path add(Path folder, Acceptance acceptance) throws IOException {
    return write(folder.resolve(ACCEPTED), acceptance.date(), HistoryFormat.write(acceptance));
  }

  /** Returns the machine labels, in the order of their first runs. */
  public List<String> machines() {
    return runs.stream().map(HistoryRun::machine).distinct().toList();
  }

  /** Returns one machine's runs, oldest first. */
  public List<HistoryRun> runsOn(String machine) {
    return runs.stream().filter(run -> run.machine().equals(machine)).toList();
  }

  /**
   * Returns one machine's runs without those that repeat an earlier one's times to the last digit:
   * the same measurement, added again, would make the noise look smaller. The latest stays unless
   * it repeats the one before it, since it is the run that is judged.
   */
  public List<HistoryRun> measurementsOn(String machine) {
    List<HistoryRun> all = runsOn(machine);
    List<HistoryRun> distinct = new ArrayList<>();
    Set<Object> seen = new HashSet<>();
    Object previous = "";
    for (int k = 0; k < all.size(); k++) {
      Object measurement = all.get(k).measurement();
      if (seen.add(measurement) || (k == all.size() - 1 && !measurement.equals(previous))) {
        distinct.add(all.get(k));
        previous = measurement;
      }
    }
    return distinct;
  }

  /** Returns this history with one more run, in memory only. */
  public History with(HistoryRun run) {
    return new History(Stream.concat(runs.stream(), Stream.of(run)).toList(), acceptances);
  }

  private static Path write(Path folder, Instant date, String text) throws IOException {
    Path file = folder.resolve(STAMP.format(date) + "-" + Digests.of(text) + ".json");
    AtomicFiles.write(file, text);
    return file;
  }

  private static List<Path> files(Path folder) throws IOException {
    if (!Files.exists(folder)) {
      return List.of();
    }
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .filter(file -> String.valueOf(file.getFileName()).matches("[^.].*\\.json"))
          .sorted()
          .toList();
    }
  }
}
