package org.plumbline.benchmarks.tracking.results;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HarnessesTest {
  static final String GOOGLE =
      """
      {"context": {}, "benchmarks": [
        {"name": "a/8", "run_type": "iteration", "iterations": 90, "real_time": 1, "cpu_time": 1,
         "time_unit": "us", "total_allocated_bytes": 1024, "items_per_second": 5},
        {"name": "a/8", "run_type": "iteration", "iterations": 90, "real_time": 3, "time_unit": "us"},
        {"name": "a/8_mean", "run_type": "aggregate", "real_time": 2, "time_unit": "us"},
        {"name": "a_BigO", "run_type": "aggregate", "real_coefficient": 2},
        {"name": "only_mean", "run_type": "aggregate", "real_time": 7, "time_unit": "ns"},
        {"name": "bad", "error_occurred": true, "error_message": "no GPU", "real_time": 0},
        {"name": "off", "skipped": true, "skip_message": "no AVX", "real_time": 0}]}
      """;
  static final String GO =
      """
      pkg: x/y
      BenchmarkA-8   \t 100\t 1000 ns/op\t 5.5 MB/s\t 64 B/op\t 1 allocs/op
      BenchmarkA-8   \t a line of its own
           100\t 3000 ns/op\t 5.5 MB/s\t 64 B/op\t 1 allocs/op
      --- FAIL: BenchmarkBad
      --- SKIP: BenchmarkOff
      FAIL\tx/y\t1s
      pkg: x/z
      BenchmarkA-8   \t 100\t 7 ns/op
      BenchmarkPanics-8\tpanic: no
      FAIL\tx/z\t1s
      """;
  static final String HYPERFINE =
      """
      {"results": [{"command": "./a.sh 1.5", "mean": 2e-6, "times": [1e-6, 3e-6], "exit_codes": [0, 0]},
                   {"command": "b", "mean": 1, "times": [1], "exit_codes": [null]}]}
      """;
  static final String DOTNET =
      """
      {"Benchmarks": [
        {"FullName": "N.T.A", "DisplayInfo": "T.A: Job-QWERTY(Runtime=8) [N=1]",
         "Statistics": {"Mean": 2000}, "Memory": {"BytesAllocatedPerOperation": 64}},
        {"FullName": "N.T.A", "DisplayInfo": "T.A: ShortRun [N=1]", "Statistics": null}]}
      """;
  static final String PYTEST =
      "{\"benchmarks\": [{\"fullname\": \"t.py::a[1.5]\", \"stats\": {\"mean\": 2e-6, \"data\": [1e-6, 3e-6]}}]}";
  static final String PLAIN =
      """
      [{"name": "a", "unit": "ms", "value": 0.001}, {"name": "a", "unit": "µs", "value": 3},
       {"name": "rate", "unit": "requests/s", "value": 9}, {"name": "size", "unit": "MB", "value": 9},
       {"name": "hits", "unit": "%", "value": 9, "better": "higher"}]
      """;
  static final List<String> ALL = List.of(GOOGLE, GO, HYPERFINE, DOTNET, PYTEST, PLAIN);

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "0, a/8, 2",
    "1, BenchmarkA-8, 2",
    "2, ./a.sh 1.5, 2",
    "3, N.T.A, 1",
    "4, t.py::a[1.5], 1",
    "5, a, 2"
  })
  void eachGivesItsMeanAndItsSamplesHoweverItWasSaved(int harness, String name, int samples)
      throws IOException {
    String text = ALL.get(harness);
    BenchmarkResult first = read(text).results().get(0);
    assertThat(first.id().name()).isEqualTo(name);
    assertThat(first.primary().in("ns/op").score()).isCloseTo(2000, within(1e-9));
    assertThat(first.primary().forks()).hasSize(samples);
    assertThat(Results.parse("", Results.toJson(read(text).results())))
        .isEqualTo(read(text).results());
    Path saved =
        Files.writeString(
            folder.resolve("saved"),
            "\uFEFF" + text.replace("\n", "\r\n"),
            StandardCharsets.UTF_16LE);
    assertThat(Results.read(saved).results().toString()).isEqualTo(read(text).results().toString());
  }

  @Test
  void failuresSkipsAndAllocationComeThrough() {
    assertThat(rows(GOOGLE)).containsExactly("a/8 64.0", "only", "bad crashed");
    assertThat(read(GOOGLE).warnings()).containsExactly("off was skipped in input: no AVX");
    assertThat(rows(GO))
        .containsExactly(
            "BenchmarkA-8 (pkg=x/y) 64.0",
            "BenchmarkBad (pkg=x/y) crashed",
            "BenchmarkA-8 (pkg=x/z)",
            "BenchmarkPanics-8 (pkg=x/z) crashed");
    assertThat(rows(HYPERFINE)).containsExactly("./a.sh 1.5", "b crashed");
    assertThat(rows(DOTNET))
        .containsExactly("N.T.A (job=(Runtime=8)) 64.0", "N.T.A (job=ShortRun) crashed");
  }

  @Test
  void aPlainListsDirectionIsKnownOrAskedFor() {
    assertThat(read(PLAIN).results())
        .extracting(result -> result.id().mode().higherIsBetter())
        .containsExactly(false, true, false, true);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> read(PLAIN.replace("MB", "points")))
        .withMessageContaining("'points' needs \"better\"");
  }

  @Test
  void criterionGivesOnlyItsLatestRun() throws IOException {
    for (String run : List.of("base", "new", "change")) {
      Path saved = Files.createDirectories(folder.resolve("fib/20").resolve(run));
      Files.writeString(
          saved.resolve("estimates.json"),
          "{\"mean\": {\"point_estimate\": " + run.length() + "}}");
      if (!run.equals("change")) {
        Files.writeString(saved.resolve("benchmark.json"), "{\"full_id\": \"fib/20\"}");
      }
    }
    assertThat(Results.read(folder).results())
        .containsExactly(
            BenchmarkResult.of(BenchmarkId.of("fib/20"), Measurement.ofSamples("ns/op", 3)));
    assertThat(Results.read(folder.resolve("fib/20/base")).results().get(0).primary().score())
        .isEqualTo(4);
  }

  @ParameterizedTest
  @ValueSource(strings = {"hello", "{\"a\": 1}"})
  void anUnknownFileGetsTheListOfKinds(String text) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> read(text))
        .withMessageContainingAll("input", "JMH", "hyperfine", "Criterion");
  }

  /** Real files of other projects, against the means that their list gives. */
  @Test
  @EnabledIfSystemProperty(named = "plumbline.shared", matches = ".+")
  void publicFilesGiveTheirMeans() throws IOException {
    Path root = Path.of(System.getProperty("plumbline.shared"), "data", "harnesses");
    List<String> lines = Files.readAllLines(root.resolve("SOURCES.tsv"));
    assertThat(lines).hasSizeGreaterThan(20);
    for (String line : lines.subList(1, lines.size())) {
      String[] cells = line.split("\t", -1);
      // For Go the column has the first line's time, and the remark has the mean.
      Matcher remark = Pattern.compile("their mean is ([\\d.]+)").matcher(cells[5]);
      double mean = Double.parseDouble(remark.find() ? remark.group(1) : cells[4]);
      assertThat(Results.read(root.resolve(cells[0])).results())
          .filteredOn(result -> result.id().name().equals(cells[3].replaceFirst("_mean$", "")))
          .as(cells[0])
          .singleElement()
          .satisfies(
              result ->
                  assertThat(result.primary().in("ns/op").score())
                      .isCloseTo(mean, withinPercentage(1e-7)));
    }
  }

  private static List<String> rows(String text) {
    return read(text).results().stream()
        .map(
            result ->
                result.id().label()
                    + (result.allocation() == null ? "" : " " + result.allocation().score())
                    + (result.hasCrashed() ? " crashed" : ""))
        .toList();
  }

  private static ResultSet read(String text) {
    return ResultSet.of("input", Results.parse("input", text));
  }
}
