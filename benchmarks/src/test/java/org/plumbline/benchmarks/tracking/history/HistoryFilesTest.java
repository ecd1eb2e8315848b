package org.plumbline.benchmarks.tracking.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.tuple;
import static org.plumbline.benchmarks.tracking.Samples.quiet;
import static org.plumbline.benchmarks.tracking.Samples.timed;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.plumbline.benchmarks.tracking.compare.CompareOptions;

class HistoryFilesTest {
  @TempDir Path folder;

  /** Users keep histories for years, so the files under format-1 must never be edited. */
  private static Path formatOne() throws URISyntaxException {
    return Path.of(HistoryFilesTest.class.getResource("../format-1").toURI());
  }

  @Test
  void aHistoryOfFormatOneIsStillRead() throws Exception {
    History history = History.read(formatOne());
    assertThat(history.runs())
        .extracting(HistoryRun::commit, HistoryRun::machine, HistoryRun::jdk)
        .containsExactly(tuple("a1", "ci", "17"), tuple("b2", "ci", "21"));
    HistoryRun first = history.runs().get(0);
    assertThat(first.date()).isEqualTo("2025-01-30T00:00:00Z");
    assertThat(first.results())
        .extracting(
            r -> r.id().label(), r -> r.id().threads(), r -> r.primary().in("ns/op").score())
        .containsExactly(tuple("a.Parse.run (size=10)", 2, 2500.0), tuple("a.Parse.start", 1, 4e6));
    assertThat(first.results().get(0).allocation().score()).isEqualTo(64);
    assertThat(history.acceptances())
        .singleElement()
        .extracting(
            a -> a.lastIn(history.runs()), Acceptance::reason, a -> a.benchmarks().pattern())
        .containsExactly(1, "checks UTF-8 now", "Parse");
  }

  /** Version 1.0 wrote these files. Written again, each must come out the same. */
  @Test
  void aHistoryThatVersionOneWroteOpensWhole() throws Exception {
    Path stored = formatOne().resolveSibling("written-by-1.0");
    History history = History.read(stored);
    assertThat(history.runs())
        .extracting(HistoryRun::commit)
        .containsExactly("a1", "a2", "b1", "c1");
    List<Path> copies = new ArrayList<>();
    for (HistoryRun run : history.runs()) {
      copies.add(History.add(folder, run));
    }
    copies.add(History.add(folder, history.acceptances().get(0)));
    for (Path copy : copies) {
      assertThat(copy)
          .usingCharset(StandardCharsets.UTF_8)
          .hasSameTextualContentAs(stored.resolve(folder.relativize(copy)), StandardCharsets.UTF_8);
    }
    HistoryCheck check = HistoryCheck.of(history, "ci", CompareOptions.DEFAULT);
    assertThat(check.runs()).extracting(HistoryRun::commit).containsExactly("a1", "b1");
    assertThat(check.acceptedRuns()).containsExactly(1);
  }

  @Test
  void writersAtOnceLoseNothingAndAReaderSeesOnlyWholeRuns() throws Exception {
    Path history = folder.resolve("not/yet/made");
    int writers = 8;
    CountDownLatch ready = new CountDownLatch(writers);
    List<Callable<Integer>> tasks = new ArrayList<>();
    for (int k = 0; k < writers; k++) {
      HistoryRun run =
          Histories.run(0, "ci", "17", Collections.nCopies(200, timed("b" + k, quiet(1))));
      tasks.add(
          () -> {
            ready.countDown();
            ready.await();
            History.add(history, run);
            return History.read(history).runs().size();
          });
    }
    ExecutorService pool = Executors.newFixedThreadPool(writers);
    try {
      for (Future<Integer> seen : pool.invokeAll(tasks)) {
        assertThat(seen.get()).isBetween(1, writers);
      }
    } finally {
      pool.shutdown();
    }
    assertThat(History.read(history).runs()).hasSize(writers).doesNotHaveDuplicates();
    assertThat(history.resolve("runs").toFile().list()).hasSize(writers);
  }

  @Test
  void oddNamesAndScoresSurvive() throws IOException {
    History.add(
        folder, Histories.run(0, "a \"b\"\n/..", "17", List.of(timed("é\\<", quiet(Double.NaN)))));
    HistoryRun read = History.read(folder).runs().get(0);
    assertThat(read.machine()).isEqualTo("a \"b\"\n/..");
    assertThat(read.results().get(0).id().name()).isEqualTo("é\\<");
    assertThat(read.results().get(0).primary().score()).isNaN();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "\"format\": 1|\"format\": 2|it has format 2",
        "]||damaged or truncated",
        "1970-01-01|+99999-01-01|is not from 1970 to 9999"
      })
  void aBadFileIsRefusedByName(String from, String to, String cause) throws IOException {
    Path file = History.add(folder, Histories.run(0, "ci", "17", List.of(timed("a", quiet(1)))));
    Files.writeString(file, Files.readString(file).replace(from, to == null ? "" : to));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> History.read(folder))
        .withMessageStartingWith(file.toString())
        .withMessageContaining(cause);
  }
}
