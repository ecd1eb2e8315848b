package org.plumbline.reports.render.chart;

import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.plumbline.reports.document.Grid;
import org.plumbline.reports.document.MatrixChart;
import org.plumbline.reports.document.Numbers;
import org.plumbline.reports.render.chart.Plot.LegendEntry;
import org.plumbline.reports.render.chart.Scale.Tick;

/** Draws a {@link MatrixChart}, positive entries in blue and negative ones in orange. */
final class MatrixDrawing {
  private static final double INNER_WIDTH = 330;
  private static final double WIDEST_LABEL = 120;

  private MatrixDrawing() {}

  static Plot draw(MatrixChart chart) {
    Grid values = chart.values();
    DoubleSummaryStatistics range =
        DoubleStream.concat(DoubleStream.of(0), values.stream().filter(Double::isFinite))
            .summaryStatistics();
    List<LegendEntry> legend = new ArrayList<>();
    for (double end : new double[] {range.getMax(), range.getMin()}) {
      if (end != 0) {
        String name =
            (end > 0 ? "positive, up to " : "negative, down to ") + Numbers.significant(end);
        legend.add(LegendEntry.of(name, hue(end), Palette.SQUARE));
      }
    }
    double rowHeight = Math.max(Math.min(30, 420.0 / values.rows()), 3);
    double columnWidth = INNER_WIDTH / values.columns();
    double widestName = chart.columns().names().stream().mapToDouble(TextWidth::of).max().orElse(0);
    // Short names, such as numbers, are thinned out; long ones are cut while a few letters fit.
    int columnStride =
        columnWidth >= 35 ? 1 : (int) Math.ceil((Math.min(widestName, 60) + 6) / columnWidth);
    Scale x = scale(chart.columns(), columnStride, columnStride * columnWidth);
    Scale y = scale(chart.rows(), (int) Math.ceil(15 / rowHeight), WIDEST_LABEL);
    double height = Math.max(60, rowHeight * values.rows());
    Plot plot = new Plot(x, y, Plot.Arrangement.MATRIX, Plot.WIDTH, height, legend);

    plot.marks().box(plot.area(), Palette.GRID).set("opacity", 0.6);
    double cell = 0.92 * Math.min(plot.x(1) - plot.x(0), plot.y(1) - plot.y(0));
    double largest = Math.max(-range.getMin(), range.getMax());
    for (int row = 0; row < values.rows(); row++) {
      for (int column = 0; column < values.columns(); column++) {
        double value = values.at(row, column);
        double side = cell * Math.sqrt(Math.abs(value) / largest);
        if (Double.isFinite(side)) {
          double left = plot.x(column + 0.5) - side / 2;
          double top = plot.y(row + 0.5) - side / 2;
          plot.marks().box(new Rectangle2D.Double(left, top, side, side), hue(value));
        }
      }
    }
    return plot;
  }

  private static Scale scale(MatrixChart.Labels labels, int stride, double room) {
    List<String> names = labels.names();
    List<Tick> ticks =
        IntStream.iterate(0, k -> k < names.size(), k -> k + stride)
            .mapToObj(k -> new Tick(k + 0.5, TextWidth.shorten(names.get(k), room)))
            .toList();
    return new Scale(labels.title(), false, 0, names.size(), ticks);
  }

  private static String hue(double value) {
    return Palette.colour(value < 0 ? 1 : 0);
  }
}
