package org.plumbline.benchmarks.tracking.results;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads JMH's CSV and SCSV. */
final class JmhCsv {
  private static final Pattern HEADER =
      Pattern.compile("(?im)^ *+\"?Benchmark *+\"? *+([,;\\t|]) *+\"?Mode\\b");
  private static final String PARAM = "Param:";

  private JmhCsv() {}

  static boolean hasHeader(String text) {
    return HEADER.matcher(text).find();
  }

  static List<BenchmarkResult> parse(String source, String text) {
    Matcher start = HEADER.matcher(text);
    if (!start.find()) {
      throw new IllegalArgumentException(source + " has no header \"Benchmark\",\"Mode\",...");
    }
    long skipped = text.substring(0, start.start()).lines().count();
    long line = skipped + 1;
    SummaryRows rows = new SummaryRows();
    try (CsvReader<CsvRecord> reader =
        CsvReader.builder()
            .fieldSeparator(start.group(1).charAt(0))
            .allowExtraFields(true)
            .allowMissingFields(true)
            .trimWhitespacesAroundQuotes(true)
            .ofCsvRecord(text.substring(start.start()))) {
      List<String> header = List.of();
      for (CsvRecord record : reader) {
        line = skipped + record.getStartingLineNumber();
        List<String> cells = record.getFields().stream().map(String::strip).toList();
        if (cells.get(0).equalsIgnoreCase("Benchmark")) {
          header = cells;
        } else if (!cells.stream().allMatch(String::isEmpty)) {
          add(rows, header, cells);
        }
      }
    } catch (IllegalArgumentException | CsvParseException e) {
      throw new IllegalArgumentException(source + ", line " + line + ": " + e.getMessage(), e);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return rows.results();
  }

  private static void add(SummaryRows rows, List<String> header, List<String> cells) {
    for (int column = Math.min(cells.size(), header.size());
        column < Math.max(cells.size(), header.size());
        column++) {
      if (column < cells.size() ? !cells.get(column).isEmpty() : !header.get(column).isEmpty()) {
        throw new IllegalArgumentException(
            "the row has "
                + cells.size()
                + " cells and the header "
                + header.size()
                + (cells.size() < header.size()
                    ? "; is the file truncated?"
                    : "; is a decimal comma unquoted?"));
      }
    }
    Map<String, String> params = new HashMap<>();
    for (int column = 0; column < header.size(); column++) {
      String title = header.get(column);
      if (title.regionMatches(true, 0, PARAM, 0, PARAM.length()) && !cells.get(column).isEmpty()) {
        params.put(title.substring(PARAM.length()).strip(), cells.get(column));
      }
    }
    String threads = cell(header, cells, "Threads");
    if (!threads.matches("\\d{1,9}([.,]0*)?")) {
      throw new IllegalArgumentException("the thread count \"" + threads + "\" is not a count");
    }
    Mode mode = Mode.of(cell(header, cells, "Mode"));
    BenchmarkId id =
        new BenchmarkId(cells.get(0), params, mode, (int) PrintedScore.parse(threads).value());
    rows.add(id, cell(header, cells, "Score"), cell(header, cells, "Unit"));
  }

  private static String cell(List<String> header, List<String> cells, String title) {
    for (int column = 0; column < header.size(); column++) {
      if (header.get(column).equalsIgnoreCase(title)) {
        return cells.get(column);
      }
    }
    throw new IllegalArgumentException("the header has no column \"" + title + "\"");
  }
}
