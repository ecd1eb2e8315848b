package org.plumbline.benchmarks.tracking.bisect;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.plumbline.benchmarks.tracking.ab.AbResult;
import org.plumbline.benchmarks.tracking.compare.Change;
import org.plumbline.benchmarks.tracking.git.Commit;
import org.plumbline.benchmarks.tracking.results.Interval;

/**
 * What a bisection found.
 *
 * @param ends the run of the good commit against the bad one
 * @param followed the regression that was searched for, or null if the ends showed none
 * @param steps where it came in, the oldest first
 * @param skipped the commits that could not be measured, each with the reason
 * @param forks how many forks there were, those of {@code ends} included
 * @param reusedForks how many of them an interrupted run had finished
 */
public record BisectResult(
    AbResult ends,
    @Nullable Change followed,
    List<SlowdownStep> steps,
    Map<Commit, String> skipped,
    int forks,
    int reusedForks,
    AbResult.RunEnd ending) {
  /**
   * A slowdown, and the commits that may have caused it.
   *
   * @param commits one, or a range that could not be narrowed; the oldest first
   * @param slowdown the cost after them over the cost before, with its 95% interval
   */
  public record SlowdownStep(List<Commit> commits, Interval slowdown) {}

  /** Returns every commit that may have caused the slowdown, or a part of it. */
  public List<Commit> candidates() {
    return steps.stream().flatMap(step -> step.commits.stream()).toList();
  }
}
