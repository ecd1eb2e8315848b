package org.plumbline.benchmarks.tracking.ab;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.plumbline.benchmarks.tracking.compare.Change;
import org.plumbline.benchmarks.tracking.compare.CompareOptions;
import org.plumbline.benchmarks.tracking.compare.Comparison;
import org.plumbline.benchmarks.tracking.forks.Journal;
import org.plumbline.benchmarks.tracking.forks.Variant;
import org.plumbline.benchmarks.tracking.results.BenchmarkId;
import org.plumbline.benchmarks.tracking.results.ResultSet;
import org.plumbline.benchmarks.tracking.results.Shard;
import org.plumbline.core.Progress;

/**
 * Two versions, run fork by fork in turns, and compared in pairs.
 *
 * <pre>{@code
 * AbRun run = new AbRun(oldJar, newJar, options);
 * double expected = run.plan().leastSeconds();
 * Comparison verdicts = run.run(Journal.NONE, Progress.NONE).comparison();
 * }</pre>
 */
public final class AbRun {
  private final Variant before;
  private final Variant after;
  private final AbOptions options;
  private final int suiteSize;
  private final List<CasePair> pairs;
  private final CompareOptions comparison;
  private final AbPlan plan;
  private final Map<BenchmarkId, CasePair> sources = new HashMap<>();

  /** Pairs up the versions' benchmarks, and plans the run. */
  public AbRun(Variant before, Variant after, AbOptions options) {
    this.before = before;
    this.after = after;
    this.options = options;
    List<CasePair> all = CasePair.of(before.cases(), after.cases(), options.comparison().renames());
    List<CasePair> wanted = new ArrayList<>(all);
    List<Pattern> unused = new ArrayList<>();
    for (Pattern pattern : options.comparison().ignored()) {
      Predicate<CasePair> matches =
          pair -> !pair.isCommand() && pair.cases().anyMatch(c -> c.id().matches(pattern));
      wanted.removeIf(matches);
      if (all.stream().noneMatch(matches)) {
        unused.add(pattern);
      }
    }
    if (all.isEmpty()) {
      throw new IllegalArgumentException(
          "no benchmark in " + before.name() + " or " + after.name() + " matches the pattern");
    }
    if (wanted.stream().noneMatch(CasePair::inBoth)) {
      throw nothingInCommon();
    }
    Shard shard = options.shard();
    this.suiteSize = (int) wanted.stream().filter(CasePair::inBoth).count();
    this.pairs =
        IntStream.range(0, wanted.size())
            .filter(k -> k % shard.count() == shard.index() - 1)
            .mapToObj(wanted::get)
            .toList();
    this.comparison = options.comparison().withIgnored(unused);
    this.plan = AbPlan.of(pairs, options);
  }

  /** Returns what is known of the run's time. */
  public AbPlan plan() {
    return plan;
  }

  /** Runs the forks that the journal lacks. If interrupted, it returns what it has. */
  public AbResult run(Journal journal, Progress progress) throws IOException {
    return run(journal, progress, false);
  }

  /** Does the same, but stops as soon as one regression is shown. */
  public AbResult runUntilRegression(Journal journal, Progress progress) throws IOException {
    return run(journal, progress, true);
  }

  /** Returns what was run to measure a benchmark of the result. */
  public CasePair sourceOf(BenchmarkId id) {
    return requireNonNull(sources.get(id));
  }

  private AbResult run(Journal journal, Progress progress, boolean untilRegression)
      throws IOException {
    List<PairedForks> all =
        pairs.stream().map(pair -> new PairedForks(pair, options.forks().isEmpty())).toList();
    Interleaver interleaver =
        new Interleaver(before, after, options, plan.longestIteration(), journal);
    all.forEach(interleaver::resume);
    AbResult.RunEnd ending;
    try {
      Scheduler scheduler = new Scheduler(all, interleaver, options, suiteSize, progress);
      ending =
          scheduler.run(untilRegression) ? AbResult.RunEnd.COMPLETE : AbResult.RunEnd.OUT_OF_TIME;
    } catch (InterruptedException e) {
      ending = AbResult.RunEnd.after(e);
    }
    all.forEach(each -> each.after().forEach(result -> sources.put(result.id(), each.pair())));
    ResultSet old =
        ResultSet.of(before.name(), all.stream().flatMap(each -> each.before().stream()).toList());
    ResultSet now =
        ResultSet.of(after.name(), all.stream().flatMap(each -> each.after().stream()).toList());
    List<BenchmarkId> unmeasured =
        all.stream()
            .filter(each -> each.isOpen() && each.count() < AbPlan.FIRST_PAIRS)
            .map(each -> each.pair().id())
            .toList();
    Comparison verdicts = Comparison.of(old, now, comparison);
    if (unmeasured.isEmpty()
        && pairs.stream().anyMatch(CasePair::isCommand)
        && verdicts.changes().stream()
            .allMatch(change -> change.basis() == Change.Basis.ONE_SIDE)) {
      throw nothingInCommon();
    }
    return new AbResult(
        old, now, verdicts, interleaver.forks(), interleaver.reused(), ending, unmeasured);
  }

  private IllegalArgumentException nothingInCommon() {
    return new IllegalArgumentException(
        before.name()
            + " and "
            + after.name()
            + " have no benchmark in common that is selected; --rename OLD=NEW pairs up names");
  }
}
