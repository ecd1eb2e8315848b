package org.plumbline.reports.render.chart;

import java.awt.geom.Rectangle2D;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jfree.chart.LegendItem;
import org.plumbline.reports.document.Axis;
import org.plumbline.reports.document.BarChart;
import org.plumbline.reports.document.BarChart.Bar;
import org.plumbline.reports.document.Reference;

/** Draws a {@link BarChart}. */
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
        DoubleStream.concat(
                chart.bars().stream().mapToDouble(Bar::value).filter(Double::isFinite),
                chart.references().stream().mapToDouble(Reference::value))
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
    return new RowLayout<>(chart.bars(), Bar::label, chart.references())
        .drawing(scale, legend, this::paint);
  }

  private void paint(Pen pen, List<Bar> bars, int firstLine) {
    for (int k = 0; k < bars.size(); k++) {
      Bar bar = bars.get(k);
      if (!Double.isFinite(bar.value())) {
        continue;
      }
      double y = pen.y(firstLine + k * RowLayout.PITCH);
      Rectangle2D box = new Rectangle2D.Double();
      box.setFrameFromDiagonal(
          pen.x(0), y - THICKNESS / 2.0, pen.x(bar.value()), y + THICKNESS / 2.0);
      pen.fill(box, Palette.colour(groups.indexOf(bar.group())));
    }
  }
}
