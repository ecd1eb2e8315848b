package org.plumbline.benchmarks.tracking.compare;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.rng.sampling.ArraySampler;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.plumbline.benchmarks.tracking.Corpus;
import org.plumbline.benchmarks.tracking.Samples;
import org.plumbline.benchmarks.tracking.results.BenchmarkResult;
import org.plumbline.benchmarks.tracking.results.Fork;
import org.plumbline.benchmarks.tracking.results.Measurement;
import org.plumbline.benchmarks.tracking.results.ResultSet;
import org.plumbline.core.Seeds;

/**
 * The gate's error rates on real forks, with each project as a suite. In the order of their names,
 * every other project is for tuning the rule, and the rest are only for these figures.
 */
@EnabledIfSystemProperty(named = "plumbline.shared", matches = ".+")
class CompareRatesTest {
  private static final double LEVEL = 0.025;

  @ParameterizedTest
  @ValueSource(strings = {"tuning", "held out"})
  void fiveForksASide(String half) throws IOException {
    Rates rates = measure(5, half);
    assertThat(rates.failed).isLessThanOrEqualTo(0.02);
    assertThat(rates.notPassed).isLessThanOrEqualTo(0.05);
    assertThat(rates.found).isGreaterThanOrEqualTo(0.60);
    assertThat(rates.calledSame).isLessThanOrEqualTo(0.001);
  }

  @ParameterizedTest
  @CsvSource({"2, tuning", "2, held out", "3, tuning", "3, held out"})
  @EnabledIfSystemProperty(named = "plumbline.exhaustive", matches = "true")
  void fewerForksLosePowerButKeepTheLevel(int forks, String half) throws IOException {
    assertThat(measure(forks, half).failed).isLessThanOrEqualTo(LEVEL);
  }

  private record Rates(double failed, double notPassed, double found, double calledSame) {}

  private static Rates measure(int forks, String half) throws IOException {
    List<List<Corpus>> projects =
        List.copyOf(
            Corpus.read().stream()
                .collect(Collectors.groupingBy(Corpus::project, TreeMap::new, Collectors.toList()))
                .values());
    List<Gate.Outcome> unchanged = new ArrayList<>();
    List<BenchmarkVerdict> slowed = new ArrayList<>();
    List<Gate.Outcome> doubled = new ArrayList<>();
    int slowedPasses = 0;
    int partlySlowedPasses = 0;
    for (int project = half.equals("tuning") ? 0 : 1; project < projects.size(); project += 2) {
      List<Corpus> suite = projects.get(project);
      for (int split :
          IntStream.range(0, 1 << 10).filter(bits -> Integer.bitCount(bits) == 5).toArray()) {
        ResultSet before = Samples.set(side(suite, split, forks));
        List<BenchmarkResult> after = side(suite, ~split, forks);
        unchanged.add(slowed(before, after, 0, 1, 0).gate().outcome());
        // The benchmarks take turns at being slowed: in each split one, or for the manual five.
        for (int turn = 0; turn < (Samples.EXHAUSTIVE ? 5 : 1); turn++) {
          int index = slowed.size() % suite.size();
          Comparison comparison = slowed(before, after, index, 1.1, forks);
          slowedPasses += comparison.gate().outcome() == Gate.Outcome.PASS ? 1 : 0;
          slowed.add(
              comparison.changes().stream()
                  .filter(change -> change.id().equals(suite.get(index).id()))
                  .findFirst()
                  .orElseThrow()
                  .verdict());
        }
        if (Samples.EXHAUSTIVE) {
          int index = doubled.size() % suite.size();
          doubled.add(slowed(before, after, index, 2, forks).gate().outcome());
          Gate.Outcome partly = slowed(before, after, index, 10, 2).gate().outcome();
          partlySlowedPasses += partly == Gate.Outcome.PASS ? 1 : 0;
        }
      }
    }
    String what = forks + " forks, " + half + ", ";
    Samples.rate(what + "a 10% slowdown passes", slowedPasses, slowed.size());
    if (Samples.EXHAUSTIVE) {
      Samples.rate(
          what + "a doubling passes",
          Collections.frequency(doubled, Gate.Outcome.PASS),
          doubled.size());
      Samples.rate(what + "two forks ten times slower pass", partlySlowedPasses, doubled.size());
    }
    return new Rates(
        Samples.rate(
            what + "unchanged suites that fail",
            Collections.frequency(unchanged, Gate.Outcome.FAULT),
            unchanged.size()),
        Samples.rate(
            what + "unchanged suites that do not pass",
            unchanged.size() - Collections.frequency(unchanged, Gate.Outcome.PASS),
            unchanged.size()),
        Samples.rate(
            what + "10% slowdown found",
            Collections.frequency(slowed, BenchmarkVerdict.REGRESSED),
            slowed.size()),
        Samples.rate(
            what + "10% slowdown called same",
            Collections.frequency(slowed, BenchmarkVerdict.SAME),
            slowed.size()));
  }

  private static List<BenchmarkResult> side(List<Corpus> suite, int bits, int forks) {
    int[] chosen = IntStream.range(0, 10).filter(k -> (bits >> k & 1) == 1).toArray();
    ArraySampler.shuffle(Seeds.stream(1, bits), chosen);
    return suite.stream()
        .map(
            each ->
                BenchmarkResult.of(
                    each.id(),
                    Measurement.of(
                        "s/op",
                        Arrays.stream(chosen).limit(forks).mapToObj(each.forks()::get).toList())))
        .toList();
  }

  private static Comparison slowed(
      ResultSet before, List<BenchmarkResult> after, int index, double factor, int slowForks) {
    BenchmarkResult one = after.get(index);
    List<Fork> forks = new ArrayList<>(one.primary().forks());
    forks.subList(0, slowForks).replaceAll(fork -> fork.times(factor));
    List<BenchmarkResult> changed = new ArrayList<>(after);
    changed.set(index, BenchmarkResult.of(one.id(), Measurement.of("s/op", forks)));
    return Comparison.of(before, Samples.set(changed), CompareOptions.DEFAULT);
  }
}
