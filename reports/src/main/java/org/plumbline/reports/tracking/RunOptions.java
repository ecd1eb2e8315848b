package org.plumbline.reports.tracking;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.plumbline.benchmarks.tracking.history.HistoryRun;
import org.plumbline.benchmarks.tracking.results.ResultSet;
import org.plumbline.reports.cli.Environment;
import org.plumbline.reports.document.Numbers;
import picocli.CommandLine.Option;

/** What a harness does not record about a run, with defaults, as a picocli mixin. */
final class RunOptions {
  @Option(
      names = "--commit",
      paramLabel = "ID",
      description = "Default: git's HEAD in the current folder.")
  private @Nullable String commit;

  @Option(
      names = "--date",
      paramLabel = "TIME",
      description = "Orders the runs: 2025-01-31, or 2025-01-31T12:00:00+01:00 (default: now).")
  private @Nullable String date;

  @Option(
      names = "--machine",
      paramLabel = "LABEL",
      description = "Only runs of one label are compared (default: system, CPU and cores).")
  private @Nullable String machine;

  @Option(names = "--jdk", paramLabel = "TEXT", description = "Default: as the results record it.")
  private @Nullable String jdk;

  Optional<String> machine() {
    return Optional.ofNullable(machine);
  }

  /** Refuses the options that describe a new run, for a command that was given none. */
  void requireMachineOnly() {
    if (commit != null || date != null || jdk != null) {
      throw new IllegalArgumentException(
          "--commit, --date and --jdk describe RESULTS, and none are given");
    }
  }

  HistoryRun run(ResultSet results) throws InterruptedException {
    Instant now = Instant.now();
    return new HistoryRun(
        commit == null ? head() : filled("--commit", commit),
        date == null ? now : instant(date),
        now,
        machine == null ? thisMachine() : filled("--machine", machine),
        jdk == null ? recordedJdk(results) : filled("--jdk", jdk),
        results.results());
  }

  /** An unset variable in a CI script gives an empty value. */
  private static String filled(String option, String value) {
    if (value.isBlank()) {
      throw new IllegalArgumentException(option + " is empty");
    }
    return value.strip();
  }

  /** Not the host's name, which changes with every CI job. */
  private static String thisMachine() {
    Environment here = Environment.current();
    return here.os() + ", " + here.cpu() + ", " + Numbers.count(here.cores(), "core");
  }

  private static String recordedJdk(ResultSet results) {
    Map<String, String> settings = results.results().get(0).settings();
    String version = settings.getOrDefault("jdkVersion", HistoryRun.UNKNOWN);
    return settings.containsKey("vmName") ? version + " (" + settings.get("vmName") + ")" : version;
  }

  private static String head() throws InterruptedException {
    try {
      Process git =
          new ProcessBuilder("git", "rev-parse", "HEAD")
              .redirectError(ProcessBuilder.Redirect.DISCARD)
              .start();
      try (InputStream out = git.getInputStream()) {
        String hash = new String(out.readAllBytes(), UTF_8).strip();
        return git.waitFor() == 0 ? hash : HistoryRun.UNKNOWN;
      }
    } catch (IOException noGit) {
      return HistoryRun.UNKNOWN;
    }
  }

  /** Reads ISO 8601, and git's "2025-01-31 12:00:00 +0100". A time without an offset is UTC. */
  private static Instant instant(String text) {
    String iso =
        text.strip()
            .replaceFirst(" (?=\\d)", "T")
            .replaceFirst("(?<=:\\d\\d) ?([-+]\\d\\d):?(\\d\\d)$", "$1:$2");
    try {
      if (!iso.contains("T")) {
        return LocalDate.parse(iso).atStartOfDay(ZoneOffset.UTC).toInstant();
      }
      return OffsetDateTime.parse(iso.matches(".*T.*[-+Z].*") ? iso : iso + "Z").toInstant();
    } catch (DateTimeParseException e) {
      throw new IllegalArgumentException(
          "--date must be like 2025-01-31 or 2025-01-31T12:00:00Z, but is \"" + text + "\"", e);
    }
  }
}
