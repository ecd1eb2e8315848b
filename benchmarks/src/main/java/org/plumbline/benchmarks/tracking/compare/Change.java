package org.plumbline.benchmarks.tracking.compare;

import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import org.plumbline.benchmarks.tracking.results.BenchmarkId;
import org.plumbline.benchmarks.tracking.results.Interval;
import org.plumbline.benchmarks.tracking.results.Measurement;

/**
 * The verdict on one metric of one benchmark.
 *
 * @param before the old measurement, in the new one's unit; null if the benchmark was added
 * @param after the new measurement; null if the benchmark is missing
 * @param slowdown new cost over old cost, so above 1 is worse in every mode, with its own 95%
 *     interval; NaN where there is no ratio
 * @param forksNeeded where undecided, the forks a side that would decide it 4 times in 5, if the
 *     ratio and the noise are as measured
 */
public record Change(
    BenchmarkId id,
    Metric metric,
    @Nullable Measurement before,
    @Nullable Measurement after,
    Verdict verdict,
    Basis basis,
    Interval slowdown,
    OptionalInt forksNeeded) {

  /** What a verdict, or the lack of one, rests on. */
  public enum Basis {
    /** A test on the forks' means. */
    FORKS,
    /** A test on the forks' trimmed means, where stray iterations blur the plain means. */
    TYPICAL_ITERATIONS,
    /** Screening forks alone, which can clear a benchmark but not convict it. */
    SCREENING,
    /** Both versions allocate less than one object per operation. */
    NO_ALLOCATION,
    /** The ratio is above the plain limit; no test was asked for. */
    PLAIN_LIMIT,
    /** One side has a single fork. */
    ONE_FORK,
    /** One side is a summary without raw data. */
    NO_RAW_DATA,
    /** A score was printed with too few digits to tell a change from rounding. */
    ROUNDED,
    /** A score is zero, negative or not finite. */
    UNUSABLE_SCORE,
    /** Only one version has the benchmark. */
    ONE_SIDE
  }

  Change judged(Verdict newVerdict, Basis newBasis, Interval newSlowdown) {
    return new Change(
        id, metric, before, after, newVerdict, newBasis, newSlowdown, OptionalInt.empty());
  }

  Change undecided(Basis newBasis, Interval newSlowdown, OptionalInt needed) {
    return new Change(
        id, metric, before, after, Verdict.INCONCLUSIVE, newBasis, newSlowdown, needed);
  }
}
