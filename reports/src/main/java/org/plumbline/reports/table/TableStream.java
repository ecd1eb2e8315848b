package org.plumbline.reports.table;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.commons.lang3.Validate.isTrue;

import de.siegmar.fastcsv.reader.CsvParseException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;
import org.plumbline.benchmarks.io.TextFiles;
import org.plumbline.core.Progress;
import org.plumbline.core.train.Dataset;
import org.plumbline.reports.document.Numbers;

/** The rows of a file, one at a time, after its layout was read from its first part. */
final class TableStream {
  private static final long MAX_CELLS = 50_000_000;
  private static final int HEAD_CHARACTERS = 90_000;
  private static final Pattern TOTALS_WORD =
      Pattern.compile("(?i)((grand )?totals?|sum|mean|average):?");

  private final Path file;
  final ColumnNames names;
  final NumberParser numbers;
  private final Layout layout;
  private final Iterator<Row> rows;
  private final double cellsPerCharacter;
  final Tally skipped = new Tally();
  private boolean sawTotalsWord;

  private TableStream(Path file, BufferedReader text, TableFormat format, List<String> codes)
      throws IOException {
    this.file = file;
    String head = head(text);
    layout = new Layout(head, format);
    names = new ColumnNames(layout);
    Stream<Row> data = layout.sample.stream().filter(this::holdsData);
    numbers = new NumberParser(format.decimal, codes, layout.separator, data);
    rows = Row.parse(text, layout.separator).iterator();
    cellsPerCharacter = head.lines().count() * layout.leastWidth / (double) head.length();
  }

  /**
   * Opens the file for the reading, and names it in whatever goes wrong.
   *
   * @param known a model's codes for "missing", which count beside those of the format
   */
  static <T> T read(
      Path file, TableFormat format, List<String> known, Function<TableStream, T> reading) {
    isTrue(format.skip >= 0, "--skip must be at least 0");
    List<String> codes = Stream.concat(known.stream(), format.missing.stream()).distinct().toList();
    try (BufferedReader text =
        format.encoding.equals(UTF_8)
            ? TextFiles.open(file)
            : Files.newBufferedReader(file, format.encoding)) {
      return reading.apply(new TableStream(file, text, format, codes));
    } catch (FileSystemException unopened) {
      throw new UncheckedIOException(unopened);
    } catch (IllegalArgumentException e) {
      String cause = String.valueOf(e.getMessage());
      throw new IllegalArgumentException(
          file + (cause.startsWith("line ") ? ", " : ": ") + cause, e);
    } catch (IOException | UncheckedIOException | CsvParseException e) {
      Throwable root = ExceptionUtils.getRootCause(e);
      String cause =
          root instanceof IOException
              ? root.getMessage() + " (--encoding names a character set, such as windows-1252)"
              : "a cell or a row is too long, or a quote is not closed (" + e.getMessage() + ")";
      throw new IllegalArgumentException(file + ": " + cause);
    }
  }

  /** Returns the first whole lines, and leaves them to be read again. */
  private static String head(BufferedReader text) throws IOException {
    char[] buffer = new char[HEAD_CHARACTERS];
    text.mark(buffer.length + 1);
    String head = new String(buffer, 0, IOUtils.read(text, buffer));
    text.reset();
    int lastBreak = Math.max(head.lastIndexOf('\n'), head.lastIndexOf('\r'));
    return head.length() == buffer.length && lastBreak > 0 ? head.substring(0, lastBreak) : head;
  }

  /** Returns the next row below the header, whatever it holds, or null after the last. */
  @Nullable Row next() {
    while (rows.hasNext()) {
      Row row = rows.next();
      if (row.line() >= (names.hasHeader() ? layout.headerLine + 1 : layout.firstLine)) {
        // An open quote swallows the lines below it, so its cell is the last of its row.
        String last = row.cell(Math.max(0, row.cells().size() - 1));
        int lineBreak = StringUtils.indexOfAny(last, '\n', '\r');
        int swallowed =
            StringUtils.countMatches(last.substring(lineBreak + 1), layout.separator.character);
        if (lineBreak >= 0 && swallowed >= layout.leastWidth - 1) {
          throw row.refusal("a quote opens here and runs on over the next rows");
        }
        return row;
      }
      if (row.line() != layout.headerLine && row.filledWidth() > 0) {
        skipped.add("line", "of titles or comments above the data", row.line());
      }
    }
    return null;
  }

  /**
   * Hands over each row to learn from, and returns their lines. A file that is far past the limit,
   * by a rough estimate from its first part, is refused unread.
   *
   * @param width the cells that a row counts for
   */
  long[] forEachRow(int width, Progress progress, Consumer<Row> reader) {
    requireWithinLimit(cellsPerCharacter * file.toFile().length() / 2);
    int count = 0;
    LongStream.Builder lines = LongStream.builder();
    Row next = nextFilled();
    for (Row row = next; row != null; row = next) {
      next = nextFilled();
      // Such a word is a category if it came before, or if more rows follow.
      boolean totals = TOTALS_WORD.matcher(row.cell(row.cell(0).isEmpty() ? 1 : 0)).matches();
      if (totals && next == null && !sawTotalsWord) {
        skipped.add("row", "of totals at the end", row.line());
      } else {
        requireWithinLimit(++count * (double) width);
        reader.accept(row);
        lines.add(row.line());
        if (count % 10_000 == 0) {
          progress.update("reading, row", count, 0);
        }
      }
      sawTotalsWord |= totals;
    }
    isTrue(count > 0, "there are no rows of data; it was read as %s", description());
    return lines.build().toArray();
  }

  /** Makes sure that a last row of one of these categories is not taken for totals. */
  void expectCategories(List<String> categories) {
    sawTotalsWord |= categories.stream().anyMatch(TOTALS_WORD.asMatchPredicate());
  }

  private @Nullable Row nextFilled() {
    for (Row row = next(); row != null; row = next()) {
      if (holdsData(row) && fits(row)) {
        return row;
      } else if (holdsData(row)) {
        String cause =
            "the row has %s between %s, but the table has %s; mend the row, start it with '# ', or name another --separator";
        String cells = Numbers.count(row.cells().size(), "cell");
        String columns = Numbers.count(layout.leastWidth, "column");
        throw row.refusal(Cells.phrase(cause, cells, layout.separator.plural(), columns));
      } else if (row.filledWidth() > 0) {
        skipped.add("line", "of remarks, units or a repeated header", row.line());
      } else if (row.cells().size() > 1) {
        skipped.add("row", "of empty cells", row.line());
      }
    }
    return null;
  }

  boolean holdsData(Row row) {
    return row.filledWidth() > 0
        && row.line() >= layout.firstLine
        && !row.cells().equals(layout.header)
        && !isRemark(row);
  }

  /** Returns whether the row has a cell for each column, and no more. */
  boolean fits(Row row) {
    return row.cells().size() >= layout.leastWidth && row.filledWidth() <= layout.width;
  }

  /** A lone cell with several numbers in it is a row with another separator, not a remark. */
  private boolean isRemark(Row row) {
    String first = row.cell(0);
    return row.isComment(layout.width, layout.separator)
        || (row.cells().size() == 1
            && layout.leastWidth > 1
            && 2 * first.chars().filter(Character::isDigit).count() < first.length()
            && StringUtils.containsNone(first, ";\t"));
  }

  /** Says why a cell that is not missing has no value, and what to do about it. */
  String whyNoNumber(String cell, long line) {
    boolean top = !names.hasHeader() && line == layout.firstLine;
    return numbers.doubt(cell) + (top ? ", or say --header yes if this row names the columns" : "");
  }

  static void requireWithinLimit(double cells) {
    String limit = "a table may have at most %s cells, where a category counts as a column";
    isTrue(cells <= MAX_CELLS, limit, MAX_CELLS);
  }

  /** Describes how the file is written. */
  String description() {
    String commas = numbers.comma ? ", with decimal commas" : "";
    String header = names.hasHeader() ? ", header on line " + layout.headerLine : ", no header";
    return "separated by " + layout.separator.plural() + commas + header;
  }

  TrainingTable with(Dataset data, List<String> dropped, List<String> warnings) {
    return new TrainingTable(file, data, description(), dropped, warnings, numbers.codes);
  }
}
