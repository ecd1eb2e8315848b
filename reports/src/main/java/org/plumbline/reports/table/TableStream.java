package org.plumbline.reports.table;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;
import org.plumbline.core.internal.Require;
import org.plumbline.core.train.Column;
import org.plumbline.reports.document.Numbers;
import org.plumbline.reports.table.TableFormat.Separator;

/** The data rows of a file, one at a time, after its layout was read from its first part. */
final class TableStream {
  static final int MAX_COLUMNS = 2_000;
  private static final int HEAD_CHARACTERS = 90_000;
  private static final Pattern TOTALS_WORD =
      Pattern.compile("(?i)((grand )?totals?|sum|mean|average):?");

  private final Path file;
  private final Separator separator;
  private final Layout layout;
  private final long firstLine;
  private final ColumnNames names;
  private final List<Row> sample;
  private final NumberParser numbers;
  private final Iterator<CsvRecord> records;
  private final double cellsPerCharacter;
  private final Tally above = new Tally();
  private final Tally empty = new Tally();
  private final Tally remarks = new Tally();
  private final Tally repeatedHeaders = new Tally();
  private final Tally totals = new Tally();
  private boolean sawTotalsWord;
  private @Nullable Row ahead;
  private long lastFilledLine;

  private TableStream(Path file, BufferedReader text, TableFormat format) throws IOException {
    this.file = file;
    String head = head(text);
    Sample first = Sample.of(head, format);
    separator = first.separator();
    if (first.rows().stream().anyMatch(row -> row.filledWidth() > MAX_COLUMNS)) {
      throw TableErrors.in(file, "a table may have at most " + MAX_COLUMNS + " columns");
    }
    layout = Layout.of(file, first, format);
    firstLine = Math.max(layout.firstLine(), format.skip + 1L);
    names = new ColumnNames(file, layout);
    sample =
        first.rows().stream()
            .filter(row -> row.line() >= firstLine)
            .filter(row -> !isRemark(row) && !isHeader(row))
            .toList();
    numbers = new NumberParser(format.decimal, separator, sample);
    records = Row.parser(text, separator).iterator();
    cellsPerCharacter = head.lines().count() * layout.leastWidth() / (double) head.length();
  }

  /** Opens the file for the reading, and words whatever goes wrong with it. */
  static <T> T read(Path file, TableFormat format, Function<TableStream, T> reading) {
    Require.atLeast("--skip", format.skip, 0);
    try (BufferedReader text = Files.newBufferedReader(file, format.encoding)) {
      return reading.apply(new TableStream(file, text, format));
    } catch (IOException | UncheckedIOException | CsvParseException e) {
      if (ExceptionUtils.getRootCause(e) instanceof CharacterCodingException) {
        throw TableErrors.in(
            file,
            "this is not "
                + format.encoding
                + " text; save the table as CSV in UTF-8, or name its"
                + " character set, as in --encoding windows-1252 or --encoding UTF-16");
      }
      if (e instanceof CsvParseException && !(e.getCause() instanceof IOException)) {
        throw TableErrors.in(
            file, "a cell or a row is too long, or a quote is not closed (" + e.getMessage() + ")");
      }
      if (e instanceof FileSystemException unopened) {
        throw new UncheckedIOException(unopened);
      }
      throw TableErrors.in(file, "cannot be read: " + ExceptionUtils.getRootCause(e).getMessage());
    }
  }

  /** Returns the first whole lines, and leaves them to be read again, without a byte-order mark. */
  private static String head(BufferedReader text) throws IOException {
    text.mark(1);
    if (text.read() != '\ufeff') {
      text.reset();
    }
    text.mark(HEAD_CHARACTERS + 1);
    CharBuffer buffer = CharBuffer.allocate(HEAD_CHARACTERS);
    boolean more = true;
    while (more && buffer.hasRemaining()) {
      more = text.read(buffer) >= 0;
    }
    text.reset();
    String head = buffer.flip().toString();
    int lastBreak = Math.max(head.lastIndexOf('\n'), head.lastIndexOf('\r'));
    return more && lastBreak > 0 ? head.substring(0, lastBreak) : head;
  }

  Path file() {
    return file;
  }

  ColumnNames names() {
    return names;
  }

  /** Returns the first data rows, which {@link #next} will deliver too. */
  List<Row> sample() {
    return sample;
  }

  /** Estimates the cells of the whole file from its first part. */
  double estimatedCells() {
    return cellsPerCharacter * file.toFile().length();
  }

  /** Returns the next row of data, or null after the last. */
  @Nullable Row next() {
    Row row = ahead == null ? nextFilled() : ahead;
    ahead = null;
    // Such a word is a category if it came before, or if more rows follow.
    if (row != null && !sawTotalsWord && startsWithTotalsWord(row)) {
      sawTotalsWord = true;
      ahead = nextFilled();
      if (ahead == null) {
        totals.add(row.line());
        return null;
      }
    }
    return row;
  }

  /** Makes sure that a last row of one of these categories is not taken for totals. */
  void expectCategories(List<String> categories) {
    sawTotalsWord |= categories.stream().anyMatch(TOTALS_WORD.asMatchPredicate());
  }

  private static boolean startsWithTotalsWord(Row row) {
    return TOTALS_WORD.matcher(row.cell(row.cell(0).isEmpty() ? 1 : 0)).matches();
  }

  private @Nullable Row nextFilled() {
    while (records.hasNext()) {
      Row row = Row.of(records.next(), separator);
      if (row.filledWidth() == 0) {
        if (row.cells().size() > 1) {
          empty.add(row.line());
        }
        continue;
      }
      countBlankLinesAbove(row);
      if (row.line() < firstLine) {
        if (row.line() != layout.headerLine()) {
          above.add(row.line());
        }
      } else if (isHeader(row)) {
        repeatedHeaders.add(row.line());
      } else if (isRemark(checkedForQuotes(row))) {
        remarks.add(row.line());
      } else {
        return checkedForWidth(row);
      }
    }
    return null;
  }

  /** In a table of one column, a blank line among the rows is how an empty cell is saved. */
  private void countBlankLinesAbove(Row row) {
    if (layout.width() == 1 && lastFilledLine >= firstLine) {
      LongStream.range(lastFilledLine + 1, row.line()).forEach(empty::add);
    }
    lastFilledLine = row.line();
  }

  private boolean isHeader(Row row) {
    return row.cells().equals(layout.header());
  }

  private boolean isRemark(Row row) {
    return row.isComment(layout.width(), separator)
        || (row.cells().size() == 1 && layout.leastWidth() > 1 && isProse(row.cell(0)));
  }

  /** A lone cell with several numbers in it is a row with another separator, not a remark. */
  private static boolean isProse(String cell) {
    return 2 * cell.chars().filter(Character::isDigit).count() < cell.length()
        && StringUtils.containsNone(cell, ";\t");
  }

  private Row checkedForQuotes(Row row) {
    // An open quote swallows the lines below it, so its cell is the last of its row.
    String last = row.cell(row.cells().size() - 1);
    int lineBreak = Math.max(last.indexOf('\n'), last.indexOf('\r'));
    if (lineBreak >= 0
        && StringUtils.countMatches(last.substring(lineBreak), separator.character)
            >= layout.leastWidth() - 1) {
      throw TableErrors.at(file, row.line(), "a quote opens here and runs on over the next rows");
    }
    return row;
  }

  private Row checkedForWidth(Row row) {
    if (row.cells().size() < layout.leastWidth() || row.filledWidth() > layout.width()) {
      throw TableErrors.at(
          file,
          row.line(),
          "the row has "
              + Numbers.count(row.cells().size(), "cell")
              + " between "
              + separator.plural
              + ", but the table has "
              + Numbers.count(layout.leastWidth(), "column")
              + "; mend the row, start it with '# ', or name another --separator");
    }
    return row;
  }

  /**
   * Returns the cell's number, or NaN if it is missing.
   *
   * @param remedy what the user can do about text in this column
   */
  double number(Row row, int column, String remedy) {
    String cell = row.cell(column);
    double value = numbers.parse(cell);
    if (Math.abs(value) <= Column.MAX_MAGNITUDE || Cells.isMissingNumber(cell)) {
      return value;
    }
    String cause;
    if (!Double.isNaN(value)) {
      cause = Cells.quote(cell) + " is beyond the limit of ±1e100; rescale the column or mend it";
    } else if (NumberParser.isNumber(cell)) {
      cause = numbers.doubt(cell);
    } else {
      boolean top = layout.header().isEmpty() && !sample.isEmpty() && row.equals(sample.get(0));
      cause =
          Cells.quote(cell)
              + " is not a number; "
              + (top ? "say --header yes if this row names the columns, or " : "")
              + remedy;
    }
    throw refusal(row.line(), column, cause);
  }

  RuntimeException refusal(long line, int column, String cause) {
    return TableErrors.at(file, line, "in column " + Cells.quote(names.get(column)) + ", " + cause);
  }

  /** Describes how the file is written. */
  String description() {
    return "separated by "
        + separator.plural
        + (numbers.usesDecimalComma() ? ", with decimal commas" : "")
        + (layout.header().isEmpty() ? ", no header" : ", header on line " + layout.headerLine());
  }

  /** Lists the lines that were passed over so far. */
  List<String> skipped() {
    List<String> notes = new ArrayList<>();
    above.report("line", "of titles, comments or units above the data", notes);
    empty.report("row", "of empty cells", notes);
    remarks.report("line", "of remarks among the rows", notes);
    repeatedHeaders.report("line", "repeating the header", notes);
    totals.report("row", "of totals at the end", notes);
    return notes;
  }
}
