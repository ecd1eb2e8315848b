package org.plumbline.reports.table;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.plumbline.core.Progress;
import org.plumbline.core.train.Dataset;

/** Public tables that are not ours to distribute, as they were published. */
@EnabledIfSystemProperty(named = "plumbline.shared", matches = ".+")
class RealTablesTest {
  @ParameterizedTest
  @CsvSource({
    "Concrete_Data.csv, 1030, 8, Concrete compressive strength, 79.99",
    "winequality-red.csv, 1599, 11, quality, 5",
    "ENB2012_data.csv, 768, 9, Cooling Load, 21.33",
    "yacht_hydrodynamics.data, 308, 6, residuary_resistance, 0.11",
    "abalone.csv, 4177, 8, column 9, 15",
    "longley.csv, 16, 6, column 7, 60.323"
  })
  void isReadAsItIs(String name, int rows, int inputs, String target, double first) {
    Path file = Path.of(System.getProperty("plumbline.shared"), "data", "tables", name);
    Dataset data = new TableReading().read(file, Progress.NONE).data();
    assertThat(data.rows()).isEqualTo(rows);
    assertThat(data.inputs()).hasSize(inputs);
    assertThat(data.targets().get(0).name()).isEqualTo(target);
    assertThat(data.target(0, 0)).isEqualTo(first);
  }
}
