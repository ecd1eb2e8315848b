package org.plumbline.benchmarks.tracking.compare;

import java.util.Map;
import org.plumbline.benchmarks.tracking.results.BenchmarkId;
import org.plumbline.benchmarks.tracking.results.Interval;

/** The verdict on one metric of one benchmark, from a comparison or from a history. */
public interface Judgement {
  /** Returns the benchmark. */
  BenchmarkId id();

  /** Returns the metric. */
  Metric metric();

  /** Returns the verdict. */
  BenchmarkVerdict verdict();

  /** Returns the new cost over the old with its own 95% interval, or NaN where there is none. */
  Interval slowdown();

  /** Tells whether one side counts as none, so that the slowdown shows only a direction. */
  boolean involvesNone();

  /** Returns what is unsound about the benchmark, each with what was seen. */
  Map<BenchmarkProblem, String> problems();

  /** Tells whether it is undecided, and yet looks too bad to pass. */
  boolean suspect();
}
