package org.plumbline.reports.render.chart;

import static java.util.stream.Collectors.joining;

import java.awt.geom.Point2D;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.plumbline.reports.document.Marker;
import org.plumbline.reports.document.Series;
import org.plumbline.reports.document.Series.Point;
import org.plumbline.reports.document.Series.Style;
import org.plumbline.reports.document.XyChart;
import org.plumbline.reports.render.chart.Plot.LegendEntry;

/** Draws an {@link XyChart}, leaving out what is too close to be seen, so that files stay small. */
final class XyDrawing {
  private static final int HEIGHT = 260;

  /** With more names than this, colour alone no longer tells lines apart, so they get symbols. */
  private static final int PLAIN_LINES = 4;

  private static final int SYMBOLS_ON_A_LINE = 4;

  /** More points than this are drawn as a cloud of small dots. */
  private static final int CROWD = 120;

  /** Dots of one path do not darken each other, so a cloud takes several to show its density. */
  private static final int CLOUD_LAYERS = 6;

  private static final double VISIBLE = 0.7;

  private final XyChart chart;
  private final List<String> names;

  XyDrawing(XyChart chart) {
    this.chart = chart;
    this.names =
        chart.series().stream().map(Series::name).filter(n -> !n.isEmpty()).distinct().toList();
  }

  Plot draw() {
    DoubleStream.Builder xs = DoubleStream.builder();
    DoubleStream.Builder ys = DoubleStream.builder();
    for (Point p : chart.series().stream().flatMap(series -> shown(series).stream()).toList()) {
      xs.add(p.x());
      if (!(p.x() < chart.x().min() || p.x() > chart.x().max())) {
        ys.add(p.y()).add(p.low()).add(p.high());
      }
    }
    for (Marker marker : chart.markers()) {
      xs.add(marker.x());
      ys.add(marker.y());
    }
    chart.verticalLines().forEach(line -> xs.add(line.value()));
    chart.horizontalLines().forEach(line -> ys.add(line.value()));
    Scale x = Scale.fit(chart.x(), xs.build());
    Scale y = Scale.fit(chart.y(), ys.build());
    Plot plot = new Plot(x, y, Plot.Arrangement.PLANE, Plot.WIDTH, HEIGHT, legend());
    paint(plot, callouts(plot));
    return plot;
  }

  List<LegendEntry> legend() {
    List<LegendEntry> legend = new ArrayList<>();
    for (String name : names) {
      List<Style> styles =
          chart.series().stream().filter(s -> s.name().equals(name)).map(Series::style).toList();
      int look = names.indexOf(name);
      boolean marked = names.size() > PLAIN_LINES || styles.stream().anyMatch(XyDrawing::hasPoints);
      Style line = styles.stream().filter(s -> s != Style.POINTS).findFirst().orElse(Style.POINTS);
      legend.add(
          new LegendEntry(name, Palette.colour(look), marked ? Palette.symbol(look) : "", line));
    }
    return legend;
  }

  /** Returns a writer of labels that keeps off the series. */
  Callouts callouts(Plot plot) {
    Callouts callouts = new Callouts(plot);
    chart
        .series()
        .forEach(
            each ->
                callouts.avoid(places(plot, shown(each), Point::y), each.style() != Style.POINTS));
    return callouts;
  }

  void paint(Plot plot, Callouts callouts) {
    List<Series> pieces = chart.series().stream().flatMap(each -> pieces(each).stream()).toList();
    pieces.forEach(series -> paintSpread(plot, series));
    pieces.forEach(series -> paintSeries(plot, series));
    chart.verticalLines().forEach(callouts::verticalLine);
    chart.horizontalLines().forEach(callouts::horizontalLine);
    for (Marker marker : chart.markers()) {
      double x = plot.x(marker.x());
      double y = plot.y(marker.y());
      if (plot.area().intersects(x - 6, y - 6, 12, 12)) {
        String colour = Palette.colour(marker.tone());
        plot.marks()
            .stroke(
                Svg.words("M", x - 6, y, "a6 6 0 0 1 12 0a6 6 0 0 1-12 0"), colour, Palette.LINE);
        callouts.beside(marker.label(), x, y, 8, colour);
      }
    }
  }

  /** Breaks a line where a point cannot be shown, since a bridge would invent values there. */
  private List<Series> pieces(Series series) {
    if (series.style() == Style.POINTS) {
      return List.of(series);
    }
    List<Point> points = series.points();
    List<Series> pieces = new ArrayList<>();
    int start = 0;
    for (int end = 0; end <= points.size(); end++) {
      if (end == points.size() || !canShow(points.get(end))) {
        pieces.add(
            new Series(series.name(), series.style(), series.spread(), points.subList(start, end)));
        start = end + 1;
      }
    }
    return pieces;
  }

  private void paintSpread(Plot plot, Series series) {
    List<Point> spread =
        shown(series).stream()
            .filter(p -> !Double.isNaN(p.low()) && !Double.isNaN(p.high()))
            .toList();
    if (spread.isEmpty()) {
      return;
    }
    if (series.spread() == Series.Spread.BAND) {
      List<Point2D> outline = corners(places(plot, spread, Point::low), series.style());
      Collections.reverse(outline);
      outline.addAll(corners(places(plot, spread, Point::high), series.style()));
      plot.marks().add("path", "d", line(outline), "fill", colour(series), "opacity", 0.15);
    } else {
      StringBuilder bars = new StringBuilder();
      for (Point p : spread) {
        bars.append(
            Svg.words(
                "M", plot.x(p.x()) - 3, plot.y(p.low()), "h6m-3 0V", plot.y(p.high()), "m-3 0h6"));
      }
      plot.marks().stroke(bars.toString(), colour(series), 1);
    }
  }

  private void paintSeries(Plot plot, Series series) {
    List<Point2D> places = places(plot, shown(series), Point::y);
    if (places.isEmpty()) {
      return;
    }
    Style style = series.style();
    List<Point2D> corners = corners(places, style);
    if (style != Style.POINTS) {
      plot.marks()
          .stroke(line(corners), colour(series), Palette.LINE)
          .set("stroke-dasharray", Palette.dashes(style));
    }
    if (hasPoints(style) && places.size() > CROWD) {
      paintCloud(plot, places, colour(series));
    } else if (hasPoints(style) || places.size() == 1) {
      paintSymbols(plot, series, places.stream());
    } else if (names.size() > PLAIN_LINES) {
      // The golden ratio staggers the symbols of lines that run together.
      double offset = (0.3 + 0.618 * look(series)) % 1;
      paintSymbols(
          plot,
          series,
          IntStream.range(0, SYMBOLS_ON_A_LINE)
              .mapToObj(
                  k -> corners.get((int) ((k + offset) * corners.size() / SYMBOLS_ON_A_LINE))));
    }
  }

  private void paintSymbols(Plot plot, Series series, Stream<Point2D> places) {
    String symbol = Palette.symbol(look(series));
    String path = places.map(p -> Svg.words("M", p.getX(), p.getY(), symbol)).collect(joining());
    plot.marks().add("path", "d", path, "fill", colour(series));
  }

  private static void paintCloud(Plot plot, List<Point2D> places, String colour) {
    List<String> dots =
        places.stream()
            .map(p -> Svg.words("M", Math.round(p.getX()), Math.round(p.getY()), "h0"))
            .distinct()
            .toList();
    for (int layer = 0; layer < CLOUD_LAYERS; layer++) {
      IntStream own = IntStream.iterate(layer, k -> k < dots.size(), k -> k + CLOUD_LAYERS);
      plot.marks()
          .stroke(own.mapToObj(dots::get).collect(joining()), colour, 4)
          .set("opacity", 0.5);
    }
  }

  /** Returns the visible corners of the line through the places. */
  private static List<Point2D> corners(List<Point2D> places, Style style) {
    List<Point2D> corners = new ArrayList<>(places.subList(0, 1));
    for (Point2D next : places) {
      Point2D last = corners.get(corners.size() - 1);
      if (next.distance(last) >= VISIBLE) {
        if (style == Style.STEPS) {
          corners.add(new Point2D.Double(next.getX(), last.getY()));
        }
        corners.add(next);
      }
    }
    return corners;
  }

  private static String line(List<Point2D> corners) {
    return corners.stream().map(p -> Svg.words(p.getX(), p.getY())).collect(joining(" ", "M", ""));
  }

  private static List<Point2D> places(Plot plot, List<Point> points, ToDoubleFunction<Point> y) {
    return points.stream()
        .<Point2D>map(p -> new Point2D.Double(plot.x(p.x()), plot.y(y.applyAsDouble(p))))
        .toList();
  }

  private List<Point> shown(Series series) {
    return series.points().stream().filter(this::canShow).toList();
  }

  private boolean canShow(Point point) {
    return chart.x().canShow(point.x()) && chart.y().canShow(point.y());
  }

  private static boolean hasPoints(Style style) {
    return style == Style.POINTS || style == Style.LINE_AND_POINTS;
  }

  private String colour(Series series) {
    boolean guide = series.name().isEmpty() && series.style() == Style.DASHED;
    return guide ? Palette.INK : Palette.colour(look(series));
  }

  /** A series without a name is grey beside named ones, so that it is not taken for one of them. */
  private int look(Series series) {
    return names.isEmpty()
        ? 0
        : series.name().isEmpty() ? Palette.UNNAMED : names.indexOf(series.name());
  }
}
