package org.plumbline.benchmarks.tracking.ab;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.plumbline.benchmarks.tracking.ab.ForkRunner.Outcome;
import org.plumbline.benchmarks.tracking.ab.ForkRunner.Slot;
import org.plumbline.benchmarks.tracking.ab.Job.Side;
import org.plumbline.benchmarks.tracking.results.BenchmarkResult;
import org.plumbline.benchmarks.tracking.results.Fork;
import org.plumbline.benchmarks.tracking.results.Measurement;
import org.plumbline.benchmarks.tracking.results.ResultSet;

/** The forks that one job has finished so far. */
final class Tally {
  private final Job job;
  private final List<BenchmarkResult> before = new ArrayList<>();
  private final List<BenchmarkResult> after = new ArrayList<>();
  private final Map<Side, String> failures = new EnumMap<>(Side.class);
  private double seconds;
  private int forks;

  Tally(Job job) {
    this.job = job;
  }

  Job job() {
    return job;
  }

  /** Returns why the jars that failed did so. */
  Map<Side, String> failures() {
    return failures;
  }

  /** Tells whether more forks could lead to a verdict. */
  boolean isComparable() {
    return job.inBoth() && failures.isEmpty();
  }

  double secondsPerPair() {
    return 2 * seconds / forks;
  }

  void add(Slot slot, Outcome outcome) {
    seconds += outcome.seconds();
    forks++;
    if (outcome.results().isEmpty()) {
      failures.put(slot.side(), outcome.failure());
    }
    for (BenchmarkResult result : outcome.results()) {
      Measurement bytes = result.allocation();
      (slot.side() == Side.OLD ? before : after)
          .add(
              new BenchmarkResult(
                  result.id(),
                  marked(result.primary(), slot),
                  bytes == null ? null : marked(bytes, slot),
                  result.settings()));
    }
  }

  /** Returns a side's forks; none if one failed, since the survivors are no fair sample. */
  List<BenchmarkResult> results(Side side) {
    if (failures.containsKey(side)) {
      return List.of();
    }
    return side == Side.OLD ? before : after;
  }

  double suspicion() {
    double most = Double.NEGATIVE_INFINITY;
    for (BenchmarkResult old : ResultSet.of("", before).results()) {
      for (BenchmarkResult now : ResultSet.of("", after).results()) {
        if (old.id().params().equals(now.id().params())) {
          most = Math.max(most, Suspicion.of(old, now));
        }
      }
    }
    return most;
  }

  private static Measurement marked(Measurement measurement, Slot slot) {
    List<Fork> marked = new ArrayList<>();
    for (Fork fork : measurement.forks()) {
      Fork paired = fork.pairedAs(Integer.toString(slot.round() + 1));
      marked.add(slot.screening() ? paired.forScreening() : paired);
    }
    return new Measurement(measurement.score(), measurement.unit(), marked, 0);
  }
}
