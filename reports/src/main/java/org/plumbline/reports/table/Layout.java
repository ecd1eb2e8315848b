package org.plumbline.reports.table;

import static org.apache.commons.lang3.Validate.isTrue;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.commons.lang3.math.NumberUtils;
import org.plumbline.reports.document.Numbers;
import org.plumbline.reports.table.TableFormat.Answer;

/**
 * Where a table stands in its file.
 *
 * @param header the cells that name the columns; empty if there is no header
 * @param headerLine the header's line, or 0
 * @param firstLine the first line that may hold data
 * @param leastWidth the fewest cells that a row may have
 * @param width the number of columns, counting empty ones at the end
 */
record Layout(List<String> header, long headerLine, long firstLine, int leastWidth, int width) {
  /**
   * Finds the first row that is plainly data, with numbers in most of the columns that hold
   * numbers, and then the header among the rows above it.
   */
  static Layout of(Sample sample, TableFormat format) {
    int width = Sample.usual(sample.rows(), row -> row.cells().size());
    List<Row> rows =
        sample.rows().stream().filter(row -> !row.isComment(width, sample.separator())).toList();
    isTrue(!rows.isEmpty(), "the file has no rows, or only comments");
    List<Row> body = rows.stream().filter(row -> row.cells().size() == width).limit(100).toList();
    Finder finder = new Finder(rows, body, width, Sample.usual(rows, Row::filledWidth));
    if (format.header == Answer.YES) {
      return finder.headed(rows.get(0), rows.get(0).line() + 1);
    }
    return format.header == Answer.NO ? finder.bare(rows.get(0).line()) : finder.find(sample);
  }

  private record Finder(List<Row> rows, List<Row> body, int width, int filledWidth) {
    Layout find(Sample sample) {
      int[] numeric = IntStream.range(0, width).filter(this::holdsNumbers).toArray();
      Row solid =
          body.stream()
              .filter(row -> 2 * count(row, numeric, NumberParser::isNumber) > numeric.length)
              .findFirst()
              .orElse(null);
      if (solid == null) {
        return withoutNumbers();
      }
      List<Row> worded =
          rows.stream().filter(row -> row.line() < solid.line() && isWorded(row, numeric)).toList();
      Optional<Row> header =
          worded.stream()
              .filter(row -> 2 * differentCells(row) > filledWidth && fitsAsHeader(row))
              .max(Comparator.comparingLong(this::differentCells))
              .or(() -> commentedHeader(sample, solid.line()));
      if (header.isPresent()) {
        // A row of units has no numbers. One with some is data, and its odd cell an error.
        long units =
            worded.stream()
                .filter(row -> count(row, numeric, NumberParser::isNumber) == 0)
                .mapToLong(Row::line)
                .reduce(header.get().line(), Math::max);
        return headed(header.get(), units + 1);
      }
      if (worded.isEmpty()) {
        if (risesEvenly(solid) && body.stream().filter(Finder::risesEvenly).count() == 1) {
          throw solid.refusal(
              "these numbers may name the columns; say --header yes or --header no");
        }
        return bare(1);
      }
      Row last = worded.get(worded.size() - 1);
      if (last.filledWidth() > 1 && 2 * differentCells(last) > filledWidth) {
        throw misfit(last);
      }
      return bare(last.line() + 1);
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
      return (row.cells().size() >= filledWidth && row.filledWidth() <= width)
          || omitsRowNames(row);
    }

    /** R writes no name above the row names, which are texts or rising whole numbers. */
    private boolean omitsRowNames(Row header) {
      List<String> names = body.stream().map(row -> row.cell(0)).toList();
      return header.cells().size() == filledWidth - 1
          && filledWidth > 2
          && names.size() > 1
          && names.stream().distinct().count() == names.size()
          && (names.stream().allMatch(Cells::isText)
              || (names.get(0).equals("1") && names.get(1).equals("2")));
    }

    private Optional<Row> commentedHeader(Sample sample, long solidLine) {
      return sample.rows().stream()
          .filter(row -> row.line() < solidLine)
          .reduce((earlier, later) -> later)
          .filter(row -> row.isComment(width, sample.separator()))
          .map(Row::uncommented)
          .filter(
              row -> row.cells().size() == width && row.cells().stream().allMatch(Cells::isText));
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
    private Layout withoutNumbers() {
      Row first =
          body.stream()
              .filter(row -> 2 * row.filledWidth() > filledWidth)
              .findFirst()
              .orElse(rows.get(0));
      boolean recurs =
          IntStream.range(0, first.filledWidth())
              .anyMatch(
                  c -> body.stream().filter(r -> r.cell(c).equals(first.cell(c))).count() > 1);
      return recurs ? bare(first.line()) : headed(first, first.line() + 1);
    }

    Layout bare(long firstLine) {
      return new Layout(List.of(), 0, firstLine, filledWidth, width);
    }

    Layout headed(Row header, long firstLine) {
      if (!fitsAsHeader(header)) {
        throw misfit(header);
      }
      List<String> names = new ArrayList<>(header.cells());
      if (omitsRowNames(header)) {
        names.add(0, "");
      }
      int filled = new Row(header.line(), names).filledWidth();
      return new Layout(names, header.line(), firstLine, filled, Math.max(width, names.size()));
    }

    private RuntimeException misfit(Row header) {
      return header.refusal(
          "this looks like a header of %s, but the rows have %s; quote names and numbers that contain the separator, or leave the line out with --skip %s"
              .formatted(
                  Numbers.count(header.filledWidth(), "name"),
                  Numbers.count(filledWidth, "cell"),
                  header.line()));
    }
  }
}
