package org.plumbline.benchmarks.tracking.ab;

import java.util.List;
import org.plumbline.benchmarks.tracking.compare.Comparison;
import org.plumbline.benchmarks.tracking.forks.ProcessRunner;
import org.plumbline.benchmarks.tracking.results.BenchmarkId;
import org.plumbline.benchmarks.tracking.results.ResultSet;

/**
 * What an interleaved run measured and concluded.
 *
 * @param before the old version's forks, marked so that a later comparison judges them alike
 * @param forks how many forks there were, on both sides together
 * @param reusedForks how many of them an interrupted run had finished
 * @param unmeasured the benchmarks that got too few forks for any test, because the run was stopped
 */
public record AbResult(
    ResultSet before,
    ResultSet after,
    Comparison comparison,
    int forks,
    int reusedForks,
    RunEnd ending,
    List<BenchmarkId> unmeasured) {
  /** Why the run ended. */
  public enum RunEnd {
    /** Every benchmark was decided, or had all the forks that it may have. */
    COMPLETE,
    OUT_OF_TIME,
    INTERRUPTED;

    /** Returns the ending of a run that this stopped. */
    public static RunEnd after(InterruptedException stop) {
      return stop instanceof ProcessRunner.OutOfTimeException ? OUT_OF_TIME : INTERRUPTED;
    }
  }

  /** Tells whether the verdicts stand for the whole selection. */
  public boolean isWhole() {
    return ending != RunEnd.INTERRUPTED && unmeasured.isEmpty();
  }
}
