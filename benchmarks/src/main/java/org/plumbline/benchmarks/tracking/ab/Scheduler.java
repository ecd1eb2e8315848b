package org.plumbline.benchmarks.tracking.ab;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import org.apache.commons.rng.sampling.ListSampler;
import org.plumbline.benchmarks.tracking.compare.Looks;
import org.plumbline.benchmarks.tracking.compare.SequentialRule;
import org.plumbline.core.Progress;
import org.plumbline.core.Seeds;

/**
 * Decides which benchmark runs next. All get their first pairs in rounds, each round in a random
 * order. Then the likeliest suspect, for its cost, runs on to its next look, until all are settled
 * or the time is spent. The order affects what is found, but never the false alarms.
 */
final class Scheduler {
  private static final int ORDER = 0;

  /** Looks beyond so many pairs are only for benchmarks that are quick. */
  private static final int MOST_SLOW_PAIRS = 90;

  private static final double QUICK_SECONDS = 120;

  /** Between 0, which would spend all on one noisy suspect, and 1, which would follow none up. */
  private static final double COST_EXPONENT = 0.4;

  private record Candidate(PairedForks forks, int look, double priority) {}

  private final List<PairedForks> all;
  private final Interleaver interleaver;
  private final AbOptions options;
  private final int suiteSize;
  private final Progress progress;
  private double spent;

  /** Takes the size of the whole suite, since a shard must stop only at the whole suite's level. */
  Scheduler(
      List<PairedForks> all,
      Interleaver interleaver,
      AbOptions options,
      int suiteSize,
      Progress progress) {
    this.all = all;
    this.interleaver = interleaver;
    this.options = options;
    this.suiteSize = suiteSize;
    this.progress = progress;
    this.spent = all.stream().mapToDouble(PairedForks::seconds).sum();
  }

  /** Runs the forks, if asked only until one regression is shown. Tells whether time sufficed. */
  boolean run(boolean untilRegression) throws IOException, InterruptedException {
    return rounds(options.forks().orElse(AbPlan.FIRST_PAIRS))
        && (options.forks().isPresent() || followSuspects(untilRegression));
  }

  private boolean rounds(int count) throws IOException, InterruptedException {
    long total = all.stream().mapToLong(each -> each.pair().inBoth() ? 2L * count : 1).sum();
    double budget = options.budgetSeconds().orElse(Double.POSITIVE_INFINITY);
    for (int round = 0; round < count; round++) {
      List<PairedForks> order = new ArrayList<>(all);
      ListSampler.shuffle(Seeds.stream(options.seed(), ORDER, round), order);
      for (PairedForks each : order) {
        if (each.isOpen() && each.count() == round) {
          if (spent + each.secondsPerPair() > budget) {
            return false;
          }
          runPair(each, "Forks", total);
        }
      }
    }
    return true;
  }

  private boolean followSuspects(boolean untilRegression) throws IOException, InterruptedException {
    double round = all.stream().mapToDouble(PairedForks::secondsPerPair).sum();
    double budget = options.budgetSeconds().orElse(AbPlan.usualBudget(round));
    PriorityQueue<Candidate> queue =
        new PriorityQueue<>(Comparator.comparingDouble(Candidate::priority).reversed());
    boolean found = false;
    for (PairedForks each : all) {
      found |= enqueue(each, queue);
    }
    boolean enoughTime = true;
    while (!queue.isEmpty() && !(found && untilRegression)) {
      Candidate next = queue.remove();
      PairedForks forks = next.forks;
      String task = "Forks, with " + (queue.size() + 1) + " undecided";
      while (forks.isOpen() && forks.count() < next.look) {
        if (spent + forks.secondsPerPair() > budget) {
          enoughTime = false;
          break;
        }
        runPair(forks, task, 0);
      }
      // A look that the budget cut short has used its share of the level, and is the last.
      found |= forks.count() == next.look && enqueue(forks, queue);
    }
    return enoughTime;
  }

  /** Queues the benchmark unless it is settled, and tells whether it has regressed. */
  private boolean enqueue(PairedForks forks, PriorityQueue<Candidate> queue) {
    if (!forks.isOpen()) {
      return false;
    }
    int pairs = forks.count();
    int look = Looks.after(pairs);
    if (look > pairs && !Looks.isLook(pairs)) {
      // An interruption fell between two looks.
      queue.add(new Candidate(forks, look, Double.POSITIVE_INFINITY));
      return false;
    }
    SequentialRule.Outlook outlook =
        SequentialRule.outlook(forks.before(), forks.after(), options.comparison(), suiteSize);
    boolean affordable = look <= MOST_SLOW_PAIRS || look * forks.secondsPerPair() <= QUICK_SECONDS;
    if (!outlook.settled() && look > pairs && affordable) {
      double cost = (look - pairs) * forks.secondsPerPair();
      queue.add(new Candidate(forks, look, outlook.promise() / Math.pow(cost, COST_EXPONENT)));
    }
    return outlook.regressed();
  }

  private void runPair(PairedForks forks, String task, long total)
      throws IOException, InterruptedException {
    double earlier = forks.seconds();
    interleaver.run(forks);
    spent += forks.seconds() - earlier;
    progress.update(task, interleaver.forks(), total);
  }
}
