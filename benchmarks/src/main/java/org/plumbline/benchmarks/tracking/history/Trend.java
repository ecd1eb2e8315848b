package org.plumbline.benchmarks.tracking.history;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.TreeMap;
import org.plumbline.benchmarks.tracking.compare.BenchmarkProblem;
import org.plumbline.benchmarks.tracking.compare.BenchmarkVerdict;
import org.plumbline.benchmarks.tracking.compare.Judgement;
import org.plumbline.benchmarks.tracking.compare.Metric;
import org.plumbline.benchmarks.tracking.results.BenchmarkId;
import org.plumbline.benchmarks.tracking.results.Interval;

/**
 * The verdict on one metric of one benchmark over a machine's runs. Runs are counted from 0, as in
 * {@link HistoryCheck#runs}.
 *
 * @param slowdown for a step or creep, the cost now over the cost before; otherwise the latest
 *     run's over the usual; with a 95% interval
 * @param since the first run after the step, or where the creep begins
 * @param steps every step, whether accepted, undone or too weak to fail
 * @param noise the standard deviation between runs, as a share; NaN with too few runs
 * @param resolution the step, as a share, that would be found half the time five runs on
 * @param runsNeeded how many more runs it takes to decide
 * @param problems what is unsound about its latest run, each with what was seen
 * @param suspect whether it is undecided, and yet looks too bad to pass
 */
public record Trend(
    BenchmarkId id,
    Metric metric,
    String unit,
    List<RunScore> points,
    BenchmarkVerdict verdict,
    TrendShape finding,
    Interval slowdown,
    OptionalInt since,
    List<LevelChange> steps,
    double noise,
    double resolution,
    OptionalInt runsNeeded,
    Map<BenchmarkProblem, String> problems,
    boolean suspect)
    implements Judgement {
  /** Copies the lists. */
  public Trend {
    points = List.copyOf(points);
    steps = List.copyOf(steps);
    problems = Collections.unmodifiableMap(new TreeMap<>(problems));
  }

  /** What lies behind the verdict. */
  public enum TrendShape {
    /** No change is found. */
    STEADY,
    /** The level moved at one run. */
    STEP,
    /** The level moved a little at a time. */
    CREEP,
    /** The latest run is slow: a spike, or the start of a step. */
    SLOW_RUN,
    /** A step up is likely, but not yet beyond the false-alarm rate. */
    LIKELY_STEP,
    /** Nearly all of the suite moved together, which the machine may have caused. */
    COMMON_MOVE,
    /** There are too few runs to know the noise. */
    FEW_RUNS,
    /** The noise would hide a step of a quarter. */
    NOISY,
    /** The latest run has no usable score for it. */
    ABSENT
  }

  /**
   * One run's score.
   *
   * @param fitted the level or the line there, in the same unit; NaN for a spike, or with too few
   *     runs
   */
  public record RunScore(int run, double score, double fitted, boolean spike) {}

  /**
   * A change of level.
   *
   * @param run the first run after it
   * @param slowdown the new level's cost over the one before
   */
  public record LevelChange(int run, double slowdown) {}

  @Override
  public boolean involvesNone() {
    return since.isPresent() && involvesNone(since.getAsInt());
  }

  /** Tells whether the level is none just before a run, or else at it. */
  public boolean involvesNone(int run) {
    boolean noneBefore = false;
    for (RunScore point : points) {
      boolean none = point.fitted() == 0;
      if (point.run() == run) {
        return none != noneBefore && run > points.get(0).run();
      }
      noneBefore = point.spike() ? noneBefore : none;
    }
    return false;
  }

  /** Returns this trend with its verdict taken back. */
  Trend undecided(
      TrendShape why,
      Interval shown,
      OptionalInt from,
      Map<BenchmarkProblem, String> found,
      boolean isSuspect) {
    return new Trend(
        id,
        metric,
        unit,
        points,
        BenchmarkVerdict.INCONCLUSIVE,
        why,
        shown,
        from,
        steps,
        noise,
        resolution,
        OptionalInt.empty(),
        found,
        isSuspect);
  }
}
