package org.plumbline.reports.render.chart;

import java.awt.Color;
import java.awt.Stroke;
import java.awt.geom.Path2D;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.plumbline.reports.document.Series;
import org.plumbline.reports.document.Series.Point;
import org.plumbline.reports.document.Series.Spread;
import org.plumbline.reports.document.Series.Style;
import org.plumbline.reports.document.XyChart;

/** Draws one series, leaving out what is too close to be seen, so that files stay small. */
final class SeriesMarks {
  /** More points than this are drawn as a cloud of small dots. */
  private static final int CROWD = 120;

  /** Dots of one path do not darken each other, so a cloud takes several to show its density. */
  private static final int CLOUD_LAYERS = 6;

  private static final int SYMBOLS_ON_A_LINE = 4;
  private static final double VISIBLE = 0.7;

  private final Pen pen;
  private final Series series;
  private final int look;
  private final Color colour;
  private final List<Point> shown;

  SeriesMarks(Pen pen, XyChart chart, Series series, int look) {
    this.pen = pen;
    this.series = series;
    this.look = look;
    boolean guide = series.name().isEmpty() && series.style() == Style.DASHED;
    this.colour = guide ? Palette.INK : Palette.colour(look);
    this.shown =
        series.points().stream()
            .filter(p -> chart.x().canShow(p.x()) && chart.y().canShow(p.y()))
            .toList();
  }

  static boolean hasPoints(Style style) {
    return style == Style.POINTS || style == Style.LINE_AND_POINTS;
  }

  static Stroke stroke(Style style) {
    return style == Style.DASHED ? Palette.DASHED : Palette.LINE;
  }

  /** Keeps later labels off the points, and off the line between them. */
  void reserve() {
    List<Point2D> places = shown.stream().map(p -> at(p.x(), p.y())).toList();
    places.forEach(p -> pen.reserve(new Rectangle2D.Double(p.getX() - 4, p.getY() - 4, 8, 8)));
    if (series.style() != Style.POINTS && !places.isEmpty()) {
      pen.reserve(Palette.LINE.createStrokedShape(path(route(places))));
    }
  }

  void paintSpread() {
    List<Point> spread =
        shown.stream().filter(p -> !Double.isNaN(p.low()) && !Double.isNaN(p.high())).toList();
    if (spread.isEmpty()) {
      return;
    }
    if (series.spread() == Spread.BAND) {
      List<Point2D> outline = route(spread.stream().map(p -> at(p.x(), p.low())).toList());
      Collections.reverse(outline);
      outline.addAll(route(spread.stream().map(p -> at(p.x(), p.high())).toList()));
      pen.fill(path(outline), Palette.faded(colour, 0.15));
    } else {
      Path2D bars = new Path2D.Double();
      for (Point point : spread) {
        double x = pen.x(point.x());
        double low = pen.y(point.low());
        double high = pen.y(point.high());
        segment(bars, x, low, x, high);
        segment(bars, x - 3, low, x + 3, low);
        segment(bars, x - 3, high, x + 3, high);
      }
      pen.stroke(bars, colour, Palette.HAIRLINE);
    }
  }

  void paint(boolean symbolsOnLines) {
    if (shown.isEmpty()) {
      return;
    }
    List<Point2D> places = shown.stream().map(p -> at(p.x(), p.y())).toList();
    List<Point2D> route = route(places);
    if (series.style() != Style.POINTS) {
      pen.stroke(path(route), colour, stroke(series.style()));
    }
    if (hasPoints(series.style()) && places.size() > CROWD) {
      paintCloud(places);
    } else if (hasPoints(series.style()) || places.size() == 1) {
      places.forEach(this::paintSymbol);
    } else if (symbolsOnLines) {
      // The golden ratio staggers the symbols of lines that run together.
      double offset = (0.3 + 0.618 * look) % 1;
      for (int k = 0; k < SYMBOLS_ON_A_LINE; k++) {
        paintSymbol(route.get((int) ((k + offset) * route.size() / SYMBOLS_ON_A_LINE)));
      }
    }
  }

  private void paintSymbol(Point2D place) {
    pen.symbol(Palette.symbol(look), place.getX(), place.getY(), colour);
  }

  private void paintCloud(List<Point2D> places) {
    List<Point2D> distinct =
        places.stream()
            .<Point2D>map(p -> new Point2D.Double(Math.rint(p.getX()), Math.rint(p.getY())))
            .distinct()
            .toList();
    for (int layer = 0; layer < Math.min(CLOUD_LAYERS, distinct.size()); layer++) {
      Path2D dots = new Path2D.Double();
      for (int k = layer; k < distinct.size(); k += CLOUD_LAYERS) {
        Point2D dot = distinct.get(k);
        segment(dots, dot.getX(), dot.getY(), dot.getX(), dot.getY());
      }
      pen.stroke(dots, Palette.faded(colour, 0.5), Palette.round(4));
    }
  }

  /** Returns the corners of the line through the places. */
  private List<Point2D> route(List<Point2D> places) {
    List<Point2D> corners = new ArrayList<>(List.of(places.get(0)));
    for (int k = 1; k < places.size(); k++) {
      Point2D next = places.get(k);
      if (series.style() == Style.STEPS) {
        addIfVisible(corners, new Point2D.Double(next.getX(), places.get(k - 1).getY()));
      }
      addIfVisible(corners, next);
    }
    return corners;
  }

  private static void addIfVisible(List<Point2D> corners, Point2D next) {
    if (next.distance(corners.get(corners.size() - 1)) >= VISIBLE) {
      corners.add(next);
    }
  }

  private Point2D at(double x, double y) {
    return new Point2D.Double(pen.x(x), pen.y(y));
  }

  private static Path2D path(List<Point2D> corners) {
    Path2D path = new Path2D.Double();
    path.moveTo(corners.get(0).getX(), corners.get(0).getY());
    corners.stream().skip(1).forEach(corner -> path.lineTo(corner.getX(), corner.getY()));
    return path;
  }

  private static void segment(Path2D path, double x1, double y1, double x2, double y2) {
    path.moveTo(x1, y1);
    path.lineTo(x2, y2);
  }
}
