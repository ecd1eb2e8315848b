package org.plumbline.reports.render.chart;

import org.plumbline.reports.document.Chart;
import org.plumbline.reports.document.ContourChart;
import org.plumbline.reports.document.FlameGraph;
import org.plumbline.reports.document.IntervalChart;
import org.plumbline.reports.document.MatrixChart;
import org.plumbline.reports.document.XyChart;

/** Draws charts as SVG. It needs no font and no display. */
public final class SvgCharts {
  private SvgCharts() {}

  /** Returns an svg element for a page, without the title. */
  public static String inline(Chart chart) {
    return plot(chart).toSvg(chart.title(), false);
  }

  /** Returns the text of an SVG file, with the title above the chart. */
  public static String standalone(Chart chart) {
    return plot(chart).toSvg(chart.title(), true);
  }

  private static Plot plot(Chart chart) {
    if (chart instanceof XyChart xy) {
      return new XyDrawing(xy).draw();
    } else if (chart instanceof IntervalChart intervals) {
      return IntervalDrawing.draw(intervals);
    } else if (chart instanceof ContourChart map) {
      return ContourDrawing.draw(map);
    } else if (chart instanceof FlameGraph flames) {
      return new FlameDrawing(flames).draw();
    }
    return MatrixDrawing.draw((MatrixChart) chart);
  }
}
