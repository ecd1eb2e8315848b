package org.plumbline.reports.table;

import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.StringReader;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.plumbline.reports.table.TableFormat.Separator;

/** The first rows of a file that are not blank, as one separator splits them. */
record Sample(Separator separator, List<Row> rows) {
  private static final int ROWS = 1000;
  private static final int ROWS_TO_CHOOSE = 100;

  /** Splits the head of a file by the given separator, or by the one that finds most numbers. */
  static Sample of(String head, TableFormat format) {
    Separator separator = format.separator == null ? choose(head, format.skip) : format.separator;
    return split(head, separator, format.skip, ROWS);
  }

  private static Sample split(String head, Separator separator, int skip, int most) {
    Stream<CsvRecord> records = Row.parser(new StringReader(head), separator).stream();
    return new Sample(
        separator,
        records
            .map(record -> Row.of(record, separator))
            .filter(row -> row.line() > skip && row.filledWidth() > 0)
            .limit(most)
            .toList());
  }

  private static Separator choose(String head, int skip) {
    Sample best =
        Arrays.stream(Separator.values())
            .filter(separator -> separator != Separator.SPACE)
            .map(separator -> split(head, separator, skip, ROWS_TO_CHOOSE))
            .max(
                Comparator.comparingLong(Sample::digitsInNumbers).thenComparing(Sample::splitsMost))
            .orElseThrow();
    Sample spaced = split(head, Separator.SPACE, skip, ROWS_TO_CHOOSE);
    return spaced.beats(best) ? Separator.SPACE : best.separator;
  }

  /** Spaces also stand inside texts and dates, so they must make the better table to win. */
  private boolean beats(Sample other) {
    if (!other.splitsMost() && other.digitsInNumbers() == 0) {
      return splitsMost() || digitsInNumbers() > 0;
    }
    long evenerRows = rowsOfUsualWidth() - other.rowsOfUsualWidth();
    return digitsInNumbers() > other.digitsInNumbers()
        && (evenerRows > 0 || (evenerRows == 0 && other.runsCellsTogether()));
  }

  private Stream<Row> uncommented() {
    return rows.stream().filter(row -> !row.cell(0).startsWith("#"));
  }

  private Stream<String> numbers() {
    return uncommented()
        .filter(row -> row.cells().size() > 1)
        .flatMap(row -> row.cells().stream())
        .filter(NumberParser::isNumber);
  }

  private long digitsInNumbers() {
    return numbers().flatMapToInt(String::chars).filter(Character::isDigit).count();
  }

  private long rowsOfUsualWidth() {
    Map<Integer, Long> rowsByWidth =
        uncommented()
            .filter(row -> row.cells().size() > 1)
            .collect(Collectors.groupingBy(row -> row.cells().size(), Collectors.counting()));
    return rowsByWidth.values().stream().max(Long::compare).orElse(0L);
  }

  /** Returns whether a cell goes on after a number, as "5 steel" does and "Type 5" does not. */
  private boolean runsCellsTogether() {
    return uncommented()
        .flatMap(row -> row.cells().stream())
        .anyMatch(
            cell ->
                !NumberParser.isNumber(cell)
                    && NumberParser.isNumber(StringUtils.substringBefore(cell, ' ')));
  }

  private boolean splitsMost() {
    return 2 * uncommented().filter(row -> row.cells().size() > 1).count() > uncommented().count();
  }
}
