package org.plumbline.reports.table;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.plumbline.core.Progress;
import org.plumbline.core.network.Network;
import org.plumbline.core.train.Dataset;
import org.plumbline.core.train.Model;
import org.plumbline.core.train.Scaling;
import org.plumbline.core.train.Trainer;
import org.plumbline.core.train.Variable;
import picocli.CommandLine;

class TrainingTableTest {
  private static final String BODY =
      "1.5,steel,1200.0\n-2.25,brass,800.0\n3.5,steel,0.5\n0.75,alloy,9.0\n";
  private static final String CLEAN = "speed,metal,wear\n" + BODY;

  @TempDir Path folder;

  private TrainingTable read(String text, String... options) throws IOException {
    return read(Files.writeString(folder.resolve("t.csv"), text), options);
  }

  static TrainingTable read(Path file, String... options) {
    TableReading table = new TableReading();
    new CommandLine(table).setCaseInsensitiveEnumValuesAllowed(true).parseArgs(options);
    return table.read(file, Progress.NONE);
  }

  private static String csv(TrainingTable table) throws IOException {
    StringWriter text = new StringWriter();
    CsvOutput.write(table.data(), text);
    return text.toString();
  }

  static String lines(int count, IntFunction<String> line) {
    return IntStream.range(0, count).mapToObj(line).collect(Collectors.joining("\n", "", "\n"));
  }

  private static String prefixed(String header, IntFunction<String> cell) {
    return header + "speed,metal,wear\n" + lines(4, r -> cell.apply(r) + "," + BODY.split("\n")[r]);
  }

  static Stream<String> variations() {
    String german = CLEAN.replace(',', ';').replace('.', ',');
    return Stream.of(
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace('\n', '\r').strip(),
        CLEAN.replace(',', ';'),
        CLEAN.replace(',', '\t'),
        CLEAN.replace(',', '|'),
        CLEAN.replace(",", "   ").replace("\n", " \n "),
        CLEAN.replace(",", " \t"),
        CLEAN.replace(",", ", ").replace("steel", "\"steel\""),
        german,
        german.replace(';', ' '),
        german.replace("1200,0", "1.200,0"),
        german.replace("1200,0", "1\u00a0200"),
        CLEAN.replace("1200.0", "\"1,200\"").replace("-2.25", "−225e-2"),
        "Wear of 3 metals\n\nRun,7\n" + CLEAN,
        "Wear,,\n,,\n" + CLEAN + ",,\n,,\n",
        "sep=;\n" + german,
        "# made by a \"tool\", in 2020\n" + CLEAN + "# the end\nSource: the lab\n",
        "# " + CLEAN,
        "# " + CLEAN.replace(',', ' '),
        "in,,out\nspeed,metal,wear\nm/s,,mm\n" + BODY,
        CLEAN.replace("\n", ",\n").replace(",", ",,"),
        CLEAN.replace("3.5,", "speed,metal,wear\n\n3.5,"),
        prefixed(",", r -> "" + (r * r + 3)),
        prefixed("#,", r -> "" + (r + 1)),
        prefixed("trial,", r -> "" + r),
        prefixed("", r -> "\"" + (r + 1) + "\""),
        prefixed("name,", r -> "sample " + (char) ('a' + r)),
        prefixed("constant,", r -> "7"),
        CLEAN + "Total,,2009.5\n,,\n",
        prefixed("name,", r -> "sample " + (char) ('a' + r)) + "Sum:,3.5,,2009.5\n",
        prefixed("note,", r -> r == 2 ? "worn" : ""),
        prefixed("note,", r -> r == 2 ? "" : "checked"),
        CLEAN.replace("\n", ",checked\n").replace("wear,checked", "wear,note"),
        CLEAN.replace("\n", ",\n").replace("wear,", "wear,note").replace("0.5,", "0.5,worn"));
  }

  @ParameterizedTest
  @MethodSource("variations")
  void aVariationReadsLikeTheCleanFile(String text) throws IOException {
    assertThat(csv(read(text))).isEqualTo(CLEAN);
  }

  @Test
  void aFirstRowWithTextIsDataIfItHasTheNumbers() throws IOException {
    assertThat(csv(read(BODY))).isEqualTo("column 1,column 2,column 3\n" + BODY);
  }

  @ParameterizedTest
  @ValueSource(strings = {"\t", ";", ","})
  void aNumberInsideATextDoesNotMakeSpacesTheSeparator(String separator) throws IOException {
    String rows = "Lot 12345 A,1.0,2.0\nLot 67890 B,3.0,5.0\nLot 12345 A,7.0,4.0\n";
    assertThat(csv(read(("lot,x,y\n" + rows).replace(",", separator))))
        .isEqualTo("lot,x,y\n" + rows);
    assertThat(csv(read(rows.replace(",", separator)))).endsWith("column 3\n" + rows);
  }

  @Test
  void aCategoryIsNotTakenForARowOfTotals() throws IOException {
    String grades = "grade,y\naverage,1.0\ngood,2.0\naverage,4.0\n";
    TrainingTable table = read(grades);
    assertThat(csv(table)).isEqualTo(grades);
    Path one = Files.writeString(folder.resolve("one.csv"), "grade,y\naverage,3.0\n");
    assertThat(new TableReading().read(one, untrained(table.data())).data().rows()).isOne();
  }

  @Test
  void aModelMaySpellItsAccentsAsSeparateCharacters() throws IOException {
    Variable planet = new Variable("planet", List.of("Mars", "Ve\u0301nus"));
    Dataset data = Dataset.of(List.of(planet), List.of(Variable.numeric("y")), 2, (r, c) -> r);
    Path rows = Files.writeString(folder.resolve("accent.csv"), "planet,y\nVénus,1\n");
    assertThat(new TableReading().read(rows, untrained(data)).data().value(0, 0)).isOne();
  }

  static Model untrained(Dataset data) {
    Network network = Trainer.standard().network(data);
    Scaling scaling = Scaling.of(data, network.output());
    double[] weights = new double[network.weightCount()];
    return new Model(network, scaling, weights, Optional.empty(), false, List.of());
  }

  @Test
  void aMostlyEmptyColumnIsUsedOnlyOnRequest() throws IOException {
    String text = "a,b,y\n1,,3\n5,6,2\n2,,4\n7,1,1\n3,,9\n";
    assertThat(read(text).dropped()).singleElement().asString().contains("'b'", "mostly empty");
    assertThat(csv(read(text, "--keep", "b"))).isEqualTo("a,b,y\n5.0,6.0,2.0\n7.0,1.0,1.0\n");
  }

  @Test
  void spacesAndDecimalCommasNeedNoHeader() throws IOException {
    assertThat(csv(read(BODY.replace(',', ' ').replace('.', ',')))).endsWith("column 3\n" + BODY);
  }

  @Test
  void aDeclaredCategoryMayBeSpelledLikeAMissingCell() throws IOException {
    String regions = "region,y\nNA,1.0\nEU,2.0\nNA,4.0\n";
    assertThat(csv(read(regions + ",5\n", "--categorical", "region"))).isEqualTo(regions);
  }

  @Test
  void missingCellsAreReportedAndNeverReadAsZero() throws IOException {
    TrainingTable table = read(CLEAN + ",steel,1\n2,,3\n4,brass,NA\n#N/A,alloy,2\n");
    assertThat(csv(table)).isEqualTo(CLEAN);
    assertThat(table.dropped())
        .containsExactly(
            "4 rows with missing cells: 2 cells in 'speed' (from line 6), 1 cell in 'metal' (line"
                + " 7), 1 cell in 'wear' (line 8)");
  }

  @Test
  void columnsAreChosenByNameOrNumber() throws IOException {
    assertThat(csv(read(CLEAN, "--target", "SPEED", "--ignore", "2")))
        .startsWith("wear,speed\n1200.0,1.5\n");
    assertThat(csv(read(CLEAN, "--ignore", "wear", "--target", "1"))).startsWith("metal,speed\n");
    assertThat(csv(read(prefixed("id,", r -> "" + r), "--keep", "id"))).startsWith("id,speed");
    assertThat(read(CLEAN, "--categorical", "speed").data().inputs().get(0).categories())
        .hasSize(4);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          a;b/1.234;5/2.500;7           | line 2: in column 'a', '1.234' could have | --decimal comma
          a;b/1,234;5/2,500;7           | could have a decimal mark                 | --decimal point
          0,1,2/5,3,1/2,8,1             | line 1: these numbers may name            | --header yes
          c,2019,2020,2021/x,3,1,4/y,8,1,2/x,1,1,3 | may name the columns           | --header yes
          400,410,y/1,3,4/5,2,6/2,2,1   | say --header yes                          | --header yes
          a,b/Aa,1/aa,2/Aa,3            | line 3: in column 'a', 'aa' is nearly     | --categorical a
          a,b,c/1 kg,1,3/2 kg,4,2       | '1 kg' is not a number                    | --ignore a
          load kg wear/1 2/3 5          | header of 3 names, but the rows have 2    | --skip 1
          """)
  void anAmbiguityIsRefusedAndItsOptionSettlesIt(String rows, String cause, String option)
      throws IOException {
    String text = rows.replace('/', '\n');
    assertThatIllegalArgumentException()
        .isThrownBy(() -> read(text))
        .withMessageContainingAll("t.csv", cause, option.split(" ")[0]);
    assertThat(read(text, option.split(" ")).data().rows()).isGreaterThanOrEqualTo(2);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          /                            | the file has no rows
          a,b                          | no rows of data
          a,b/1,2                      | only one complete row
          a,b/1,2/1,3                  | column 'a', which is constant
          a/1/2                        | no column is left as an input
          a,b/1,2/1e300,3              | line 3: in column 'a', '1e300' is beyond
          a,b/inf,2/1,3/2,2            | line 2: in column 'a', 'inf'
          a,b/1,2/inf,3/2,2            | 'inf' is not a number
          a,b,c/1,2,3/4,5/6,7,9        | line 3: the row has 2 cells
          a,b/1,2/4,5,6/6,7            | line 3: the row has 3 cells
          a,b/1,2/4;5/6,7              | line 3: the row has 1 cell
          a,b/1,x/2,"y/3,x/4,y         | line 3: a quote opens
          a,b,c/1,2,/4,5,              | the target is 'c', which is empty
          a;b/1.5;2.5/3,5;4.5          | does not fit the decimal point
          a,b,c/1,,3/,5,6              | dropped: column 'a', which is constant
          a,b,c/1,,3/,5,6/2,,4/,7,1    | every row has a missing cell
          """)
  void badInputIsRefusedByItsPlaceAndCause(String rows, String cause) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> read(rows.replace('/', '\n')))
        .withMessageContainingAll("t.csv", cause);
  }

  @Test
  void aDecimalCommaFarBelowTheSampleIsStillRead() throws IOException {
    TrainingTable table = read("a;b\n" + lines(1500, r -> r % 7 + ";" + r % 5) + "1,5;2\n");
    assertThat(table.data().value(1500, 0)).isEqualTo(1.5);
  }

  @Test
  void anotherCharacterSetMustBeNamed() throws IOException {
    Path file =
        Files.writeString(folder.resolve("t.csv"), CLEAN.replace("speed", "°C"), ISO_8859_1);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> read(file))
        .withMessageContaining("--encoding");
    assertThat(csv(read(file, "--encoding", "windows-1252"))).startsWith("°C,");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "e97", "e-300"})
  void warnsOfAnInputThatGivesTheTargetAwayInAnyUnit(String exponent) throws IOException {
    String text =
        "other,copy,group,y\n"
            + lines(
                60,
                r ->
                    r * 7 % 11
                        + exponent
                        + ","
                        + (r % 3 * 50 + r % 2)
                        + exponent
                        + ",g"
                        + (r + 1) % 3
                        + ","
                        + r % 3
                        + exponent);
    assertThat(read(text).warnings())
        .filteredOn(warning -> warning.contains("explains"))
        .hasSize(2)
        .noneMatch(warning -> warning.contains("'other'"));
  }

  @Test
  void formulasAreWrittenAsTextAndReadBack() throws IOException {
    String written = csv(read(CLEAN.replace("steel", "=1+A1").replace("speed", "@x")));
    assertThat(written).startsWith("'@x,").contains(",'=1+A1,");
    assertThat(read(written).data().inputs().get(1).categories()).contains("=1+A1");
  }

  @Test
  void tablesPastTheLimitsAreRefused() throws IOException {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> read(lines(2, r -> "1,".repeat(2000) + r)))
        .withMessageContaining("2000 columns");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> read(lines(900, r -> "c" + r / 3 + "," + r)))
        .withMessageContaining("more than 200 different texts");
    Path huge = Files.writeString(folder.resolve("huge.csv"), lines(30_000, r -> r % 7 + ",1"));
    try (RandomAccessFile sparse = new RandomAccessFile(huge.toFile(), "rw")) {
      sparse.setLength(300_000_000);
    }
    assertThatIllegalArgumentException()
        .isThrownBy(() -> read(huge))
        .withMessageContaining("50000000 cells");
  }
}
