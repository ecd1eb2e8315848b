package org.plumbline.benchmarks.tracking.ab;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.commons.rng.UniformRandomProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.plumbline.benchmarks.tracking.Corpus;
import org.plumbline.benchmarks.tracking.Samples;
import org.plumbline.benchmarks.tracking.compare.BenchmarkVerdict;
import org.plumbline.benchmarks.tracking.compare.Comparison;
import org.plumbline.benchmarks.tracking.compare.Gate;
import org.plumbline.benchmarks.tracking.forks.Journal;
import org.plumbline.benchmarks.tracking.results.BenchmarkId;
import org.plumbline.benchmarks.tracking.results.Fork;
import org.plumbline.benchmarks.tracking.results.Shard;
import org.plumbline.core.Progress;
import org.plumbline.core.Seeds;

/** Replays the real schedule and rule. The manual quotes the rates. */
class AbRatesTest {
  @ParameterizedTest
  @CsvSource({"5, 0.85", "10, 0.93"})
  @EnabledIfSystemProperty(named = "plumbline.shared", matches = ".+")
  @EnabledIfSystemProperty(named = "plumbline.exhaustive", matches = "true")
  void findsRealSlowdownsInProjectsThatItWasNotTunedOn(int cost, double leastFound)
      throws IOException {
    List<List<Corpus>> projects = DrawnVariant.projects();
    int suites = 2000;
    int found = 0;
    int same = 0;
    int passed = 0;
    int failed = 0;
    int undecided = 0;
    for (int seed = 0; seed < suites; seed++) {
      UniformRandomProvider random = Seeds.stream(seed);
      List<Corpus> project = projects.get(seed % projects.size());
      Map<BenchmarkId, Supplier<Fork>> forks = new LinkedHashMap<>();
      project.forEach(each -> forks.put(each.id(), DrawnVariant.resampled(each, random)));
      BenchmarkId slowed = project.get(random.nextInt(project.size())).id();
      Comparison slower = replay(forks, slowed, 1.1, cost, seed);
      passed += slower.gate().outcome() == Gate.Outcome.PASS ? 1 : 0;
      BenchmarkVerdict verdict = verdict(slower, slowed);
      found += verdict == BenchmarkVerdict.REGRESSED ? 1 : 0;
      same += verdict == BenchmarkVerdict.SAME ? 1 : 0;
      Gate.Outcome unchanged = replay(forks, slowed, 1, cost, seed).gate().outcome();
      failed += unchanged == Gate.Outcome.FAULT ? 1 : 0;
      undecided += unchanged != Gate.Outcome.FAULT && unchanged != Gate.Outcome.PASS ? 1 : 0;
    }
    String at = "ab at the cost of " + cost + " forks a side, ";
    Samples.rate(at + "a 10% slowdown passes", passed, suites);
    Samples.rate(at + "unchanged suites undecided", undecided, suites);
    assertThat(Samples.rate(at + "10% slowdowns called same", same, suites)).isLessThan(0.005);
    assertThat(Samples.rate(at + "unchanged suites failed", failed, suites)).isLessThan(0.02);
    assertThat(Samples.rate(at + "10% slowdowns found", found, suites)).isGreaterThan(leastFound);
  }

  /** With this noise, stopping at the first fixed-size test that passes fails a tenth or more. */
  @Test
  void repeatedLooksKeepTheLevelOfBothVerdicts() throws IOException {
    int runs = Samples.EXHAUSTIVE ? 4000 : 200;
    BenchmarkId id = Samples.id("a");
    int failed = 0;
    int passed = 0;
    for (int seed = 0; seed < runs; seed++) {
      Supplier<Fork> noisy = DrawnVariant.normal(0.2, Seeds.stream(seed));
      failed +=
          verdict(replay(Map.of(id, noisy), id, 1, 90, seed), id) == BenchmarkVerdict.REGRESSED
              ? 1
              : 0;
      Supplier<Fork> quiet = DrawnVariant.normal(0.03, Seeds.stream(seed));
      passed +=
          verdict(replay(Map.of(id, quiet), id, 1.05, 90, seed), id) == BenchmarkVerdict.SAME
              ? 1
              : 0;
    }
    assertThat(Samples.rate("ab, 20% normal noise, unchanged, failed", failed, runs))
        .isLessThanOrEqualTo(0.025);
    assertThat(Samples.rate("ab, 3% normal noise, 5% slower, same", passed, runs))
        .isLessThanOrEqualTo(0.05);
  }

  private static Comparison replay(
      Map<BenchmarkId, Supplier<Fork>> forks,
      BenchmarkId slowed,
      double factor,
      int cost,
      long seed)
      throws IOException {
    List<BenchmarkId> ids = List.copyOf(forks.keySet());
    return new AbRun(
            new DrawnVariant("old", ids, (id, number) -> forks.get(id).get()),
            new DrawnVariant(
                "new",
                ids,
                (id, number) -> forks.get(id).get().times(id.equals(slowed) ? factor : 1)),
            DrawnVariant.untilDecided(cost * ids.size(), Shard.WHOLE, seed))
        .run(Journal.NONE, Progress.NONE)
        .comparison();
  }

  static BenchmarkVerdict verdict(Comparison comparison, BenchmarkId id) {
    return comparison.changes().stream()
        .filter(row -> row.id().equals(id))
        .findFirst()
        .orElseThrow()
        .verdict();
  }
}
