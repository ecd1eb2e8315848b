package org.plumbline.reports.table;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.CsvRecordHandler;
import java.io.Reader;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.plumbline.reports.table.TableFormat.Separator;

/** One record of a file, with its trimmed cells and the line on which it starts. */
record Row(long line, List<String> cells) {
  private static final int LONGEST_CELL = 100_000;
  private static final int LONGEST_ROW = 1_000_000;

  /** Returns a parser that leaves rows of unequal width for the caller to judge. */
  static CsvReader<CsvRecord> parser(Reader text, Separator separator) {
    CsvRecordHandler handler =
        CsvRecordHandler.of(
            limits ->
                limits
                    .maxFieldSize(LONGEST_CELL)
                    .maxRecordSize(LONGEST_ROW)
                    .maxFields(LONGEST_ROW));
    return CsvReader.builder()
        .fieldSeparator(separator.character)
        .skipEmptyLines(true)
        .allowExtraFields(true)
        .allowMissingFields(true)
        .allowExtraCharsAfterClosingQuote(true)
        .maxBufferSize(LONGEST_ROW)
        .build(handler, text);
  }

  static Row of(CsvRecord record, Separator separator) {
    List<String> cells = new ArrayList<>(record.getFieldCount());
    for (int c = 0; c < record.getFieldCount(); c++) {
      if (separator == Separator.SPACE) {
        // Any run of blanks is one separator.
        cells.addAll(List.of(StringUtils.split(record.getField(c), '\t')));
      } else {
        // The parser takes quotes for text when a space stands before them.
        String cell = Cells.trim(record.getField(c));
        cells.add(record.getField(c).startsWith(" ") ? StringUtils.unwrap(cell, '"') : cell);
      }
    }
    return new Row(record.getStartingLineNumber(), cells);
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
