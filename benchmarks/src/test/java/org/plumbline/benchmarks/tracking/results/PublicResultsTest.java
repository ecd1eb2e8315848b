package org.plumbline.benchmarks.tracking.results;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.plumbline.benchmarks.tracking.Samples;
import org.plumbline.benchmarks.tracking.compare.CompareOptions;
import org.plumbline.benchmarks.tracking.compare.Comparison;

/** Reads 27 result files of other projects, against what another program reads in them. */
@EnabledIfSystemProperty(named = "plumbline.shared", matches = ".+")
class PublicResultsTest {
  @ParameterizedTest
  @CsvFileSource(resources = "../public-results.csv")
  void scoresUnitsAndDirectionsAreRight(
      String file, int count, int forks, String modes, String units, double scores, double bytes)
      throws IOException {
    Path path = Path.of(System.getProperty("plumbline.shared"), "data", "jmh", file);
    List<BenchmarkResult> results =
        JmhResults.parse(file, new String(Files.readAllBytes(path), UTF_8));
    assertThat(results).hasSize(count);
    assertThat(results.stream().mapToInt(r -> r.primary().forks().size()).sum()).isEqualTo(forks);
    assertThat(results.stream().map(r -> r.id().mode().label())).containsOnly(modes.split(" "));
    assertThat(results.stream().map(r -> r.primary().unit())).containsOnly(units.split(" "));
    // The sums differ only in their order.
    assertThat(results.stream().mapToDouble(r -> r.primary().score()).sum())
        .isCloseTo(scores, withinPercentage(1e-10));
    assertThat(
            results.stream()
                .filter(r -> r.allocation() != null)
                .mapToDouble(r -> r.allocation().score())
                .sum())
        .isCloseTo(bytes, withinPercentage(1e-10));

    ResultSet read = JmhResults.read(path);
    ResultSet doubled =
        Samples.set(read.results().stream().map(PublicResultsTest::doubled).toList());
    assertThat(Comparison.of(read, doubled, CompareOptions.DEFAULT).changes())
        .hasSameSizeAs(read.results())
        .allSatisfy(
            change ->
                assertThat(change.slowdown().estimate())
                    .isCloseTo(change.after().unit().startsWith("ops/") ? 0.5 : 2, within(1e-9)));
  }

  private static BenchmarkResult doubled(BenchmarkResult result) {
    Measurement old = result.primary();
    List<Fork> forks = old.forks().stream().map(fork -> fork.times(2)).toList();
    return new BenchmarkResult(
        result.id(),
        new Measurement(2 * old.score(), old.unit(), forks, 0),
        Map.of(),
        Map.of(),
        "");
  }
}
