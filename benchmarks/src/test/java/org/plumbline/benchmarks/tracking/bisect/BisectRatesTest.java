package org.plumbline.benchmarks.tracking.bisect;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.commons.rng.UniformRandomProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.plumbline.benchmarks.tracking.Corpus;
import org.plumbline.benchmarks.tracking.Samples;
import org.plumbline.benchmarks.tracking.ab.AbResult;
import org.plumbline.benchmarks.tracking.ab.DrawnVariant;
import org.plumbline.benchmarks.tracking.forks.Journal;
import org.plumbline.benchmarks.tracking.git.BuildRecipe;
import org.plumbline.benchmarks.tracking.git.Commit;
import org.plumbline.benchmarks.tracking.results.BenchmarkId;
import org.plumbline.benchmarks.tracking.results.Fork;
import org.plumbline.benchmarks.tracking.results.Shard;
import org.plumbline.core.Progress;
import org.plumbline.core.Seeds;

/** Bisects made-up histories of 16 commits. The manual quotes the rates. */
class BisectRatesTest {
  private static final BenchmarkId ID = Samples.id("a");
  private static final List<Commit> CHAIN =
      IntStream.range(0, 16)
          .mapToObj(k -> new Commit(Integer.toString(k), List.of(), "", ""))
          .toList();

  private final Set<Integer> unbuildable = new HashSet<>();
  private Journal journal = Journal.NONE;
  private int forksLeft = Integer.MAX_VALUE;

  @Test
  @EnabledIfSystemProperty(named = "plumbline.shared", matches = ".+")
  void seldomNamesAWrongCommitOnRealForks() throws Exception {
    List<Corpus> corpus = DrawnVariant.projects().stream().flatMap(List::stream).toList();
    int tries = Samples.EXHAUSTIVE ? 3000 : 150;
    int right = 0;
    int wrong = 0;
    int ranges = 0;
    int[] forks = new int[tries];
    for (int seed = 0; seed < tries; seed++) {
      UniformRandomProvider random = Seeds.stream(seed);
      int guilty = 1 + random.nextInt(15);
      BisectResult result =
          bisect(
              k -> k < guilty ? 1 : 1.15,
              DrawnVariant.resampled(corpus.get(seed % corpus.size()), random));
      List<List<Integer>> steps = steps(result);
      boolean misleads = steps.stream().anyMatch(step -> !step.contains(guilty));
      right += steps.equals(List.of(List.of(guilty))) ? 1 : 0;
      wrong += misleads ? 1 : 0;
      ranges += !misleads && result.candidates().size() > 1 ? 1 : 0;
      forks[seed] = result.forks();
    }
    Arrays.sort(forks);
    System.out.println("bisect, median forks: " + forks[tries / 2]);
    Samples.rate("bisect names a range that holds the commit", ranges, tries);
    assertThat(Samples.rate("bisect names a wrong commit or range", wrong, tries))
        .isLessThanOrEqualTo(0.02);
    assertThat(Samples.rate("bisect names the commit alone", right, tries)).isGreaterThan(0.85);
  }

  @Test
  void findsEveryPlace() throws Exception {
    for (int guilty : IntStream.range(1, 16).toArray()) {
      assertThat(quietly(k -> k < guilty ? 1 : 1.15)).containsExactly(List.of(guilty));
    }
  }

  @Test
  void namesBothOfTwoSteps() throws Exception {
    assertThat(quietly(k -> (k < 3 ? 1 : 1.1) * (k < 12 ? 1 : 1.15)))
        .containsExactly(List.of(3), List.of(12));
    assertThat(quietly(k -> (k < 9 ? 1 : 1.1) * (k < 10 ? 1 : 1.1)))
        .containsExactly(List.of(9), List.of(10));
  }

  @Test
  void skipsWhatDoesNotBuildOrRunAndThenNamesARangeOnlyIfItMust() throws Exception {
    unbuildable.add(7);
    assertThat(quietly(k -> k == 8 ? Double.NaN : k < 11 ? 1 : 1.15)).containsExactly(List.of(11));
    assertThat(quietly(k -> k == 8 ? Double.NaN : k < 8 ? 1 : 1.15))
        .containsExactly(List.of(7, 8, 9));
  }

  @Test
  void aCreepGetsNoCulpritAndNoChangeGetsNoSearch() throws Exception {
    assertThat(quietly(k -> Math.pow(1.01, k))).isNotEmpty().allMatch(step -> step.size() > 1);
    assertThat(quietly(k -> 1)).isEmpty();
  }

  @Test
  void anInterruptedSearchGivesItsRangeAndResumes(@TempDir Path state) throws Exception {
    journal = Journal.open(state, List.of());
    Supplier<Fork> forks = DrawnVariant.normal(0.002, Seeds.stream(1));
    forksLeft = 20;
    BisectResult partial = bisect(k -> k < 5 ? 1 : 1.3, forks);
    assertThat(partial.ending()).isEqualTo(AbResult.RunEnd.INTERRUPTED);
    assertThat(steps(partial)).containsExactly(List.of(1, 2, 3, 4, 5, 6, 7));
    forksLeft = Integer.MAX_VALUE;
    BisectResult resumed = bisect(k -> k < 5 ? 1 : 1.3, forks);
    assertThat(resumed.reusedForks()).isEqualTo(partial.forks());
    assertThat(steps(resumed)).containsExactly(List.of(5));
  }

  private List<List<Integer>> quietly(IntToDoubleFunction level) throws Exception {
    return steps(bisect(level, DrawnVariant.normal(0.02, Seeds.stream(1))));
  }

  /** A commit whose level is NaN crashes. */
  private BisectResult bisect(IntToDoubleFunction level, Supplier<Fork> forks) throws Exception {
    BisectRun.CommitBuilder builder =
        commit -> {
          double factor = level.applyAsDouble(CHAIN.indexOf(commit));
          if (unbuildable.contains(CHAIN.indexOf(commit))) {
            throw new BuildRecipe.BuildFailure("planted");
          }
          return new DrawnVariant(
              commit.hash(),
              List.of(ID),
              (id, number) -> {
                if (forksLeft-- == 0) {
                  throw new InterruptedException();
                }
                return Double.isNaN(factor) ? null : forks.get().times(factor);
              });
        };
    return new BisectRun(
            CHAIN, builder, DrawnVariant.untilDecided(450, Shard.WHOLE, 1), journal, Progress.NONE)
        .run();
  }

  private static List<List<Integer>> steps(BisectResult result) {
    return result.steps().stream()
        .map(step -> step.commits().stream().map(CHAIN::indexOf).toList())
        .toList();
  }
}
