package org.plumbline.reports.table;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.CsvRecordHandler;
import java.io.FilterReader;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.plumbline.benchmarks.io.Excerpts;
import org.plumbline.reports.table.TableFormat.Separator;

/** One record of a file, with its trimmed cells and the line on which it starts. */
record Row(long line, List<String> cells) {
  private static final int LONGEST_CELL = 100_000;
  private static final int LONGEST_ROW = 1_000_000;

  /** Splits the text into rows, and leaves empty ones and unequal widths to the caller. */
  static Stream<Row> parse(Reader text, Separator separator) {
    var limits = CsvRecordHandler.builder().maxFields(LONGEST_ROW);
    CsvRecordHandler handler = limits.maxFieldSize(LONGEST_CELL).maxRecordSize(LONGEST_ROW).build();
    return CsvReader.builder()
        .fieldSeparator(separator.character)
        .skipEmptyLines(false)
        .allowExtraFields(true)
        .allowMissingFields(true)
        .allowExtraCharsAfterClosingQuote(true)
        .maxBufferSize(LONGEST_ROW)
        .build(handler, separator == Separator.SPACE ? withTabsAsSpaces(text) : text)
        .stream()
        .map(record -> of(record, separator));
  }

  private static Reader withTabsAsSpaces(Reader text) {
    return new FilterReader(text) {
      @Override
      public int read(char[] into, int from, int most) throws IOException {
        int count = super.read(into, from, most);
        for (int i = from; i < from + count; i++) {
          into[i] = into[i] == '\t' ? ' ' : into[i];
        }
        return count;
      }
    };
  }

  private static Row of(CsvRecord record, Separator separator) {
    List<String> cells = new ArrayList<>(record.getFieldCount());
    for (String field : record.getFields()) {
      // Any run of blanks is one separator. The parser takes a quote after a space for text.
      if (separator != Separator.SPACE || !field.isEmpty()) {
        String cell = Cells.trim(field);
        cells.add(field.startsWith(" ") ? StringUtils.unwrap(cell, '"') : cell);
      }
    }
    return new Row(record.getStartingLineNumber(), cells);
  }

  static IllegalArgumentException refusal(long line, String column, String cause) {
    return new IllegalArgumentException(
        "line " + line + ": in column " + Excerpts.quote(column) + ", " + cause);
  }

  IllegalArgumentException refusal(String cause) {
    return new IllegalArgumentException("line " + line + ": " + cause);
  }

  String cell(int column) {
    return column < cells.size() ? cells.get(column) : "";
  }

  /** Returns the number of cells up to the last one that holds anything. */
  int filledWidth() {
    int width = cells.size();
    while (width > 0 && cells.get(width - 1).isEmpty()) {
      width--;
    }
    return width;
  }

  /** Returns whether it starts with a # that is not a cell, as in "#N/A" or a column "#". */
  boolean isComment(int tableWidth, Separator separator) {
    String first = cell(0);
    return first.startsWith("#")
        && (cells.size() != tableWidth
            || first.startsWith("# ")
            || (separator == Separator.SPACE && first.equals("#")));
  }

  /** Returns this row with the # taken off its first cell. */
  Row uncommented() {
    List<String> rest = new ArrayList<>(cells);
    rest.set(0, StringUtils.stripStart(cell(0), "# "));
    return new Row(line, rest.get(0).isEmpty() ? rest.subList(1, rest.size()) : rest);
  }
}
