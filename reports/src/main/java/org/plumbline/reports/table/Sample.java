package org.plumbline.reports.table;

import java.io.StringReader;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.plumbline.reports.table.TableFormat.Separator;

/** The first rows of a file that are not blank, as one separator splits them. */
record Sample(Separator separator, List<Row> rows) {
  private static final int ROWS = 1000;
  private static final int ROWS_TO_CHOOSE = 100;

  /** Splits the head of a file by the given separator, or by the one that makes the best table. */
  static Sample of(String head, TableFormat format) {
    Separator separator = format.separator;
    if (separator == null) {
      separator =
          Stream.of(Separator.values())
              .max(Comparator.comparing(s -> split(head, s, format.skip, ROWS_TO_CHOOSE).merit()))
              .orElseThrow();
    }
    return split(head, separator, format.skip, ROWS);
  }

  private static Sample split(String head, Separator separator, int skip, int most) {
    return new Sample(
        separator,
        Row.parse(new StringReader(head), separator)
            .filter(row -> row.line() > skip && row.filledWidth() > 0)
            .limit(most)
            .toList());
  }

  /** Returns the commonest width. Rows count by their numbers, so that data outvotes prose. */
  static int usual(List<Row> rows, ToIntFunction<Row> width) {
    Map<Integer, Long> votes = new TreeMap<>(Comparator.reverseOrder());
    for (Row row : rows) {
      long weight = 1 + 4 * row.cells().stream().filter(NumberParser::isNumber).count();
      votes.merge(width.applyAsInt(row), row.cell(0).startsWith("#") ? 0 : weight, Long::sum);
    }
    return votes.entrySet().stream()
        .max(Map.Entry.comparingByValue())
        .map(Map.Entry::getKey)
        .orElse(0);
  }

  /** Counts the rows of the usual width, twice if none of their cells holds several. */
  private int merit() {
    int width = usual(rows, row -> row.cells().size());
    return rows.stream()
        .filter(row -> width > 1 && row.cells().size() == width && !row.cell(0).startsWith("#"))
        .mapToInt(row -> row.cells().stream().anyMatch(this::holdsSeveral) ? 1 : 2)
        .sum();
  }

  /** Spaces also stand inside texts, so they count only after a number, as in "5 steel". */
  private boolean holdsSeveral(String cell) {
    return !NumberParser.isNumber(cell)
        && (StringUtils.containsAny(cell, "\t;|,".replace(separator.character, '\t'))
            || NumberParser.isNumber(StringUtils.substringBefore(cell, ' ')));
  }
}
