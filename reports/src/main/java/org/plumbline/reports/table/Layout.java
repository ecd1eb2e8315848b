package org.plumbline.reports.table;

import static org.apache.commons.lang3.Validate.isTrue;

import java.io.StringReader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.plumbline.reports.document.Numbers;
import org.plumbline.reports.table.TableFormat.Answer;
import org.plumbline.reports.table.TableFormat.Separator;

/** How a table stands in its file, as the first part of the file shows. */
final class Layout {
  private static final int MAX_COLUMNS = 2_000;
  private static final int SAMPLE_ROWS = 1000;
  private static final int DECIDING_ROWS = 100;

  final Separator separator;
  final List<Row> sample;
  private final List<Row> rows;
  private final List<Row> body;
  final List<String> header = new ArrayList<>();
  long headerLine;

  /** The first line that may hold data. */
  long firstLine;

  /** The fewest cells that a row may have. */
  int leastWidth;

  /** The number of columns, counting empty ones at the end. */
  int width;

  Layout(String head, TableFormat format) {
    List<Separator> possible =
        format.separator == null ? List.of(Separator.values()) : List.of(format.separator);
    separator =
        Collections.max(
            possible,
            Comparator.comparing(s -> merit(split(head, s, format.skip, DECIDING_ROWS), s)));
    sample = split(head, separator, format.skip, SAMPLE_ROWS);
    int widest = sample.stream().mapToInt(row -> row.cells().size()).max().orElse(0);
    isTrue(widest <= MAX_COLUMNS, "a table may have at most " + MAX_COLUMNS + " columns");
    width = usual(sample, row -> row.cells().size());
    rows = sample.stream().filter(row -> !row.isComment(width, separator)).toList();
    isTrue(!rows.isEmpty(), "the file has no rows, or only comments");
    body = rows.stream().filter(row -> row.cells().size() == width).limit(DECIDING_ROWS).toList();
    leastWidth = usual(rows, Row::filledWidth);
    firstLine = format.skip + 1L;
    if (format.header == null) {
      findHeader();
    } else if (format.header == Answer.YES) {
      takeHeader(rows.get(0), rows.get(0).line());
    } else {
      firstLine = rows.get(0).line();
    }
  }

  private static List<Row> split(String head, Separator separator, int skip, int most) {
    return Row.parse(new StringReader(head), separator)
        .filter(row -> row.line() > skip && row.filledWidth() > 0)
        .limit(most)
        .toList();
  }

  /** Returns the commonest width. Rows count by their numbers, so that data outvotes prose. */
  private static int usual(List<Row> rows, ToIntFunction<Row> width) {
    Map<Integer, Long> votes = new TreeMap<>(Comparator.reverseOrder());
    for (Row row : rows) {
      long weight = 1 + 4 * row.cells().stream().filter(NumberParser::isNumber).count();
      votes.merge(width.applyAsInt(row), row.cell(0).startsWith("#") ? 0 : weight, Long::sum);
    }
    return rows.isEmpty() ? 0 : Collections.max(votes.keySet(), Comparator.comparing(votes::get));
  }

  /** Counts the rows of the usual width, twice if none of their cells holds several. */
  private static int merit(List<Row> rows, Separator separator) {
    int width = usual(rows, row -> row.cells().size());
    String others = "\t;|,".replace(separator.character, '\t');
    // Spaces also stand inside texts, so they count only after a number, as in "5 steel".
    Predicate<String> several =
        cell ->
            !NumberParser.isNumber(cell)
                && (StringUtils.containsAny(cell, others)
                    || NumberParser.isNumber(StringUtils.substringBefore(cell, ' ')));
    return rows.stream()
        .filter(row -> width > 1 && row.cells().size() == width && !row.cell(0).startsWith("#"))
        .mapToInt(row -> row.cells().stream().anyMatch(several) ? 1 : 2)
        .sum();
  }

  /** Looks above the first row that has numbers in most of the columns that hold numbers. */
  private void findHeader() {
    int[] numeric = IntStream.range(0, width).filter(this::holdsNumbers).toArray();
    Predicate<Row> isSolid =
        row -> 2 * count(row, numeric, NumberParser::isNumber) > numeric.length;
    Row solid = body.stream().filter(isSolid).findFirst().orElse(null);
    if (solid == null) {
      findAmongTexts();
      return;
    }
    List<Row> worded =
        rows.stream().filter(row -> row.line() < solid.line() && isWorded(row, numeric)).toList();
    Optional<Row> names =
        worded.stream()
            .filter(row -> 2 * differentCells(row) > leastWidth && fitsAsHeader(row))
            .max(Comparator.comparingLong(this::differentCells))
            .or(() -> commentedHeader(solid.line()));
    if (names.isPresent()) {
      // A row of units has no numbers. One with some is data, and its odd cell an error.
      Stream<Row> units =
          worded.stream().filter(row -> count(row, numeric, NumberParser::isNumber) == 0);
      takeHeader(names.get(), units.mapToLong(Row::line).reduce(names.get().line(), Math::max));
    } else if (!worded.isEmpty()) {
      Row last = worded.get(worded.size() - 1);
      requireFit(last, last.filledWidth() <= 1 || 2 * differentCells(last) <= leastWidth);
      firstLine = last.line() + 1;
    } else if (risesEvenly(solid) && body.stream().filter(Layout::risesEvenly).count() == 1) {
      throw solid.refusal("these numbers may name the columns; say --header yes or --header no");
    }
  }

  /** A title or a header, as opposed to a row of data with cells missing. */
  private boolean isWorded(Row row, int[] numeric) {
    return row.cells().size() != width
        || count(row, numeric, Cells::isText) > 0
        || (row.filledWidth() == 1 && Cells.isText(row.cell(0)));
  }

  private boolean holdsNumbers(int column) {
    long numbers = body.stream().filter(row -> NumberParser.isNumber(row.cell(column))).count();
    // Texts above the first number are titles, names and units, and do not count against it.
    long texts =
        body.stream()
            .dropWhile(row -> !NumberParser.isNumber(row.cell(column)))
            .filter(row -> Cells.isText(row.cell(column)))
            .count();
    return numbers > texts && 5 * numbers >= Math.min(body.size(), 50);
  }

  private static long count(Row row, int[] columns, Predicate<String> test) {
    return IntStream.of(columns).mapToObj(row::cell).filter(test).count();
  }

  private long differentCells(Row row) {
    return row.cells().stream().filter(cell -> !cell.isEmpty()).distinct().count();
  }

  private boolean fitsAsHeader(Row row) {
    return (row.cells().size() >= leastWidth && row.filledWidth() <= width) || omitsRowNames(row);
  }

  /** R writes no name above the row names, which are texts or rising whole numbers. */
  private boolean omitsRowNames(Row header) {
    List<String> names = body.stream().map(row -> row.cell(0)).toList();
    return header.cells().size() == leastWidth - 1
        && leastWidth > 2
        && names.size() > 1
        && names.stream().distinct().count() == names.size()
        && (names.stream().allMatch(Cells::isText)
            || (names.get(0).equals("1") && names.get(1).equals("2")));
  }

  private Optional<Row> commentedHeader(long solidLine) {
    return sample.stream()
        .filter(row -> row.line() < solidLine)
        .reduce((earlier, later) -> later)
        .filter(row -> row.isComment(width, separator))
        .map(Row::uncommented)
        .filter(row -> row.cells().size() == width && row.cells().stream().allMatch(Cells::isText));
  }

  /** Years, wavelengths and indices rise evenly. Three small values also do so by chance. */
  private static boolean risesEvenly(Row row) {
    int[] values =
        row.cells().stream()
            .filter(NumberParser::isNumber)
            .mapToInt(cell -> NumberUtils.toInt(cell, -1))
            .toArray();
    return values.length > 2
        && (values.length > 3 || values[0] == 0 || values[0] >= 100)
        && values[0] >= 0
        && values[1] > values[0]
        && IntStream.range(2, values.length)
            .allMatch(c -> values[c] - values[c - 1] == values[1] - values[0]);
  }

  /** Among texts alone, a header is a first row whose cells do not come again below it. */
  private void findAmongTexts() {
    Row first =
        body.stream()
            .filter(row -> 2 * row.filledWidth() > leastWidth)
            .findFirst()
            .orElse(rows.get(0));
    boolean recurs =
        IntStream.range(0, first.filledWidth())
            .anyMatch(c -> body.stream().filter(r -> r.cell(c).equals(first.cell(c))).count() > 1);
    firstLine = first.line();
    if (!recurs) {
      takeHeader(first, first.line());
    }
  }

  private void takeHeader(Row names, long lastLineAboveData) {
    requireFit(names, fitsAsHeader(names));
    header.addAll(omitsRowNames(names) ? List.of("") : List.of());
    header.addAll(names.cells());
    headerLine = names.line();
    firstLine = lastLineAboveData + 1;
    leastWidth = new Row(headerLine, header).filledWidth();
    width = Math.max(width, header.size());
  }

  private void requireFit(Row names, boolean fits) {
    if (!fits) {
      String cause =
          "this looks like a header of %s, but the rows have %s; quote names and numbers that contain the separator, or leave the line out with --skip %s";
      String count = Numbers.count(names.filledWidth(), "name");
      throw names.refusal(
          Cells.phrase(cause, count, Numbers.count(leastWidth, "cell"), names.line()));
    }
  }
}
