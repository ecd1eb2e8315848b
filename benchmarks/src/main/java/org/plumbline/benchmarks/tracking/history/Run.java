package org.plumbline.benchmarks.tracking.history;

import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import org.plumbline.benchmarks.tracking.results.BenchmarkResult;

/**
 * One run of a suite, as a history keeps it.
 *
 * @param date orders the runs
 * @param added when it was recorded, which orders runs of one date
 * @param machine a label; only runs with the same one are compared
 * @param results their scores count, since the noise that matters is that between runs
 */
public record Run(
    String commit,
    Instant date,
    Instant added,
    String machine,
    String jdk,
    List<BenchmarkResult> results) {
  /** Stands for a commit or a JDK that is not known. */
  public static final String UNKNOWN = "unknown";

  static final Comparator<Run> ORDER = Comparator.comparing(Run::date).thenComparing(Run::added);

  private static final Instant END = Instant.parse("+10000-01-01T00:00:00Z");

  /** Checks that the date can name a file, and copies the results. */
  public Run {
    if (date.isBefore(Instant.EPOCH) || !date.isBefore(END)) {
      throw new IllegalArgumentException("the date " + date + " is not from 1970 to 9999");
    }
    results = List.copyOf(results);
  }

  /** Returns the commit, cut to ten characters if it is a full hash. */
  public String shortCommit() {
    return commit.matches("\\p{XDigit}{40,}") ? commit.substring(0, 10) : commit;
  }
}
