package org.plumbline.benchmarks.tracking.ab;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.plumbline.benchmarks.tracking.forks.ForkResult;
import org.plumbline.benchmarks.tracking.results.BenchmarkId;
import org.plumbline.benchmarks.tracking.results.BenchmarkResult;
import org.plumbline.benchmarks.tracking.results.Fork;

/** The forks that one benchmark has finished so far, in pairs. */
final class PairedForks {
  private final CasePair pair;
  private final boolean sequential;
  private final List<BenchmarkResult> before = new ArrayList<>();
  private final List<BenchmarkResult> after = new ArrayList<>();
  private final Map<BenchmarkId, Integer> appearances = new LinkedHashMap<>();
  private boolean failed;
  private int count;
  private double seconds;
  private double longestOld;

  PairedForks(CasePair pair, boolean sequential) {
    this.pair = pair;
    this.sequential = sequential;
  }

  CasePair pair() {
    return pair;
  }

  /** Returns the number of pairs. */
  int count() {
    return count;
  }

  double seconds() {
    return seconds;
  }

  double secondsPerPair() {
    return count == 0 ? 0 : seconds / count;
  }

  /** Returns the time of the old version's longest fork. */
  double longestOld() {
    return longestOld;
  }

  /** Tells whether another pair could add to a verdict. */
  boolean isOpen() {
    return count == 0 || (pair.inBoth() && !failed);
  }

  List<BenchmarkResult> before() {
    return before;
  }

  List<BenchmarkResult> after() {
    return after;
  }

  /** Adds a pair. A version that lacks the benchmark has a fork without results. */
  void add(ForkResult old, ForkResult now) {
    count++;
    seconds += old.seconds() + now.seconds();
    longestOld = Math.max(longestOld, old.seconds());
    List<BenchmarkResult> oldResults = old.results();
    if (pair.isCommand() && oldResults.size() == 1 && now.results().size() == 1) {
      // A harness such as hyperfine names its one benchmark after the command, which differs.
      BenchmarkResult only = oldResults.get(0);
      BenchmarkId id = only.id().withName(now.results().get(0).id().name());
      oldResults =
          List.of(
              new BenchmarkResult(
                  id, only.primary(), only.secondaries(), only.settings(), only.failure()));
    }
    oldResults.forEach(result -> before.add(result.mapForks(this::marked)));
    now.results().forEach(result -> after.add(result.mapForks(this::marked)));
    addCrash(old, before, after);
    addCrash(now, after, before);
    addDropouts(now);
  }

  /** A harness may leave out a benchmark that crashed, and still end with status 0. */
  private void addDropouts(ForkResult now) {
    now.results().stream()
        .map(BenchmarkResult::id)
        .distinct()
        .forEach(id -> appearances.merge(id, 1, Integer::sum));
    appearances.forEach(
        (id, times) -> {
          if (times < count && !now.hasFailed()) {
            after.add(BenchmarkResult.crashed(id, "some runs have no result for it"));
          }
        });
  }

  private Fork marked(Fork fork) {
    Fork paired = fork.pairedAs(Integer.toString(count));
    return sequential ? paired.sequential() : paired;
  }

  /** A failed fork names no benchmark, so the names come from the forks that ran. */
  private void addCrash(ForkResult fork, List<BenchmarkResult> own, List<BenchmarkResult> other) {
    if (fork.hasFailed()) {
      failed = true;
      List<BenchmarkId> ids =
          (own.isEmpty() ? other : own).stream().map(BenchmarkResult::id).distinct().toList();
      for (BenchmarkId id : ids.isEmpty() ? List.of(pair.id()) : ids) {
        own.add(BenchmarkResult.crashed(id, fork.failure()));
      }
    }
  }
}
