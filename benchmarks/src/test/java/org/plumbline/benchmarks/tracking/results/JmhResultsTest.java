package org.plumbline.benchmarks.tracking.results;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.plumbline.benchmarks.tracking.Samples;

class JmhResultsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3})
  void everyFormatGivesTheSameResultHoweverItWasSaved(int format) {
    String clean = Fixtures.ALL.get(format);
    BenchmarkResult first = parse(clean).get(0);
    assertThat(first.id().shortName()).isEqualTo("Parse.run");
    assertThat(first.id().params()).isEqualTo(Map.of("size", "10"));
    assertThat(first.primary().in("ns/op").score()).isEqualTo(2500);
    assertThat(first.allocation().score()).isEqualTo(64);
    assertThat(parse("\r\n" + clean.replace("\n", "\r\n") + "\r\n")).isEqualTo(parse(clean));
    assertThat(parse(clean.strip())).isEqualTo(parse(clean));
  }

  @Test
  void jsonKeepsForksAndSettingsAndWeighsHistograms() {
    List<BenchmarkResult> results = parse(Fixtures.JSON);
    assertThat(results.get(0).primary().forks()).containsExactly(Fork.of(1, 2), Fork.of(3, 4));
    assertThat(results.get(0).settings())
        .isEqualTo(Map.of("jdkVersion", "17.0.9", "jvmArgs", "-Xmx1g -ea"));
    assertThat(results.get(1).primary().forks()).containsExactly(Fork.of(2, 4));
    assertThat(parse(Results.toJson(results))).isEqualTo(results);
  }

  /** The forks' means are 1.5 and 3.5, and t(0.975, 1) is 12.706. */
  @Test
  void aMeansIntervalComesFromTheForks() {
    Interval mean = parse(Fixtures.JSON).get(0).primary().mean();
    assertThat(Math.log(mean.high() / 2.5)).isCloseTo(12.706 / 2.5, within(1e-3));
    assertThat(Math.log(mean.low() / 2.5)).isCloseTo(-12.706 / 2.5, within(1e-3));
  }

  @Test
  void textIsFoundInAColouredBuildLogAndKeepsOddCells() {
    List<BenchmarkResult> results =
        parse(
            "[info] # Run complete.\n"
                + Fixtures.TEXT.replaceAll("(?m)^", "[\033[0minfo] \033[32m")
                + "[success] Done\n");
    assertThat(results)
        .extracting(r -> r.id().label(), r -> r.primary().score())
        .containsExactly(
            tuple("Parse.run (size=10)", 2.5),
            tuple("Parse.tiny", 1e-4),
            tuple("Parse.words (size=a b)", 12.0));
  }

  @ParameterizedTest
  @CsvSource({"NaN, NaN", "+INF, Infinity", "-INF, -Infinity"})
  void aScoreNeedNotBeFinite(String printed, Double value) {
    String text = Fixtures.JSON.replace("2.5", '"' + printed + '"');
    assertThat(Double.valueOf(parse(text).get(0).primary().score())).isEqualTo(value);
  }

  @ParameterizedTest
  @CsvSource({"ops/min, ops/s, 1", "ops/ms, ops/s, 60000", "s/op, ms/op, 60000", "s/op, min/op, 1"})
  void unitsConvert(String from, String to, double sixtyBecomes) {
    assertThat(Measurement.of(from, Samples.forks(60)).in(to).score())
        .isCloseTo(sixtyBecomes, withinPercentage(1e-12));
  }

  @Test
  void jsonCutAnywhereIsCalledTruncated() {
    for (int length = 1; length < Fixtures.JSON.strip().length(); length++) {
      assertRefused(Fixtures.JSON.substring(0, length), "truncated");
    }
  }

  @Test
  void badInputNamesItsPlaceAndCause() {
    assertRefused(" \n", "is empty");
    assertRefused("hello", "not a JMH result");
    assertRefused("[\0{\0", "UTF-16");
    assertRefused("{\"format\": 1}", "line 1: a result has no text");
    assertRefused(Fixtures.JSON.replace("sample", "fast"), "line 8: the mode \"fast\"");
    assertRefused(Fixtures.JSON.replace("us/op", "ops/s"), "does not fit the mode avgt");
    assertRefused(
        Fixtures.CSV.substring(0, 130),
        "line 2: the row has 6 cells and the header 8; is the file truncated?");
    assertRefused(Fixtures.CSV.replace("\"2,500000\"", "2,5"), "decimal comma");
    assertRefused(
        Fixtures.TEXT.substring(0, 128),
        "line 2: the row does not end in a score and a unit; is the file truncated?");
  }

  @Test
  void aFoldersForksAreMergedAndACopyCountsOnce() throws IOException {
    Files.writeString(folder.resolve("a.json"), Fixtures.JSON);
    Files.writeString(folder.resolve("copy.json"), Fixtures.JSON);
    Files.writeString(
        Files.createDirectory(folder.resolve("more")).resolve("b.json"),
        Fixtures.JSON.replace("us/op", "ms/op").replace("17.0.9", "21"));
    ResultSet merged = JmhResults.read(folder);
    assertThat(merged.results().get(0).primary().forks())
        .extracting(Fork::mean)
        .containsExactly(1.5, 3.5, 1500.0, 3500.0);
    assertThat(merged.warnings())
        .hasSize(2)
        .anyMatch(w -> w.contains("is a copy"))
        .anyMatch(w -> w.contains("jdkVersion"));
  }

  @Test
  void aLostShardIsNoticed() throws IOException {
    Files.writeString(folder.resolve(new Shard(1, 2).fileName()), Fixtures.JSON);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> JmhResults.read(folder))
        .withMessageContaining("lacks shard-2-of-2.json");
  }

  @Test
  void aFilePastTheLimitIsRefused() throws IOException {
    Path file = folder.resolve("large.json");
    try (RandomAccessFile sparse = new RandomAccessFile(file.toFile(), "rw")) {
      sparse.setLength(Results.MAX_BYTES + 1L);
    }
    assertThatIllegalArgumentException()
        .isThrownBy(() -> JmhResults.read(file))
        .withMessageContaining("larger than 256 MiB");
  }

  private static List<BenchmarkResult> parse(String text) {
    return JmhResults.parse("results", text);
  }

  private static void assertRefused(String text, String cause) {
    assertThatIllegalArgumentException()
        .as(text)
        .isThrownBy(() -> parse(text))
        .withMessageStartingWith("results")
        .withMessageContaining(cause);
  }
}
