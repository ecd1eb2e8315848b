package org.plumbline.reports.render.chart;

import java.awt.geom.Rectangle2D;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jfree.chart.LegendItem;
import org.plumbline.reports.document.Axis;
import org.plumbline.reports.document.BarChart;
import org.plumbline.reports.document.BarChart.Bar;
import org.plumbline.reports.document.Reference;

/** Draws a {@link BarChart}. Positive and negative segments stack away from zero apart. */
final class BarDrawing {
  private static final int THICKNESS = 13;

  private final BarChart chart;
  private final List<String> groups;

  BarDrawing(BarChart chart) {
    this.chart = chart;
    this.groups = chart.bars().stream().map(Bar::group).distinct().toList();
  }

  Drawing drawing() {
    double[] ends =
        DoubleStream.concat(ends(), chart.references().stream().mapToDouble(Reference::value))
            .toArray();
    Axis axis =
        DoubleStream.of(ends).anyMatch(end -> end < 0)
            ? chart.axis()
            : chart.axis().withRange(0, chart.axis().max());
    Scale scale = Scale.fit(axis, DoubleStream.concat(DoubleStream.of(0), DoubleStream.of(ends)));
    List<LegendItem> legend =
        IntStream.range(0, groups.size())
            .filter(look -> !groups.get(look).isEmpty())
            .mapToObj(look -> Legend.swatch(groups.get(look), Palette.colour(look)))
            .toList();
    return new Rows<>(chart.bars(), Bar::label, chart.references(), chart.stacked())
        .drawing(scale, legend, this::paint);
  }

  private DoubleStream ends() {
    List<Bar> finite = chart.bars().stream().filter(bar -> Double.isFinite(bar.value())).toList();
    if (!chart.stacked()) {
      return finite.stream().mapToDouble(Bar::value);
    }
    return finite.stream()
        .collect(
            Collectors.groupingBy(
                bar -> List.of(bar.label(), bar.value() < 0), Collectors.summingDouble(Bar::value)))
        .values()
        .stream()
        .mapToDouble(Double::doubleValue);
  }

  private void paint(Pen pen, List<Bar> bars, int firstLine) {
    double[] reached = new double[2];
    for (int k = 0; k < bars.size(); k++) {
      Bar bar = bars.get(k);
      if (!Double.isFinite(bar.value())) {
        continue;
      }
      int side = bar.value() < 0 ? 0 : 1;
      double start = chart.stacked() ? reached[side] : 0;
      reached[side] += bar.value();
      double y = pen.y(firstLine + (chart.stacked() ? 0 : k * Rows.PITCH));
      Rectangle2D box = new Rectangle2D.Double();
      box.setFrameFromDiagonal(
          pen.x(start), y - THICKNESS / 2.0, pen.x(start + bar.value()), y + THICKNESS / 2.0);
      pen.fill(box, Palette.colour(groups.indexOf(bar.group())));
    }
  }
}
