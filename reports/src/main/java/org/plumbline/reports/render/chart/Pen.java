package org.plumbline.reports.render.chart;

import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.Shape;
import java.awt.Stroke;
import java.awt.font.FontRenderContext;
import java.awt.geom.Line2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import org.jfree.chart.util.ShapeUtils;
import org.plumbline.reports.document.PlainText;
import org.plumbline.reports.document.Reference;

/** Draws inside a chart's axes. Only {@link #x}, {@link #y} and the reference lines take values. */
final class Pen {
  private static final FontRenderContext METRICS = new FontRenderContext(null, true, true);
  private static final double OFF_THE_PAGE = 1e5;
  private static final double LABEL_HEIGHT = 15;

  private final Graphics2D g;
  private final Rectangle2D area;
  private final DoubleUnaryOperator toX;
  private final DoubleUnaryOperator toY;
  private final List<Shape> taken = new ArrayList<>();

  Pen(Graphics2D g, Rectangle2D area, DoubleUnaryOperator toX, DoubleUnaryOperator toY) {
    this.g = g;
    this.area = area;
    this.toX = toX;
    this.toY = toY;
  }

  static double width(String text, Font font) {
    return font.getStringBounds(text, METRICS).getWidth();
  }

  /** Returns the text on one line, with its middle left out if it is too wide. */
  static String shorten(String text, double room) {
    String line = PlainText.line(text);
    int[] characters = line.codePoints().toArray();
    for (int kept = Math.min(characters.length - 1, 120);
        kept > 1 && width(line, Palette.FONT) > room;
        kept--) {
      int head = kept / 3;
      line =
          new String(characters, 0, head)
              + "…"
              + new String(characters, characters.length - kept + head, kept - head);
    }
    return line;
  }

  Rectangle2D area() {
    return area;
  }

  double x(double value) {
    return Math.max(-OFF_THE_PAGE, Math.min(OFF_THE_PAGE, toX.applyAsDouble(value)));
  }

  double y(double value) {
    return Math.max(-OFF_THE_PAGE, Math.min(OFF_THE_PAGE, toY.applyAsDouble(value)));
  }

  void fill(Shape shape, Color colour) {
    g.setPaint(colour);
    g.fill(shape);
  }

  void stroke(Shape shape, Color colour, Stroke stroke) {
    g.setPaint(colour);
    g.setStroke(stroke);
    g.draw(shape);
  }

  void symbol(Shape symbol, double x, double y, Color colour) {
    fill(ShapeUtils.createTranslatedShape(symbol, x, y), colour);
  }

  /** Writes text that starts at x and is centred on y. */
  void text(String text, double x, double y, Font font, Color colour) {
    g.setFont(font);
    g.setPaint(colour);
    g.drawString(text, (float) x, (float) (y + 0.36 * font.getSize()));
  }

  /** Writes text on a white ground, beside a point, where it covers the fewest earlier labels. */
  void label(String text, double x, double y, double gap, Color colour) {
    if (text.isEmpty()) {
      return;
    }
    String line = shorten(text, area.getWidth());
    double width = width(line, Palette.SMALL_FONT) + 4;
    List<Rectangle2D> places = new ArrayList<>();
    for (int step = 0; step < 4; step++) {
      double away = gap / 2 + step * LABEL_HEIGHT;
      for (double top : new double[] {y - away - LABEL_HEIGHT, y + away}) {
        places.add(new Rectangle2D.Double(x + gap, top, width, LABEL_HEIGHT));
        places.add(new Rectangle2D.Double(x - gap - width, top, width, LABEL_HEIGHT));
      }
    }
    Rectangle2D place =
        places.stream()
            .filter(area::contains)
            .min(Comparator.comparing(box -> !isFree(box)))
            .orElse(
                new Rectangle2D.Double(
                    area.getX(),
                    Math.max(area.getY(), y - gap - LABEL_HEIGHT),
                    width,
                    LABEL_HEIGHT));
    write(line, place, colour);
  }

  /** Writes text over a point if there is room to spare, and returns whether there was. */
  boolean labelIfRoom(String text, double x, double y, Color colour) {
    double width = width(text, Palette.SMALL_FONT) + 4;
    Rectangle2D place =
        new Rectangle2D.Double(x - width / 2, y - LABEL_HEIGHT / 2, width, LABEL_HEIGHT);
    boolean room = area.contains(place) && isFree(place);
    if (room) {
      write(text, place, colour);
    }
    return room;
  }

  /** Keeps later labels off a place. */
  void reserve(Shape place) {
    taken.add(place);
  }

  void verticalLine(Reference reference) {
    double x = x(reference.value());
    if (x >= area.getMinX() && x <= area.getMaxX()) {
      stroke(
          new Line2D.Double(x, area.getMinY(), x, area.getMaxY()),
          Palette.MUTED,
          Palette.REFERENCE);
      label(reference.label(), x, area.getMinY(), 3, Palette.MUTED);
    }
  }

  void horizontalLine(Reference reference) {
    double y = y(reference.value());
    if (y >= area.getMinY() && y <= area.getMaxY()) {
      stroke(
          new Line2D.Double(area.getMinX(), y, area.getMaxX(), y),
          Palette.MUTED,
          Palette.REFERENCE);
      label(reference.label(), area.getMaxX(), y, 3, Palette.MUTED);
    }
  }

  private boolean isFree(Rectangle2D place) {
    return taken.stream().noneMatch(shape -> shape.intersects(place));
  }

  private void write(String text, Rectangle2D place, Color colour) {
    reserve(place);
    fill(place, Palette.faded(Color.WHITE, 0.8));
    text(text, place.getX() + 2, place.getCenterY(), Palette.SMALL_FONT, colour);
  }
}
