package org.plumbline.reports.table;

import com.fasterxml.jackson.core.io.NumberOutput;
import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import org.plumbline.core.train.Dataset;
import org.plumbline.core.train.Variable;

/** Writes CSV that reads back to the same names, categories and bits. */
public final class CsvOutput {
  private CsvOutput() {}

  /** Returns a writer of commas and line feeds. Flush it at the end. */
  public static CsvWriter on(Writer out) {
    return CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(out);
  }

  /** Returns the shortest digits that read back to the value, the same on every JDK. */
  public static String number(double value) {
    return NumberOutput.toString(value, true);
  }

  /** Puts an apostrophe before a text that a spreadsheet would run as a formula. */
  public static String text(String text) {
    return Cells.startsFormula(text, 0) && !NumberParser.isNumber(text) ? "'" + text : text;
  }

  /** Writes a header and the rows, inputs first. */
  public static void write(Dataset data, Writer out) throws IOException {
    CsvWriter csv = on(out);
    csv.writeRecord(data.columns().stream().map(column -> text(column.name())).toList());
    for (int r = 0; r < data.rows(); r++) {
      List<String> cells = new ArrayList<>();
      for (Variable column : data.columns()) {
        double value = data.value(r, cells.size());
        cells.add(
            column.isCategorical() ? text(column.categories().get((int) value)) : number(value));
      }
      csv.writeRecord(cells);
    }
    csv.flush();
  }
}
