package org.plumbline.benchmarks.tracking.ab;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.apache.commons.rng.sampling.ListSampler;
import org.plumbline.benchmarks.tracking.ab.ForkRunner.Outcome;
import org.plumbline.benchmarks.tracking.ab.ForkRunner.Slot;
import org.plumbline.benchmarks.tracking.ab.Job.Side;
import org.plumbline.core.Progress;
import org.plumbline.core.Seeds;

/**
 * Runs a plan in rounds. A round takes the benchmarks in a random order and runs one fork of each
 * jar back to back, so that a drifting machine slows both alike. Which jar goes first is drawn for
 * every two rounds and swapped between them.
 *
 * <p>Screening only chooses the suspects. Their verdicts rest on fresh forks, which are independent
 * of that choice, so correcting for the suspects alone holds the whole suite's false-alarm rate.
 */
final class Interleaver {
  private static final int ORDER = 0;
  private static final int FIRST_SIDE = 1;

  private final Plan plan;
  private final ForkRunner runner;
  private final long seed;
  private final Progress progress;
  private double seconds;
  private int forks;
  private int reused;

  Interleaver(Plan plan, ForkRunner runner, long seed, Progress progress) {
    this.plan = plan;
    this.runner = runner;
    this.seed = seed;
    this.progress = progress;
  }

  List<Tally> run(List<Job> jobs) throws IOException, InterruptedException {
    List<Tally> tallies = jobs.stream().map(Tally::new).toList();
    if (plan.screens()) {
      stage("Screening forks", tallies, plan.screeningForks(), true);
      stage("Confirming forks", suspects(tallies), plan.forks(), false);
    } else {
      stage("Forks", tallies, plan.forks(), false);
    }
    return tallies;
  }

  int forks() {
    return forks;
  }

  int reused() {
    return reused;
  }

  private void stage(String task, List<Tally> tallies, int rounds, boolean screening)
      throws IOException, InterruptedException {
    int start = forks;
    for (int round = 0; round < rounds; round++) {
      // Setup code may have made the first round far longer than planned.
      if (screening && round > 0 && seconds * (round + 1) / round > 0.6 * plan.seconds()) {
        return;
      }
      boolean first = round == 0;
      List<Tally> order = new ArrayList<>(tallies);
      order.removeIf(tally -> !first && !tally.isComparable());
      ListSampler.shuffle(Seeds.stream(seed, ORDER, screening ? 1 : 0, round), order);
      long total =
          (long) forks
              - start
              + order.stream().mapToLong(tally -> tally.job().cases().size()).sum()
              + 2L * (rounds - round - 1) * order.stream().filter(Tally::isComparable).count();
      for (Tally tally : order) {
        for (Side side : sides(tally.job(), round)) {
          Slot slot = new Slot(tally.job(), side, screening, round);
          Outcome outcome = runner.run(slot);
          tally.add(slot, outcome);
          seconds += outcome.seconds();
          forks++;
          reused += outcome.reused() ? 1 : 0;
          progress.update(task, forks - start, total);
        }
      }
    }
  }

  private List<Side> sides(Job job, int round) {
    if (!job.inBoth()) {
      return List.copyOf(job.cases().keySet());
    }
    boolean drawn = Seeds.stream(seed, FIRST_SIDE, job.key().hashCode(), round / 2).nextBoolean();
    return drawn == (round % 2 == 0) ? List.of(Side.OLD, Side.NEW) : List.of(Side.NEW, Side.OLD);
  }

  /** Takes the most suspect, and then as many more as the screening's own times say will fit. */
  private List<Tally> suspects(List<Tally> tallies) {
    List<Tally> ranked =
        tallies.stream()
            .filter(Tally::isComparable)
            .map(tally -> Map.entry(tally, tally.suspicion()))
            .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
            .map(Map.Entry::getKey)
            .toList();
    List<Tally> suspects = new ArrayList<>();
    double left = plan.seconds() - seconds;
    for (Tally tally : ranked) {
      double cost = plan.forks() * tally.secondsPerPair();
      if (suspects.isEmpty() || cost <= left) {
        suspects.add(tally);
        left -= cost;
      }
    }
    return suspects;
  }
}
