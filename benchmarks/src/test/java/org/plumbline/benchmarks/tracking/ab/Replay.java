package org.plumbline.benchmarks.tracking.ab;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.plumbline.benchmarks.tracking.Samples;
import org.plumbline.benchmarks.tracking.ab.Job.Side;
import org.plumbline.benchmarks.tracking.compare.CompareOptions;
import org.plumbline.benchmarks.tracking.compare.Comparison;
import org.plumbline.benchmarks.tracking.compare.Verdict;
import org.plumbline.benchmarks.tracking.results.BenchmarkId;
import org.plumbline.benchmarks.tracking.results.BenchmarkResult;
import org.plumbline.benchmarks.tracking.results.Fork;
import org.plumbline.benchmarks.tracking.results.ResultSet;
import org.plumbline.core.Progress;

/** Runs the real schedule on forks that a function supplies, each taking one second. */
record Replay(List<ForkRunner.Slot> slots, Comparison comparison) {
  /** Ten iterations of one second: a plan expects 10.8 s a fork, with JMH's start. */
  static Job job(BenchmarkId id) {
    Case each = new Case(id, new Case.Phase(5, 1), new Case.Phase(5, 1), 1, List.of());
    return new Job(id, Map.of(Side.OLD, each, Side.NEW, each));
  }

  static Plan plan(int screeningForks, int forks, int totalForks) {
    return new Plan(0, screeningForks, forks, Double.POSITIVE_INFINITY, totalForks);
  }

  static Replay of(List<Job> jobs, Plan plan, long seed, Function<ForkRunner.Slot, Fork> forks)
      throws IOException, InterruptedException {
    List<ForkRunner.Slot> slots = new ArrayList<>();
    ForkRunner runner =
        slot -> {
          slots.add(slot);
          BenchmarkResult result = Samples.timed(slot.job().id(), List.of(forks.apply(slot)));
          return new ForkRunner.Outcome(List.of(result), 1, "", false);
        };
    List<Tally> tallies = new Interleaver(plan, runner, seed, Progress.NONE).run(jobs);
    return new Replay(
        slots,
        Comparison.of(side(tallies, Side.OLD), side(tallies, Side.NEW), CompareOptions.DEFAULT));
  }

  Verdict verdict(BenchmarkId id) {
    return comparison.changes().stream()
        .filter(c -> c.id().equals(id))
        .findFirst()
        .orElseThrow()
        .verdict();
  }

  private static ResultSet side(List<Tally> tallies, Side side) {
    return ResultSet.of(
        "", tallies.stream().flatMap(tally -> tally.results(side).stream()).toList());
  }
}
