package org.plumbline.reports.render;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import org.plumbline.reports.document.Chart;
import org.plumbline.reports.document.ContourChart;
import org.plumbline.reports.document.FlameGraph;
import org.plumbline.reports.document.IntervalChart;
import org.plumbline.reports.document.MatrixChart;
import org.plumbline.reports.document.PlainText;
import org.plumbline.reports.document.Reference;
import org.plumbline.reports.document.Series;
import org.plumbline.reports.document.XyChart;

/** A chart's data as CSV, one mark a row, at full precision. What has no value stays empty. */
final class ChartCsv {
  private static final Pattern FORMULA = Pattern.compile("\\s*[=+\\-@].*");
  private static final double NONE = Double.NaN;

  private final CsvWriter csv;
  private int width;

  private ChartCsv(CsvWriter csv) {
    this.csv = csv;
  }

  static String render(Chart chart) throws IOException {
    StringWriter text = new StringWriter();
    try (CsvWriter csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(text)) {
      new ChartCsv(csv).write(chart);
    }
    return text.toString();
  }

  private void write(Chart chart) {
    if (chart instanceof XyChart xy) {
      header("kind", "name", xy.x().label(), xy.y().label(), "low", "high");
      overlay(xy);
    } else if (chart instanceof ContourChart map) {
      contour(map);
    } else if (chart instanceof IntervalChart intervals) {
      intervals(intervals);
    } else if (chart instanceof MatrixChart matrix) {
      matrix(matrix);
    } else if (chart instanceof FlameGraph flames) {
      header("stack", "old " + flames.quantity(), "new " + flames.quantity());
      flames
          .stacks()
          .forEach(
              each -> row(List.of(String.join(";", each.frames())), each.before(), each.after()));
    }
  }

  private void overlay(XyChart chart) {
    for (Series series : chart.series()) {
      series
          .points()
          .forEach(p -> row(List.of("series", series.name()), p.x(), p.y(), p.low(), p.high()));
    }
    chart.markers().forEach(m -> row(List.of("marker", m.label()), m.x(), m.y()));
    for (Reference line : chart.verticalLines()) {
      row(List.of("reference", line.label()), line.value(), NONE);
    }
    for (Reference line : chart.horizontalLines()) {
      row(List.of("reference", line.label()), NONE, line.value());
    }
  }

  private void contour(ContourChart map) {
    XyChart overlay = map.overlay();
    header("kind", "name", overlay.x().label(), overlay.y().label(), "low", "high", map.quantity());
    overlay(overlay);
    for (int r = 0; r < map.ys().size(); r++) {
      for (int c = 0; c < map.xs().size(); c++) {
        row(
            List.of("grid", ""),
            map.xs().get(c),
            map.ys().get(r),
            NONE,
            NONE,
            map.heights().at(r, c));
      }
    }
  }

  private void intervals(IntervalChart chart) {
    header("kind", "label", "group", chart.axis().label(), "low", "high");
    for (IntervalChart.Row each : chart.rows()) {
      row(List.of("estimate", each.label(), each.group()), each.value(), each.low(), each.high());
      each.dots().forEach(dot -> row(List.of("sample", each.label(), each.group()), dot));
    }
    chart.references().forEach(line -> row(List.of("reference", line.label(), ""), line.value()));
  }

  private void matrix(MatrixChart chart) {
    header(chart.rows().title(), chart.columns().title(), "value");
    for (int r = 0; r < chart.values().rows(); r++) {
      for (int c = 0; c < chart.values().columns(); c++) {
        row(
            List.of(chart.rows().names().get(r), chart.columns().names().get(c)),
            chart.values().at(r, c));
      }
    }
  }

  private void header(String... names) {
    width = names.length;
    row(List.of(names));
  }

  /** Writes the words, then the numbers, then empty fields up to the header's width. */
  private void row(List<String> words, double... numbers) {
    List<String> fields = new ArrayList<>(words.stream().map(ChartCsv::inert).toList());
    for (double number : numbers) {
      fields.add(Double.isNaN(number) ? "" : Double.toString(number));
    }
    fields.addAll(Collections.nCopies(width - fields.size(), ""));
    csv.writeRecord(fields);
  }

  /** A spreadsheet runs text that starts like a formula, unless an apostrophe comes first. */
  private static String inert(String text) {
    String line = PlainText.line(text);
    return FORMULA.matcher(line).matches() ? "'" + line : line;
  }
}
