package org.plumbline.benchmarks.tracking.ab;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.rng.UniformRandomProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.plumbline.benchmarks.tracking.Samples;
import org.plumbline.benchmarks.tracking.compare.BenchmarkVerdict;
import org.plumbline.benchmarks.tracking.compare.CompareOptions;
import org.plumbline.benchmarks.tracking.compare.Comparison;
import org.plumbline.benchmarks.tracking.compare.Looks;
import org.plumbline.benchmarks.tracking.forks.Journal;
import org.plumbline.benchmarks.tracking.forks.Variant;
import org.plumbline.benchmarks.tracking.results.BenchmarkId;
import org.plumbline.benchmarks.tracking.results.BenchmarkResult;
import org.plumbline.benchmarks.tracking.results.Fork;
import org.plumbline.benchmarks.tracking.results.Results;
import org.plumbline.benchmarks.tracking.results.Shard;
import org.plumbline.core.Progress;
import org.plumbline.core.Seeds;

class AbRunTest {
  private static final List<BenchmarkId> IDS =
      Stream.of("a", "b", "c", "d").map(Samples::id).toList();
  private static final BenchmarkId SLOWED = IDS.get(1);

  private final List<String> starts = new ArrayList<>();
  private int interruptAt = -1;

  @Test
  void theSharesOfTheLooksSumToOne() {
    double sum =
        IntStream.rangeClosed(1, 1000).filter(Looks::isLook).mapToDouble(Looks::share).sum();
    assertThat(sum).isCloseTo(1, within(1e-12));
  }

  @Test
  void aSettledBenchmarkStopsAndTheSuspectGetsTheForks() throws IOException {
    AbResult result = run(1000, Shard.WHOLE, Journal.NONE);
    assertThat(result.ending()).isEqualTo(AbResult.RunEnd.COMPLETE);
    assertThat(result.comparison().count(BenchmarkVerdict.SAME)).isEqualTo(3);
    assertThat(AbRatesTest.verdict(result.comparison(), SLOWED))
        .isEqualTo(BenchmarkVerdict.REGRESSED);
    assertThat(starts).filteredOn("old a"::equals).hasSizeLessThanOrEqualTo(3);
    assertThat(starts).filteredOn("old b"::equals).hasSizeGreaterThanOrEqualTo(8);
  }

  @Test
  void theBudgetBoundsTheForks() throws IOException {
    assertThat(run(11, Shard.WHOLE, Journal.NONE).ending()).isEqualTo(AbResult.RunEnd.OUT_OF_TIME);
    assertThat(starts).hasSize(22);
  }

  @Test
  void aFixedRunIsBalancedAndCancelsDrift() throws IOException {
    DrawnVariant.Draw drifting =
        (id, number) -> {
          starts.add("");
          return Fork.of(Math.pow(1.01, starts.size()));
        };
    AbOptions options =
        new AbOptions(
            OptionalInt.of(10),
            OptionalDouble.empty(),
            OptionalDouble.empty(),
            Shard.WHOLE,
            1,
            CompareOptions.DEFAULT);
    AbResult result =
        new AbRun(
                new DrawnVariant("old", IDS, drifting),
                new DrawnVariant("new", IDS, drifting),
                options)
            .run(Journal.NONE, Progress.NONE);
    assertThat(starts).hasSize(80);
    assertThat(result.comparison().changes())
        .allSatisfy(row -> assertThat(row.slowdown().estimate()).isCloseTo(1, within(1e-9)));
  }

  @Test
  void savedShardsJoinToTheVerdictsOfOneRun() throws IOException {
    List<BenchmarkResult> before = new ArrayList<>();
    List<BenchmarkResult> after = new ArrayList<>();
    for (int part = 1; part <= 3; part++) {
      AbResult shard = run(1000, new Shard(part, 3), Journal.NONE);
      before.addAll(Results.parse("old", Results.toJson(shard.before().results())));
      after.addAll(Results.parse("new", Results.toJson(shard.after().results())));
    }
    assertThat(
            Comparison.of(Samples.set(before), Samples.set(after), CompareOptions.DEFAULT)
                .changes())
        .isEqualTo(run(1000, Shard.WHOLE, Journal.NONE).comparison().changes());
  }

  @Test
  void anInterruptedRunReportsWhatItHasAndResumesWithWholePairs(@TempDir Path state)
      throws IOException {
    AbResult whole = run(1000, Shard.WHOLE, Journal.NONE);
    for (int stop : new int[] {3, 21, 25}) {
      Journal journal = Journal.open(state, List.of(stop));
      starts.clear();
      interruptAt = stop;
      AbResult partial = run(1000, Shard.WHOLE, journal);
      assertThat(partial.ending()).isEqualTo(AbResult.RunEnd.INTERRUPTED);
      assertThat(partial.forks()).isEqualTo(stop - 1);
      assertThat(partial.unmeasured()).hasSize(stop == 3 ? 4 : 0);
      interruptAt = -1;
      AbResult resumed = run(1000, Shard.WHOLE, journal);
      assertThat(resumed.reusedForks()).isEqualTo(stop - 1);
      assertThat(resumed.comparison().changes()).isEqualTo(whole.comparison().changes());
    }
  }

  @Test
  void aCrashOnTheNewSideIsAFaultWhateverTheOldSideDid() throws IOException {
    // The benchmark a crashes late, b on both sides, c on the old side alone, and d is new.
    Variant before =
        new DrawnVariant(
            "old", IDS.subList(0, 3), (id, number) -> id.name().equals("a") ? Fork.of(1) : null);
    Variant after =
        new DrawnVariant(
            "new",
            IDS,
            (id, number) ->
                id.name().equals("c") || (id.name().equals("a") && number == 1)
                    ? Fork.of(1)
                    : null);
    AbResult result =
        new AbRun(before, after, DrawnVariant.untilDecided(100, Shard.WHOLE, 1))
            .run(Journal.NONE, Progress.NONE);
    assertThat(result.comparison().changes())
        .filteredOn(row -> row.verdict().isFault())
        .extracting(row -> row.id().name())
        .containsExactlyInAnyOrder("a", "b", "d");
  }

  private AbResult run(int pairs, Shard shard, Journal journal) throws IOException {
    return new AbRun(
            variant("old", 1), variant("new", 1.12), DrawnVariant.untilDecided(pairs, shard, 1))
        .run(journal, Progress.NONE);
  }

  /** Only the slowed benchmark is noisy. A fork's score depends on its place alone. */
  private Variant variant(String side, double factor) {
    return new DrawnVariant(
        side,
        IDS,
        (id, number) -> {
          if (starts.size() == interruptAt) {
            throw new InterruptedException();
          }
          starts.add(side + " " + id.name());
          UniformRandomProvider random = Seeds.stream(side.hashCode(), IDS.indexOf(id), number);
          return id.equals(SLOWED)
              ? DrawnVariant.normal(0.06, random).get().times(factor)
              : DrawnVariant.normal(0.001, random).get();
        });
  }
}
