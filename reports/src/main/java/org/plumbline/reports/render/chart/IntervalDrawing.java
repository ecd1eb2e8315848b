package org.plumbline.reports.render.chart;

import java.awt.Color;
import java.awt.geom.Line2D;
import java.awt.geom.Path2D;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jfree.chart.LegendItem;
import org.plumbline.reports.document.IntervalChart;
import org.plumbline.reports.document.IntervalChart.Row;
import org.plumbline.reports.document.Reference;
import org.plumbline.reports.document.Tone;

/** Draws an {@link IntervalChart}. */
final class IntervalDrawing {
  private final IntervalChart chart;
  private final List<String> groups;

  IntervalDrawing(IntervalChart chart) {
    this.chart = chart;
    this.groups = chart.rows().stream().map(Row::group).distinct().toList();
  }

  Drawing drawing() {
    DoubleStream values =
        chart.rows().stream()
            .flatMapToDouble(
                row ->
                    DoubleStream.concat(
                        DoubleStream.of(row.value(), row.low(), row.high()),
                        row.dots().stream().mapToDouble(Double::doubleValue)));
    Scale scale =
        Scale.fit(
            chart.axis(),
            DoubleStream.concat(values, chart.references().stream().mapToDouble(Reference::value)));
    List<LegendItem> legend =
        IntStream.range(0, groups.size())
            .filter(look -> !groups.get(look).isEmpty())
            .mapToObj(
                look -> Legend.symbol(groups.get(look), Palette.colour(look), Palette.symbol(look)))
            .toList();
    return new RowLayout<>(chart.rows(), Row::label, chart.references())
        .drawing(scale, legend, this::paint);
  }

  private void paint(Pen pen, List<Row> rows, int firstLine) {
    for (int k = 0; k < rows.size(); k++) {
      Row row = rows.get(k);
      int look = groups.indexOf(row.group());
      Color colour = row.tone() == Tone.NEUTRAL ? Palette.colour(look) : Palette.colour(row.tone());
      double y = pen.y(firstLine + k * RowLayout.PITCH);
      paintDots(pen, row.dots(), y, colour);
      if (!Double.isNaN(row.low()) && !Double.isNaN(row.high())) {
        pen.stroke(
            new Line2D.Double(pen.x(row.low()), y, pen.x(row.high()), y), colour, Palette.LINE);
      }
      if (chart.axis().canShow(row.value())) {
        pen.symbol(Palette.symbol(look), pen.x(row.value()), y, colour);
      }
    }
  }

  /** Samples lie above and below the interval by turns, so that neither hides the other. */
  private void paintDots(Pen pen, List<Double> samples, double y, Color colour) {
    List<Double> sorted = samples.stream().filter(chart.axis()::canShow).sorted().toList();
    Path2D dots = new Path2D.Double();
    for (int k = 0; k < sorted.size(); k++) {
      double shifted = y + (k % 2 == 0 ? -5 : 5);
      dots.append(
          new Line2D.Double(pen.x(sorted.get(k)), shifted, pen.x(sorted.get(k)), shifted), false);
    }
    if (!sorted.isEmpty()) {
      pen.stroke(dots, Palette.faded(colour, 0.55), Palette.round(3.6f));
    }
  }
}
