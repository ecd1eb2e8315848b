package org.plumbline.benchmarks.tracking.compare;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.rng.sampling.ArraySampler;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.plumbline.benchmarks.tracking.Corpus;
import org.plumbline.benchmarks.tracking.Samples;
import org.plumbline.benchmarks.tracking.results.BenchmarkId;
import org.plumbline.benchmarks.tracking.results.BenchmarkResult;
import org.plumbline.benchmarks.tracking.results.ResultSet;
import org.plumbline.core.Seeds;

/** The rule's error rates on real forks, with each project as a suite. */
@EnabledIfSystemProperty(named = "plumbline.shared", matches = ".+")
class CompareRatesTest {
  @Test
  void fiveForksASide() throws IOException {
    Counts counts = measure(5);
    assertThat(
            Samples.rate("5 forks, unchanged suites with an alarm", counts.alarms, counts.suites))
        .isLessThanOrEqualTo(0.02);
    assertThat(Samples.rate("5 forks, 10% slowdown found", counts.found, counts.slowed))
        .isGreaterThanOrEqualTo(0.60);
    assertThat(Samples.rate("5 forks, 10% slowdown called same", counts.missed, counts.slowed))
        .isLessThanOrEqualTo(0.001);
    Samples.rate("5 forks, unchanged benchmarks called same", counts.same, counts.unchanged);
  }

  /** The level is 2.5%; real forks are not normal, so with this few it is only near that. */
  @ParameterizedTest
  @ValueSource(ints = {2, 3})
  @EnabledIfSystemProperty(named = "plumbline.exhaustive", matches = "true")
  void fewerForksLosePowerButRaiseFewAlarms(int forks) throws IOException {
    Counts counts = measure(forks);
    assertThat(
            Samples.rate(
                forks + " forks, unchanged suites with an alarm", counts.alarms, counts.suites))
        .isLessThanOrEqualTo(0.03);
    Samples.rate(forks + " forks, 10% slowdown found", counts.found, counts.slowed);
    Samples.rate(forks + " forks, 10% slowdown called same", counts.missed, counts.slowed);
    Samples.rate(forks + " forks, unchanged benchmarks called same", counts.same, counts.unchanged);
  }

  private static final class Counts {
    int suites;
    int alarms;
    int unchanged;
    int same;
    int slowed;
    int found;
    int missed;
  }

  private static Counts measure(int forks) throws IOException {
    Counts counts = new Counts();
    for (List<Corpus> suite :
        Corpus.read().stream()
            .collect(Collectors.groupingBy(Corpus::project, TreeMap::new, Collectors.toList()))
            .values()) {
      for (int split :
          IntStream.range(0, 1 << 10).filter(bits -> Integer.bitCount(bits) == 5).toArray()) {
        ResultSet before = Samples.set(side(suite, split, forks));
        List<BenchmarkResult> after = side(suite, ~split, forks);
        Comparison unchanged = Comparison.of(before, Samples.set(after), CompareOptions.DEFAULT);
        counts.suites++;
        counts.alarms += unchanged.count(Verdict.REGRESSED) > 0 ? 1 : 0;
        counts.unchanged += suite.size();
        counts.same += unchanged.count(Verdict.SAME);
        for (int k = 0; k < suite.size(); k++) {
          // Slowing every benchmark in turn takes minutes, so by default one a split is.
          if (Samples.EXHAUSTIVE || k == counts.suites % suite.size()) {
            Verdict verdict = slowed(before, after, k);
            counts.slowed++;
            counts.found += verdict == Verdict.REGRESSED ? 1 : 0;
            counts.missed += verdict == Verdict.SAME ? 1 : 0;
          }
        }
      }
    }
    return counts;
  }

  private static List<BenchmarkResult> side(List<Corpus> suite, int bits, int forks) {
    int[] chosen = IntStream.range(0, 10).filter(k -> (bits >> k & 1) == 1).toArray();
    ArraySampler.shuffle(Seeds.stream(1, bits), chosen);
    return suite.stream()
        .map(
            each ->
                Samples.timed(
                    each.id(),
                    Arrays.stream(chosen).limit(forks).mapToObj(each.forks()::get).toList()))
        .toList();
  }

  private static Verdict slowed(ResultSet before, List<BenchmarkResult> after, int index) {
    BenchmarkId id = after.get(index).id();
    List<BenchmarkResult> changed = new ArrayList<>(after);
    changed.set(
        index,
        Samples.timed(
            id, after.get(index).primary().forks().stream().map(fork -> fork.times(1.1)).toList()));
    return Comparison.of(before, Samples.set(changed), CompareOptions.DEFAULT).changes().stream()
        .filter(change -> change.id().equals(id))
        .findFirst()
        .orElseThrow()
        .verdict();
  }
}
