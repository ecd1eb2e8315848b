package org.plumbline.reports.render.chart;

import java.awt.Shape;
import java.awt.geom.Line2D;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.plumbline.reports.document.Reference;

/** Writes labels inside a plot, where they cover no earlier label and, if possible, no data. */
final class Callouts {
  private static final double HEIGHT = 15;

  private final Plot plot;
  private final Rectangle2D area;
  private final List<Shape> dots = new ArrayList<>();
  private final List<Shape> lines = new ArrayList<>();
  private final List<Shape> labels = new ArrayList<>();

  Callouts(Plot plot) {
    this.plot = plot;
    this.area = plot.area();
  }

  /** Keeps later labels off some points, and off the line through them if they are joined. */
  void avoid(List<Point2D> points, boolean joined) {
    for (int k = 0; k < points.size(); k++) {
      Point2D point = points.get(k);
      dots.add(new Rectangle2D.Double(point.getX() - 6, point.getY() - 6, 12, 12));
      if (joined && k > 0) {
        lines.add(new Line2D.Double(points.get(k - 1), point));
      }
    }
  }

  /** Writes text at the nearest free place beside a point. */
  void beside(String text, double x, double y, double gap, String colour) {
    writeNear(text, x, y, gap, 0, HEIGHT, colour);
  }

  /** Tries places further and further away, in steps of dx across and dy up or down. */
  private void writeNear(
      String text, double x, double y, double gap, double dx, double dy, String colour) {
    if (text.isEmpty()) {
      return;
    }
    String line = TextWidth.shorten(text, area.getWidth());
    List<Rectangle2D> places = new ArrayList<>();
    for (int step = 0; step < 4; step++) {
      double away = gap / 2 + step * dy;
      for (double top : new double[] {y - away - HEIGHT, y + away}) {
        places.add(box(line, x + gap + step * dx, top));
        places.add(box(line, x - gap - step * dx - width(line), top));
      }
    }
    Rectangle2D place =
        places.stream()
            .filter(area::contains)
            .min(
                Comparator.comparing((Rectangle2D box) -> covers(box, labels))
                    .thenComparing(box -> covers(box, dots))
                    .thenComparing(box -> covers(box, lines)))
            .orElse(box(line, area.getX(), Math.max(area.getY(), y - gap - HEIGHT)));
    write(line, place, colour);
  }

  /** Writes text over a point if there is room to spare, and returns whether there was. */
  boolean over(String text, double x, double y) {
    Rectangle2D place = box(text, x - width(text) / 2, y - HEIGHT / 2);
    boolean room =
        area.contains(place)
            && Stream.of(labels, dots, lines).noneMatch(shapes -> covers(place, shapes));
    if (room) {
      write(text, place, Palette.MUTED);
    }
    return room;
  }

  void verticalLine(Reference line) {
    double x = plot.x(line.value());
    if (x >= area.getMinX() && x <= area.getMaxX()) {
      dash(Svg.words("M", x, area.getMinY(), "V", area.getMaxY()));
      beside(line.label(), x, area.getMinY(), 3, Palette.MUTED);
    }
  }

  void horizontalLine(Reference line) {
    double y = plot.y(line.value());
    if (y >= area.getMinY() && y <= area.getMaxY()) {
      dash(Svg.words("M", area.getMinX(), y, "H", area.getMaxX()));
      // A label that left its line would seem to mark another value.
      writeNear(line.label(), area.getMaxX(), y, 3, area.getWidth() / 4, 0, Palette.MUTED);
    }
  }

  /** Writes text on a white ground. */
  void write(String text, Rectangle2D place, String colour) {
    labels.add(place);
    plot.marks().box(place, "white").set("opacity", 0.8);
    plot.marks()
        .text(text, place.getX() + 2, place.getCenterY(), "start", colour)
        .set("font-size", 12);
  }

  static Rectangle2D box(String text, double left, double top) {
    return new Rectangle2D.Double(left, top, width(text), HEIGHT);
  }

  private void dash(String path) {
    plot.marks().stroke(path, Palette.MUTED, 1).set("stroke-dasharray", "3 5");
  }

  private static double width(String text) {
    return TextWidth.of(text) * 12 / TextWidth.FONT_SIZE + 4;
  }

  private static boolean covers(Rectangle2D place, List<Shape> shapes) {
    return shapes.stream().anyMatch(shape -> shape.intersects(place));
  }
}
