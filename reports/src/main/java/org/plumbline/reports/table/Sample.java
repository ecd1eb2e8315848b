package org.plumbline.reports.table;

import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.StringReader;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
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
    // Spaces also stand inside texts and dates, so they must yield a cleaner table to win.
    Sample spaced = split(head, Separator.SPACE, skip, ROWS_TO_CHOOSE);
    boolean cleaner = spaced.shareOfNumbers() > best.shareOfNumbers();
    boolean alone = !best.splitsMost() && best.digitsInNumbers() == 0;
    return (alone ? spaced.splitsMost() || cleaner : cleaner) ? Separator.SPACE : best.separator;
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

  private double shareOfNumbers() {
    long cells = uncommented().flatMap(r -> r.cells().stream()).filter(c -> !c.isEmpty()).count();
    return numbers().count() / (double) Math.max(1, cells);
  }

  private boolean splitsMost() {
    return 2 * uncommented().filter(row -> row.cells().size() > 1).count() > uncommented().count();
  }
}
