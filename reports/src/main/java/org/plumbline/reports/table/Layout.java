package org.plumbline.reports.table;

import static org.plumbline.reports.table.TableErrors.phrase;

import java.nio.file.Path;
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
  static Layout of(Path file, Sample sample, TableFormat format) {
    int width = Sample.usual(sample.rows(), row -> row.cells().size());
    List<Row> rows =
        sample.rows().stream().filter(row -> !row.isComment(width, sample.separator())).toList();
    if (rows.isEmpty()) {
      throw TableErrors.in(file, "the file has no rows, or only comments");
    }
    List<Row> body = rows.stream().filter(row -> row.cells().size() == width).limit(100).toList();
    Finder finder = new Finder(file, rows, body, width, Sample.usual(rows, Row::filledWidth));
    if (format.header == Answer.YES) {
      return finder.headed(rows.get(0), rows.get(0).line() + 1);
    }
    return format.header == Answer.NO ? finder.bare(rows.get(0).line()) : finder.find(sample);
  }

  private record Finder(Path file, List<Row> rows, List<Row> body, int width, int filledWidth) {
    Layout find(Sample sample) {
      int[] numeric = IntStream.range(0, width).filter(this::holdsNumbers).toArray();
      Optional<Row> solid =
          body.stream()
              .filter(row -> 2 * count(row, numeric, NumberParser::isNumber) > numeric.length)
              .findFirst();
      if (solid.isEmpty()) {
        return withoutNumbers();
      }
      long solidLine = solid.get().line();
      List<Row> above = rows.stream().filter(row -> row.line() < solidLine).toList();
      List<Row> worded = above.stream().filter(row -> isWorded(row, numeric)).toList();
      long firstLine = worded.isEmpty() ? 1 : worded.get(worded.size() - 1).line() + 1;
      Optional<Row> header =
          worded.stream()
              .filter(row -> 2 * differentCells(row) > filledWidth && fitsAsHeader(row))
              .max(Comparator.comparingLong(this::differentCells))
              .or(() -> commentedHeader(sample, solidLine));
      if (header.isPresent()) {
        // A row of units has no numbers. One with some is data, and its odd cell an error.
        long units =
            worded.stream()
                .filter(row -> count(row, numeric, NumberParser::isNumber) == 0)
                .mapToLong(Row::line)
                .reduce(header.get().line(), Math::max);
        return headed(header.get(), units + 1);
      }
      if (!worded.isEmpty()) {
        Row last = worded.get(worded.size() - 1);
        if (last.filledWidth() > 1 && 2 * differentCells(last) > filledWidth) {
          throw misfit(last);
        }
      } else if (risesEvenly(solid.get())
          && body.stream().filter(Finder::risesEvenly).count() == 1) {
        throw TableErrors.at(
            file, solidLine, "these numbers may name the columns; say --header yes or --header no");
      }
      return bare(firstLine);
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
      long recurring =
          IntStream.range(0, first.filledWidth())
              .filter(
                  c -> body.stream().filter(row -> row.cell(c).equals(first.cell(c))).count() > 1)
              .count();
      return recurring == 0 ? headed(first, first.line() + 1) : bare(first.line());
    }

    Layout bare(long firstLine) {
      return new Layout(List.of(), 0, firstLine, filledWidth, width);
    }

    Layout headed(Row header, long firstLine) {
      if (!fitsAsHeader(header)) {
        throw misfit(header);
      }
      List<String> names = new ArrayList<>(header.cells());
      int shift = omitsRowNames(header) ? 1 : 0;
      if (shift == 1) {
        names.add(0, "");
      }
      return new Layout(
          names,
          header.line(),
          firstLine,
          header.filledWidth() + shift,
          Math.max(width, names.size()));
    }

    private RuntimeException misfit(Row header) {
      return TableErrors.at(
          file,
          header.line(),
          phrase(
                  "this looks like a header of %s, but the rows have %s; quote names and numbers that",
                  Numbers.count(header.filledWidth(), "name"), Numbers.count(filledWidth, "cell"))
              + (" contain the separator, or leave the line out with --skip " + header.line()));
    }
  }
}
