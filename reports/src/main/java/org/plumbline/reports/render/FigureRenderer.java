package org.plumbline.reports.render;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.plumbline.reports.document.Chart;
import org.plumbline.reports.document.Document;
import org.plumbline.reports.document.PlainText;
import org.plumbline.reports.render.chart.SvgCharts;

/** Draws each chart of a document as an SVG file, with its data beside it as CSV. */
public final class FigureRenderer {
  private FigureRenderer() {}

  /**
   * Returns each file's text by its name, such as {@code 01-learning-curves.svg}. The number is the
   * figure's in the page.
   */
  public static Map<String, String> render(Document document) throws IOException {
    Map<String, String> files = new LinkedHashMap<>();
    List<Chart> charts = document.blocks(Chart.class);
    for (int k = 0; k < charts.size(); k++) {
      Chart chart = charts.get(k);
      String name = PlainText.slug(String.format(Locale.ROOT, "%02d %s", k + 1, chart.title()));
      files.put(name + ".svg", SvgCharts.standalone(chart));
      files.put(name + ".csv", ChartCsv.render(chart));
    }
    return files;
  }
}
