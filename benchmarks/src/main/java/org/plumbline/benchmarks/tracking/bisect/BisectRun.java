package org.plumbline.benchmarks.tracking.bisect;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.rng.sampling.ListSampler;
import org.plumbline.benchmarks.tracking.ab.AbOptions;
import org.plumbline.benchmarks.tracking.ab.AbResult;
import org.plumbline.benchmarks.tracking.ab.AbRun;
import org.plumbline.benchmarks.tracking.compare.BenchmarkVerdict;
import org.plumbline.benchmarks.tracking.compare.Change;
import org.plumbline.benchmarks.tracking.forks.BenchmarkCase;
import org.plumbline.benchmarks.tracking.forks.ForkLimits;
import org.plumbline.benchmarks.tracking.forks.ForkResult;
import org.plumbline.benchmarks.tracking.forks.Journal;
import org.plumbline.benchmarks.tracking.forks.Variant;
import org.plumbline.benchmarks.tracking.git.BuildRecipe;
import org.plumbline.benchmarks.tracking.git.Commit;
import org.plumbline.core.Progress;
import org.plumbline.core.Seeds;

/**
 * Finds the commit that made a benchmark slower. It runs the two ends as {@code ab} does until a
 * regression is shown, and then searches for that one by a {@link Bisection}.
 */
public final class BisectRun {
  private static final int ORDER = 2;

  /** Builds commits. */
  @FunctionalInterface
  public interface CommitBuilder {
    /** Returns the commit ready to run, or throws {@link BuildRecipe.BuildFailure}. */
    Variant build(Commit commit) throws IOException, InterruptedException;
  }

  private final List<Commit> chain;
  private final CommitBuilder builder;
  private final AbOptions options;
  private final Journal journal;
  private final Progress progress;
  private final Map<Commit, Variant> built = new HashMap<>();
  private final Map<Commit, String> skipped = new LinkedHashMap<>();
  private double longestFork;
  private int forks;
  private int reused;

  /** Takes the commits from the good one to the bad one, each the parent of the next. */
  public BisectRun(
      List<Commit> chain,
      CommitBuilder builder,
      AbOptions options,
      Journal journal,
      Progress progress) {
    this.chain = chain;
    this.builder = builder;
    this.options = options;
    this.journal = journal;
    this.progress = progress;
  }

  /** Runs what the journal lacks. If interrupted while searching, it returns the range so far. */
  public BisectResult run() throws IOException, InterruptedException {
    int last = chain.size() - 1;
    AbRun run = new AbRun(variant(0), variant(last), options);
    AbResult ends = run.runUntilRegression(journal, progress);
    Change worst =
        ends.comparison().changes().stream()
            .filter(change -> change.verdict() == BenchmarkVerdict.REGRESSED)
            .max(Comparator.comparingDouble(change -> change.slowdown().low()))
            .orElse(null);
    if (worst == null) {
      return new BisectResult(
          ends, null, List.of(), skipped, ends.forks(), ends.reusedForks(), ends.ending());
    }
    FollowedRow row =
        new FollowedRow(worst, run.sourceOf(worst.id()).id(), run.plan().longestIteration());
    Bisection search =
        new Bisection(
            new Bisection.CommitRange(0, last, row.rise()),
            Math.log1p(options.comparison().threshold()),
            (low, middle, high, number) -> round(row, List.of(low, middle, high), number));
    AbResult.RunEnd ending = AbResult.RunEnd.COMPLETE;
    try {
      search.run();
    } catch (InterruptedException e) {
      ending = AbResult.RunEnd.after(e);
    }
    List<BisectResult.SlowdownStep> steps =
        search.spans().stream()
            .map(
                span ->
                    new BisectResult.SlowdownStep(
                        chain.subList(span.from() + 1, span.to() + 1), span.rise().exp()))
            .toList();
    return new BisectResult(
        ends, worst, steps, skipped, ends.forks() + forks, ends.reusedForks() + reused, ending);
  }

  private Optional<double[]> round(FollowedRow row, List<Integer> places, int number)
      throws IOException, InterruptedException {
    String key = List.of(row.change().id(), places, number).toString();
    List<ForkResult> round = journal.read(key).orElse(List.of());
    if (round.size() == places.size()) {
      reused += round.size();
    } else {
      try {
        round = measure(row, places, number);
      } catch (BuildRecipe.BuildFailure unusable) {
        skipped.put(chain.get(places.get(1)), String.valueOf(unusable.getMessage()));
        return Optional.empty();
      }
      journal.write(key, round);
    }
    forks += round.size();
    progress.update("Forks, with " + (places.get(2) - places.get(0)) + " commits left", forks, 0);
    return Optional.of(round.stream().mapToDouble(row::logCost).toArray());
  }

  /** Every three rounds, each version takes each place once. */
  private List<ForkResult> measure(FollowedRow row, List<Integer> places, int number)
      throws IOException, InterruptedException {
    List<Variant> variants = new ArrayList<>();
    for (int place : places) {
      variants.add(variant(place));
    }
    List<Integer> order = new ArrayList<>(List.of(0, 1, 2));
    if (number < order.size()) {
      // An end goes first of all, so that its time tells when the middle one hangs.
      Collections.swap(order, 1, 2);
    } else {
      ListSampler.shuffle(Seeds.stream(options.seed(), ORDER, places.get(1), number / 3), order);
    }
    Collections.rotate(order, number);
    ForkResult[] round = new ForkResult[order.size()];
    for (int k : order) {
      round[k] = fork(row, variants.get(k));
      if (Double.isNaN(row.logCost(round[k]))) {
        String why = variants.get(k).name() + " cannot be measured: " + row.whyNot(round[k]);
        throw k == 1 ? new BuildRecipe.BuildFailure(why) : new IllegalArgumentException(why);
      }
      longestFork = Math.max(longestFork, round[k].seconds());
    }
    return List.of(round);
  }

  private ForkResult fork(FollowedRow row, Variant variant)
      throws IOException, InterruptedException {
    for (BenchmarkCase each : variant.cases()) {
      if (each.id().equals(row.source())) {
        double timeout =
            ForkLimits.timeoutAfter(Math.max(longestFork, each.seconds(row.longestIteration())));
        return variant.run(
            each,
            forks / 3 + 1,
            new ForkLimits(
                row.longestIteration(),
                options
                    .timeoutSeconds()
                    .orElse(timeout + (longestFork > 0 ? 0 : ForkLimits.HOUR))));
      }
    }
    return new ForkResult(List.of(), 0, "");
  }

  private Variant variant(int place) throws IOException, InterruptedException {
    Commit commit = chain.get(place);
    Variant variant = built.get(commit);
    if (variant == null) {
      variant = builder.build(commit);
      built.put(commit, variant);
    }
    return variant;
  }
}
