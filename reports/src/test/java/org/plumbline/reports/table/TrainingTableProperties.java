package org.plumbline.reports.table;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.plumbline.core.Progress;
import org.plumbline.core.network.OutputKind;
import org.plumbline.core.train.Dataset;
import org.plumbline.core.train.Scaling;

class TrainingTableProperties {
  /** Rows of mostly equal width, so that many files get past the layout to their cells. */
  @Provide
  Arbitrary<String> files() {
    Arbitrary<String> odd =
        Arbitraries.of(
            "", " ", "\"", "#", "# ", ",", ";", "\t", "\n", "\r", "a", "A", "yes", "NA", "-", "1,5",
            "1.234", "1e999", "1e-320", "−1", "1 000", "1.", ".", "\ufeff", "\0", "'=", "é", "id");
    Arbitrary<String> cell =
        Arbitraries.oneOf(
            odd,
            Arbitraries.integers().between(0, 9).map(String::valueOf),
            Arbitraries.of("2.5", "7", "-3"));
    return Combinators.combine(
            Arbitraries.of(",", ";", "\t", " "), Arbitraries.integers().between(1, 4))
        .flatAs(
            (separator, width) ->
                cell.list()
                    .ofSize(width)
                    .map(cells -> String.join(separator, cells))
                    .list()
                    .ofMaxSize(7)
                    .map(rows -> String.join("\n", rows)));
  }

  @Property(seed = "11", tries = 1000)
  void anyFileGivesRowsOrARefusalThatNamesIt(@ForAll("files") String text) throws IOException {
    Path file = Files.writeString(Files.createTempFile("plumbline", ".csv"), text);
    try {
      Dataset data = new TableReading().read(file, Progress.NONE).data();
      assertThat(data.rows()).isGreaterThan(1);
      Scaling scaling = Scaling.of(data, OutputKind.LINEAR);
      assertThat(scaling.patterns(data).squaredNorm(0)).isFinite();
      List<String> notes =
          ModelTable.stream(
              file,
              new TableFormat(),
              TrainingTableTest.untrained(data),
              List.of(),
              keys -> {},
              (keys, row) -> true);
      assertThat(notes).allMatch(note -> note.contains("line"));
    } catch (IllegalArgumentException refusal) {
      assertThat(refusal.getMessage()).startsWith(file.toString()).doesNotContain("\n");
    } finally {
      Files.delete(file);
    }
  }
}
