package org.plumbline.benchmarks.tracking.ab;

import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.plumbline.benchmarks.tracking.forks.BenchmarkCase;
import org.plumbline.benchmarks.tracking.forks.ForkLimits;
import org.plumbline.benchmarks.tracking.forks.ForkResult;
import org.plumbline.benchmarks.tracking.forks.Journal;
import org.plumbline.benchmarks.tracking.forks.Variant;
import org.plumbline.core.Seeds;

/**
 * Runs one fork of each version back to back, so that a drifting machine slows both alike. Which
 * goes first is drawn for every two pairs and swapped between them. The old version goes first of
 * all, so that its time tells when the new one hangs.
 */
final class Interleaver {
  private static final int FIRST_SIDE = 1;
  private static final ForkResult ABSENT = new ForkResult(List.of(), 0, "");

  private final Variant before;
  private final Variant after;
  private final AbOptions options;
  private final double longestIteration;
  private final Journal journal;
  private int forks;
  private int reused;

  Interleaver(
      Variant before, Variant after, AbOptions options, double longestIteration, Journal journal) {
    this.before = before;
    this.after = after;
    this.options = options;
    this.longestIteration = longestIteration;
    this.journal = journal;
  }

  int forks() {
    return forks;
  }

  int reused() {
    return reused;
  }

  /** Adds the pairs that an interrupted run had finished. */
  void resume(PairedForks done) {
    while (done.count() < options.forks().orElse(Integer.MAX_VALUE)) {
      List<ForkResult> kept = journal.read(nextKey(done)).orElse(List.of());
      if (kept.size() != 2) {
        return;
      }
      done.add(kept.get(0), kept.get(1));
      forks += 2;
      reused += 2;
    }
  }

  /** Runs one more pair. */
  void run(PairedForks done) throws IOException, InterruptedException {
    CasePair pair = done.pair();
    int round = done.count();
    boolean drawn =
        round < 2
            || Seeds.stream(options.seed(), FIRST_SIDE, pair.key().hashCode(), round / 2)
                .nextBoolean();
    ForkResult old;
    ForkResult now;
    if (drawn == (round % 2 == 0)) {
      old = runOld(done);
      now = run(after, pair.after(), done, Math.max(old.seconds(), done.longestOld()));
    } else {
      now = run(after, pair.after(), done, done.longestOld());
      old = runOld(done);
    }
    if (pair.inBoth()) {
      journal.write(nextKey(done), List.of(old, now));
    }
    done.add(old, now);
    forks += pair.inBoth() ? 2 : 1;
  }

  private ForkResult runOld(PairedForks done) throws IOException, InterruptedException {
    ForkResult old = run(before, done.pair().before(), done, done.longestOld());
    if (old.hasFailed() && done.pair().isCommand()) {
      throw new IllegalArgumentException(
          "the old version (" + before.name() + ") cannot be measured: " + old.failure());
    }
    return old;
  }

  private ForkResult run(
      Variant variant, @Nullable BenchmarkCase what, PairedForks done, double oldSeconds)
      throws IOException, InterruptedException {
    if (what == null) {
      return ABSENT;
    }
    double expected = what.seconds(longestIteration);
    double timeout =
        oldSeconds > 0
            ? ForkLimits.timeoutAfter(Math.max(oldSeconds, expected))
            : ForkLimits.HOUR + ForkLimits.timeoutAfter(expected);
    return variant.run(
        what,
        done.count() + 1,
        new ForkLimits(longestIteration, options.timeoutSeconds().orElse(timeout)));
  }

  private String nextKey(PairedForks done) {
    return List.of(done.pair().key(), longestIteration, done.count()).toString();
  }
}
