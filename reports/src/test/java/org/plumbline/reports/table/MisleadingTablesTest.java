package org.plumbline.reports.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.plumbline.reports.table.TrainingTableTest.lines;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.plumbline.core.train.Variable;

/** Tables that read without an error, and would give a wrong model if taken at their word. */
class MisleadingTablesTest {
  @TempDir Path folder;

  private TrainingTable read(String text, String... options) throws IOException {
    return TrainingTableTest.read(Files.writeString(folder.resolve("t.csv"), text), options);
  }

  /** Returns the inputs, after checking that shuffling the rows changes nothing that is dropped. */
  private List<String> inputs(String header, String body) throws IOException {
    List<String> rows = new ArrayList<>(body.lines().toList());
    Collections.shuffle(rows, new Random(1));
    TrainingTable table = read(header + "\n" + body);
    assertThat(read(header + "\n" + String.join("\n", rows)).dropped()).isEqualTo(table.dropped());
    return table.data().inputs().stream().map(Variable::name).toList();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "PassengerId",
        "sample_id",
        "row",
        "RowNumber",
        "customer_no",
        "Kundennr.",
        "patient",
        "Unnamed: 0",
        "編號",
        "TIME_ID",
        "Case No. (anon)",
        "order_date_key",
        "CASEID",
        "userID2",
        "IDNumber",
        "pid",
        "Numéro",
        "Item#",
        "Unnamed: 0.1",
        "level_0",
        "...1",
        "StdOrder",
        ""
      })
  void anIdentifierIsNoInput(String name) throws IOException {
    String body = lines(120, r -> r % 7 + "," + (1000 + r + r / 9) + "," + r / 60);
    assertThat(inputs("x," + name + ",y", body)).containsExactly("x");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "Unnamed: 0"})
  void theIndexOfJoinedDataFramesIsNoInput(String name) throws IOException {
    String body = lines(40, r -> r % 10 + "," + r % 7 + "," + r % 3);
    assertThat(inputs(name + ",x,y", body)).containsExactly("x");
  }

  @Test
  void aNameShowsDatesInAnyForm() throws IOException {
    IntFunction<String> dates = r -> 45_000 + r + "," + (1_700_000_000 + 60 * r) + ",";
    String body = lines(40, r -> dates.apply(r) + 5 * r + "," + r % 3);
    assertThat(inputs("OrderDate,timestamp,sales to date,y", body))
        .containsExactly("sales to date");
  }

  @Test
  void anIdentifierMayRepeatOrBeSparse() throws IOException {
    String body =
        lines(120, r -> r / 3 + ",P" + r / 4 + "," + r * 7919 + "," + r % 7 + "," + r / 60);
    assertThat(inputs("userId,visit_id,account number,number,y", body)).containsExactly("number");
  }

  @ParameterizedTest
  @ValueSource(strings = {"dose_mg", "Year", "day", "t", "torque (Nm)", "gap_mm"})
  void aMeasurementThatCountsUpwardIsKept(String name) throws IOException {
    assertThat(inputs(name + ",temp,y", lines(40, r -> r + "," + r % 7 + "," + r * 0.4)))
        .containsExactly(name, "temp");
  }

  static Stream<Arguments> numberings() {
    return Stream.of(
        numbering("consecutive", r -> "" + (r + 1)),
        numbering("sparse", r -> "" + (300 + 71 * r + r * r % 53)),
        numbering("repeated", r -> "" + r / 4),
        numbering("long", r -> "" + (4_100_000 + r * r * r)),
        numbering("padded", r -> "00" + r * r * r),
        numbering("lettered", r -> "W" + r / 4));
  }

  private static Arguments numbering(String name, IntFunction<String> cell) {
    return Arguments.of(name, cell);
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("numberings")
  void anUnknownNameIsTheUsersToSettle(String kind, IntFunction<String> cell) throws IOException {
    String text = "wafer,temp,y\n" + lines(120, r -> cell.apply(r) + "," + r % 7 + "," + r / 60);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> read(text))
        .withMessageContainingAll("--keep 'wafer'", "--ignore 'wafer'");
    assertThat(read(text, "--keep", "wafer").data().inputs()).hasSize(2);
    assertThat(read(text, "--keep", "*").data().inputs()).hasSize(2);
    assertThat(read(text, "--ignore", "wafer").data().inputs()).hasSize(1);
    Random random = new Random(5);
    String noise = lines(120, r -> cell.apply(r) + "," + r % 7 + "," + random.nextGaussian());
    assertThatIllegalArgumentException()
        .isThrownBy(() -> read("wafer,temp,y\n" + noise))
        .withMessageContaining("--keep 'wafer'");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void unevenGroupsAreSuspectIfCountedWithoutAGap(int first) {
    String body = lines(200, r -> first + (r < 120 ? r % 20 : 3) + "," + r % 7 + "," + r % 11);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> read("brood,x,y\n" + body))
        .withMessageContaining("--ignore 'brood'");
  }

  @Test
  void columnsOnACommonScaleAreKept() throws IOException {
    Random random = new Random(7);
    String body = lines(300, r -> r % 17 + "," + random.nextInt(17) + "," + r / 18 + "," + r % 5);
    assertThat(inputs("red,green,blue,y", body)).containsExactly("red", "green", "blue");
  }

  @Test
  void scoresCountsAndTheFactorsOfADesignAreKept() throws IOException {
    IntFunction<String> factors = r -> 1 + r % 5 + "," + (r / 5 % 3 - 1) + "," + r / 15 % 11;
    String body = lines(330, r -> factors.apply(r) + "," + (int) Math.sqrt(r) + "," + r % 13);
    assertThat(inputs("item_1,A,pain,visits,y", body))
        .containsExactly("item_1", "A", "pain", "visits");
  }

  @Test
  void unevenGroupsAreSuspectIfAnotherColumnDescribesThem() throws IOException {
    IntUnaryOperator group = r -> (int) Math.pow((int) Math.sqrt(r), 3);
    IntFunction<String> row = r -> "," + r % 7 + "," + group.applyAsInt(r) % 11;
    String text = "brood,x,y\n" + lines(400, r -> group.applyAsInt(r) + row.apply(r));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> read(text))
        .withMessageContaining("--ignore 'brood'");
    String free = lines(400, r -> group.applyAsInt(r) + "," + r % 7 + "," + r % 11);
    assertThat(inputs("brood,x,y", free)).containsExactly("brood", "x");
  }

  @Test
  void aColumnXMayBeRowNumbersOrAMeasurement() {
    Random random = new Random(5);
    String body = lines(20, r -> r + "," + r % 7 + "," + random.nextGaussian());
    assertThatIllegalArgumentException()
        .isThrownBy(() -> read("X,temp,y\n" + body))
        .withMessageContaining("--keep 'X'");
  }

  @ParameterizedTest
  @CsvSource({"ID, .5", "pipe ID (mm), ''", "atomic number, ''", "tube_id_a, ''"})
  void aMeasurementNamedLikeAnIdentifierIsNotDropped(String name, String fraction) {
    String body = lines(60, r -> r + fraction + "," + r % 7 + "," + r * 0.4);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> read(name + ",temp,y\n" + body))
        .withMessageContaining("--keep '" + name + "'");
  }

  @Test
  void wholeNumbersThatDifferByChanceOrInStepsAreKept() throws IOException {
    Random random = new Random(2);
    String body = lines(300, r -> random.nextInt(100_000) + "," + 10 * r + "," + r % 5);
    assertThat(inputs("income,torque,y", body)).containsExactly("income", "torque");
  }

  @Test
  void whatAColumnIsDoesNotDependOnItsFirstRows() throws IOException {
    String body = lines(2400, r -> r % 7 + ",city" + r % 201 + "," + r % 5);
    assertThat(inputs("x,city,y", body)).containsExactly("x");
    assertThat(read("x,city,y\n" + body).dropped().get(0)).contains("more than 200 different");
    body = lines(2400, r -> r % 7 + "," + (r < 1100 ? "1" : "ab".charAt(r % 2)) + "," + r % 5);
    assertThat(inputs("x,grade,y", body)).containsExactly("x", "grade");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2024-01-0#",
        "0#.01.2024",
        "1/#/24",
        "2024-01-0#T10:00:00Z",
        "0#-Jan-2024",
        "2024-0#",
        "\"March #, 2024\"",
        "1#:30",
        "1/#/2024 3:15 PM",
        "2024010#",
        "2024-W0#",
        "202#Q1",
        "0#/2024",
        "0#-Jan",
        "2024年1月#日"
      })
  void datesAreLeftOutWithANote(String date) throws IOException {
    String body = lines(40, r -> date.replace("#", "" + (1 + r / 8)) + "," + r % 7 + "," + r % 5);
    assertThat(read("when,x,y\n" + body).dropped())
        .singleElement()
        .asString()
        .startsWith("column 'when', which holds dates");
  }

  @ParameterizedTest
  @ValueSource(strings = {"use   pistons   mass   region   name\n", ""})
  void spacesMayMixWithATabBeforeAQuotedName(String header) throws IOException {
    String body =
        lines(
            30, r -> r + ".5   " + r % 3 + "   19" + r % 7 + ".  " + r % 2 + "\t\"a " + r + " b\"");
    TrainingTable table = read(header + body, "--target", "1");
    assertThat(table.data().inputs()).hasSize(3);
    assertThat(table.dropped()).singleElement().asString().contains("hardly repeat");
  }

  @ParameterizedTest
  @CsvSource({"y, 1720, 1000", "y, -200, 25", "x, -200, 25", "x, 9999, 1000", "x, -1, 2"})
  void aWildValueStopsTheReadingUntilItIsSettled(String column, String value, int every)
      throws IOException {
    String text =
        "x,y\n"
            + lines(
                120,
                r -> {
                  String x = "" + (20 + r * 37 % 71);
                  String y = "" + (15 + r * 13 % 101 / 4.0);
                  boolean wild = r % every == 1;
                  return (wild && column.equals("x") ? value : x)
                      + ("," + (wild && column.equals("y") ? value : y));
                });
    assertThatIllegalArgumentException()
        .isThrownBy(() -> read(text))
        .withMessageContainingAll("line 3", "--missing " + value, "--keep '" + column + "'");
    assertThat(read(text, "--keep", column).data().rows()).isEqualTo(120);
    assertThat(read(text, "--missing", value + ".0").data().rows())
        .isEqualTo(120 - (118 + every) / every);
  }

  static Stream<Arguments> honestColumns() {
    return Stream.of(
        column("normal", Random::nextGaussian),
        column("log-normal", r -> Math.exp(2 * r.nextGaussian())),
        column("Pareto", r -> 1 / r.nextDouble()),
        column("Student", r -> r.nextGaussian() / Math.hypot(r.nextGaussian(), r.nextGaussian())),
        column("counts", r -> Math.floor(-3 * Math.log(r.nextDouble()))),
        column("doses", r -> Math.pow(10, r.nextInt(7))),
        column("signs", r -> r.nextInt(9) - 1),
        column("off or on", r -> r.nextInt(9) == 0 ? 0 : 1000 + r.nextGaussian()));
  }

  private static Arguments column(String name, ToDoubleFunction<Random> draw) {
    return Arguments.of(name, draw);
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("honestColumns")
  void honestColumnsAreSeldomStopped(String name, ToDoubleFunction<Random> draw) {
    Random random = new Random(3);
    long stopped =
        IntStream.range(0, 1000)
            .mapToObj(i -> DoubleStream.generate(() -> draw.applyAsDouble(random)).limit(100))
            .filter(values -> WildValues.in(values.toArray(), true).isPresent())
            .count();
    assertThat(stopped).isLessThanOrEqualTo(20);
  }

  @ParameterizedTest
  @ValueSource(ints = {10, 100})
  void aLostDecimalPointIsSeldomMissed(int factor) {
    Random random = new Random(4);
    int found = 0;
    for (int i = 0; i < 1000; i++) {
      double[] values =
          DoubleStream.generate(() -> 25 + 5 * random.nextGaussian()).limit(100).toArray();
      values[0] *= factor;
      found += WildValues.in(values, true).isPresent() ? 1 : 0;
    }
    assertThat(found).isGreaterThanOrEqualTo(950);
  }

  @ParameterizedTest
  @CsvSource({"2, 1000", "4, 200", "25, 2500", "25, 999", "25, -200"})
  void oneCellThatOutweighsAShortOrCoarseTargetIsFound(int levels, double wild) {
    double[] values = IntStream.range(0, 25).mapToDouble(r -> 1 + r % levels).toArray();
    assertThat(WildValues.in(values, true)).isEmpty();
    values[7] = wild;
    assertThat(WildValues.in(values, true)).contains(new WildValues.Outlier(wild, 1));
  }

  @Test
  void aTargetOfAFewWholeNumbersGetsAHint() throws IOException {
    String text = "x,grade\n" + lines(40, r -> r % 7 + "," + (8 + r % 4));
    assertThat(read(text).warnings()).singleElement().asString().contains("--categorical 'grade'");
  }
}
