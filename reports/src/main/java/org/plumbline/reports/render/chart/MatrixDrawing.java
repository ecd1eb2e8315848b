package org.plumbline.reports.render.chart;

import java.awt.Color;
import java.awt.geom.Rectangle2D;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jfree.chart.LegendItem;
import org.plumbline.reports.document.Grid;
import org.plumbline.reports.document.MatrixChart;
import org.plumbline.reports.document.Numbers;
import org.plumbline.reports.render.chart.Scale.Tick;

/** Draws a {@link MatrixChart}, positive entries in blue and negative ones in orange. */
final class MatrixDrawing {
  private static final double INNER_WIDTH = 380;
  private static final double WIDEST_LABEL = 120;

  private final MatrixChart chart;
  private final Grid values;
  private final DoubleSummaryStatistics range;
  private final double largest;

  MatrixDrawing(MatrixChart chart) {
    this.chart = chart;
    this.values = chart.values();
    this.range =
        DoubleStream.concat(DoubleStream.of(0), values.stream().filter(Double::isFinite))
            .summaryStatistics();
    this.largest = Math.max(-range.getMin(), range.getMax());
  }

  Drawing drawing() {
    double rowHeight = Math.max(Math.min(30, 420.0 / values.rows()), 3);
    double columnWidth = INNER_WIDTH / values.columns();
    double widestName =
        chart.columns().names().stream()
            .mapToDouble(name -> Pen.width(name, Palette.FONT))
            .max()
            .orElse(0);
    // Short names, such as numbers, are thinned out; long ones are cut while a few letters fit.
    int columnStride =
        columnWidth >= 40 ? 1 : (int) Math.ceil((Math.min(widestName, 60) + 6) / columnWidth);
    return new Drawing(
        scale(chart.columns(), columnStride, columnStride * columnWidth - 4),
        scale(chart.rows(), (int) Math.ceil(15 / rowHeight), WIDEST_LABEL),
        Drawing.Layout.MATRIX,
        (int) Math.max(60, rowHeight * values.rows()),
        legend(),
        this::paint);
  }

  private static Scale scale(MatrixChart.Labels labels, int stride, double room) {
    List<String> names = labels.names();
    List<Tick> ticks =
        IntStream.iterate(0, k -> k < names.size(), k -> k + stride)
            .mapToObj(k -> new Tick(k + 0.5, Pen.shorten(names.get(k), room)))
            .toList();
    return new Scale(labels.title(), false, 0, names.size(), ticks);
  }

  private List<LegendItem> legend() {
    return DoubleStream.of(range.getMax(), range.getMin())
        .filter(end -> end != 0)
        .mapToObj(
            end ->
                Legend.swatch(
                    (end > 0 ? "positive, up to " : "negative, down to ")
                        + Numbers.significant(end),
                    hue(end)))
        .toList();
  }

  private void paint(Pen pen) {
    double width = pen.x(1) - pen.x(0);
    double height = pen.y(1) - pen.y(0);
    pen.fill(pen.area(), Palette.tint(Palette.GRID, 0.6));
    for (int row = 0; row < values.rows(); row++) {
      for (int column = 0; column < values.columns(); column++) {
        double value = values.at(row, column);
        if (!Double.isFinite(value)) {
          continue;
        }
        double side = 0.92 * Math.min(width, height) * Math.sqrt(share(value));
        pen.fill(
            new Rectangle2D.Double(
                pen.x(column + 0.5) - side / 2, pen.y(row + 0.5) - side / 2, side, side),
            hue(value));
      }
    }
  }

  private double share(double value) {
    return largest == 0 ? 0 : Math.abs(value) / largest;
  }

  private static Color hue(double value) {
    return Palette.colour(value < 0 ? 1 : 0);
  }
}
