package org.plumbline.benchmarks.tracking.history;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.plumbline.benchmarks.tracking.internal.Digests;
import org.plumbline.benchmarks.tracking.internal.WholeFiles;
import org.plumbline.benchmarks.tracking.results.Results;

/**
 * The runs and the acceptances in a folder.
 *
 * <p>Each is a file of its own, named by its date and content, that appears whole and is never
 * changed. So writers need no lock, and branches of a git repository merge without conflict.
 *
 * @param runs oldest first
 */
public record History(List<Run> runs, List<Acceptance> acceptances) {
  private static final String RUNS = "runs";
  private static final String ACCEPTED = "accepted";
  private static final DateTimeFormatter STAMP =
      DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmss'Z'", Locale.ROOT).withZone(ZoneOffset.UTC);

  /** Puts the runs in order. */
  public History {
    runs = runs.stream().sorted(Run.ORDER).toList();
    acceptances = List.copyOf(acceptances);
  }

  /** Reads the folder. One that does not exist is an empty history. */
  public static History read(Path folder) throws IOException {
    List<Run> runs = new ArrayList<>();
    for (Path file : files(folder.resolve(RUNS))) {
      runs.add(HistoryFormat.readRun(file.toString(), content(file)));
    }
    List<Acceptance> acceptances = new ArrayList<>();
    for (Path file : files(folder.resolve(ACCEPTED))) {
      acceptances.add(HistoryFormat.readAcceptance(file.toString(), content(file)));
    }
    return new History(runs, acceptances);
  }

  /** Records a run in the folder, and returns its file. */
  public static Path add(Path folder, Run run) throws IOException {
    return write(folder.resolve(RUNS), run.date(), HistoryFormat.write(run));
  }

  /** Records an acceptance in the folder, and returns its file. */
  public static Path add(Path folder, Acceptance acceptance) throws IOException {
    return write(folder.resolve(ACCEPTED), acceptance.date(), HistoryFormat.write(acceptance));
  }

  /** Returns the machine labels, in the order of their first runs. */
  public List<String> machines() {
    return runs.stream().map(Run::machine).distinct().toList();
  }

  /** Returns one machine's runs, oldest first. */
  public List<Run> runsOn(String machine) {
    return runs.stream().filter(run -> run.machine().equals(machine)).toList();
  }

  /** Returns this history with one more run, in memory only. */
  public History with(Run run) {
    return new History(Stream.concat(runs.stream(), Stream.of(run)).toList(), acceptances);
  }

  private static Path write(Path folder, Instant date, String text) throws IOException {
    Path file = folder.resolve(STAMP.format(date) + "-" + Digests.of(text) + ".json");
    WholeFiles.write(file, text);
    return file;
  }

  private static byte[] content(Path file) throws IOException {
    if (Files.size(file) > Results.MAX_BYTES) {
      throw new IllegalArgumentException(
          file + " is larger than " + (Results.MAX_BYTES >> 20) + " MiB");
    }
    return Files.readAllBytes(file);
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
