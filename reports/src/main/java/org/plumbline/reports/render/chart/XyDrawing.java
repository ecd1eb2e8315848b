package org.plumbline.reports.render.chart;

import java.awt.geom.Ellipse2D;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jfree.chart.LegendItem;
import org.plumbline.reports.document.Marker;
import org.plumbline.reports.document.Reference;
import org.plumbline.reports.document.Series;
import org.plumbline.reports.document.Series.Point;
import org.plumbline.reports.document.Series.Style;
import org.plumbline.reports.document.XyChart;

/** Draws an {@link XyChart}. */
final class XyDrawing {
  private static final int HEIGHT = 260;

  /** With more names than this, colour alone no longer tells lines apart, so they get symbols. */
  private static final int PLAIN_LINES = 4;

  private final XyChart chart;
  private final List<String> names;

  XyDrawing(XyChart chart) {
    this.chart = chart;
    this.names =
        chart.series().stream().map(Series::name).filter(n -> !n.isEmpty()).distinct().toList();
  }

  Drawing drawing() {
    DoubleStream xs = points().mapToDouble(Point::x);
    DoubleStream ys =
        points()
            .filter(p -> !(p.x() < chart.x().min() || p.x() > chart.x().max()))
            .flatMapToDouble(p -> DoubleStream.of(p.y(), p.low(), p.high()));
    return new Drawing(
        Scale.fit(chart.x(), withAnnotations(xs, chart.verticalLines(), Marker::x)),
        Scale.fit(chart.y(), withAnnotations(ys, chart.horizontalLines(), Marker::y)),
        Drawing.Layout.PLANE,
        HEIGHT,
        legend(),
        this::paint);
  }

  List<LegendItem> legend() {
    List<LegendItem> legend = new ArrayList<>();
    for (String name : names) {
      List<Style> styles =
          chart.series().stream().filter(s -> s.name().equals(name)).map(Series::style).toList();
      int look = names.indexOf(name);
      LegendItem item = Legend.symbol(name, Palette.colour(look), Palette.symbol(look));
      item.setShapeVisible(
          names.size() > PLAIN_LINES || styles.stream().anyMatch(SeriesMarks::hasPoints));
      styles.stream()
          .filter(style -> style != Style.POINTS)
          .findFirst()
          .ifPresent(style -> Legend.withLine(item, SeriesMarks.stroke(style)));
      legend.add(item);
    }
    return legend;
  }

  /** Keeps later labels off the series. */
  void reserve(Pen pen) {
    marks(pen).forEach(SeriesMarks::reserve);
  }

  private List<SeriesMarks> marks(Pen pen) {
    return chart.series().stream()
        .map(series -> new SeriesMarks(pen, chart, series, look(series)))
        .toList();
  }

  void paint(Pen pen) {
    List<SeriesMarks> all = marks(pen);
    all.forEach(SeriesMarks::paintSpread);
    all.forEach(marks -> marks.paint(names.size() > PLAIN_LINES));
    chart.verticalLines().forEach(pen::verticalLine);
    chart.horizontalLines().forEach(pen::horizontalLine);
    for (Marker marker : chart.markers()) {
      double x = pen.x(marker.x());
      double y = pen.y(marker.y());
      Ellipse2D ring = new Ellipse2D.Double(x - 6, y - 6, 12, 12);
      if (!Double.isNaN(x + y) && ring.intersects(pen.area())) {
        pen.stroke(ring, Palette.colour(marker.tone()), Palette.LINE);
        pen.reserve(ring.getBounds2D());
        pen.label(marker.label(), x, y, 8, Palette.colour(marker.tone()));
      }
    }
  }

  /** A series without a name is grey beside named ones, so that it is not taken for one of them. */
  private int look(Series series) {
    return names.isEmpty()
        ? 0
        : series.name().isEmpty() ? Palette.UNNAMED : names.indexOf(series.name());
  }

  private Stream<Point> points() {
    return chart.series().stream()
        .flatMap(series -> series.points().stream())
        .filter(p -> chart.x().canShow(p.x()) && chart.y().canShow(p.y()));
  }

  private DoubleStream withAnnotations(
      DoubleStream data, List<Reference> lines, ToDoubleFunction<Marker> coordinate) {
    return DoubleStream.concat(
        data,
        DoubleStream.concat(
            lines.stream().mapToDouble(Reference::value),
            chart.markers().stream().mapToDouble(coordinate)));
  }
}
