package org.plumbline.benchmarks.tracking.history;

import java.time.Instant;
import java.util.List;
import java.util.regex.Pattern;
import org.plumbline.benchmarks.tracking.results.BenchmarkId;

/**
 * A record that every change up to and including one run was intended.
 *
 * @param commit that run's commit; {@code date} and {@code added} are its too
 * @param machine the label it holds for, or an empty string for every machine
 * @param benchmarks it holds for the benchmarks in whose name or label this is found
 */
public record Acceptance(
    String commit, Instant date, Instant added, String machine, Pattern benchmarks, String reason) {
  /** Returns an acceptance of what has changed up to the run. */
  public static Acceptance upTo(HistoryRun run, String machine, Pattern benchmarks, String reason) {
    return new Acceptance(run.commit(), run.date(), run.added(), machine, benchmarks, reason);
  }

  /** Tells whether it holds for the benchmark. */
  public boolean covers(BenchmarkId id) {
    return id.matches(benchmarks);
  }

  /**
   * Returns the index of the last of one machine's runs that is accepted, or −1. A machine that
   * gets to the commit later has its first run of it accepted too.
   */
  public int lastIn(List<HistoryRun> runs) {
    int last = -1;
    boolean commitSeen = commit.equals(HistoryRun.UNKNOWN);
    for (int k = 0; k < runs.size(); k++) {
      HistoryRun run = runs.get(k);
      boolean firstOfCommit = !commitSeen && run.commit().equals(commit);
      commitSeen |= firstOfCommit;
      boolean reached =
          run.date().isBefore(date) || (run.date().equals(date) && !run.added().isAfter(added));
      if ((reached || firstOfCommit) && (machine.isEmpty() || machine.equals(run.machine()))) {
        last = k;
      }
    }
    return last;
  }
}
