package org.plumbline.reports.render.chart;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.Shape;
import java.awt.Stroke;
import java.awt.geom.AffineTransform;
import java.awt.geom.Area;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Rectangle2D;
import java.util.List;
import java.util.stream.IntStream;
import org.jfree.chart.util.ShapeUtils;
import org.plumbline.reports.document.Tone;

/**
 * The look of every chart. The first six colours are Okabe and Ito's and the next three Paul Tol's,
 * both made for colour-blind readers. No eleven colours are distinct for everyone, or in grey
 * print, so each series has its own symbol too.
 */
final class Palette {
  /** The series whose colour is grey. */
  static final int UNNAMED = 10;

  static final Color INK = new Color(0x1c2530);
  static final Color MUTED = new Color(0x55616f);
  static final Color RULE = new Color(0xaab3bd);
  static final Color GRID = new Color(0xe7ebef);
  static final Font FONT = new Font(Font.SANS_SERIF, Font.PLAIN, 13);
  static final Font SMALL_FONT = FONT.deriveFont(12f);
  static final Stroke HAIRLINE = new BasicStroke(1);
  static final Stroke LINE = round(1.8f);
  static final Stroke DASHED = dashed(1.8f, 7);
  static final Stroke REFERENCE = dashed(1, 4);

  private static final List<Color> COLOURS =
      IntStream.of(
              0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x56b4e9, 0x332288, 0x882255,
              0x999933, 0x222222, 0x8a8a8a)
          .mapToObj(Color::new)
          .toList();

  private static final Shape CIRCLE = new Ellipse2D.Double(-3.5, -3.5, 7, 7);
  private static final Shape SQUARE = new Rectangle2D.Double(-3.2, -3.2, 6.4, 6.4);
  private static final Shape TRIANGLE = ShapeUtils.createUpTriangle(4);
  private static final Shape DIAMOND = ShapeUtils.createDiamond(4.4f);
  private static final List<Shape> SYMBOLS =
      List.of(
          CIRCLE,
          SQUARE,
          TRIANGLE,
          DIAMOND,
          ShapeUtils.createDownTriangle(4),
          ShapeUtils.createRegularCross(4.5f, 1.2f),
          ShapeUtils.createDiagonalCross(3, 0.8f),
          hollow(CIRCLE),
          hollow(SQUARE),
          hollow(TRIANGLE),
          hollow(DIAMOND));

  private Palette() {}

  static Color colour(int series) {
    return COLOURS.get(series % COLOURS.size());
  }

  static Color colour(Tone tone) {
    return switch (tone) {
      case NEUTRAL -> INK;
      case GOOD -> new Color(0x00795a);
      case CAUTION -> new Color(0xb87a00);
      case BAD -> new Color(0xbf2f1b);
    };
  }

  /** Past the last colour, the symbols shift by one so that each pairing is new. */
  static Shape symbol(int series) {
    return SYMBOLS.get((series + series / COLOURS.size()) % SYMBOLS.size());
  }

  static Color faded(Color colour, double opacity) {
    return new Color(colour.getRed(), colour.getGreen(), colour.getBlue(), (int) (255 * opacity));
  }

  /** Returns the colour mixed with white: none of it at 0, all of it at 1. */
  static Color tint(Color colour, double share) {
    return new Color(
        (int) (255 - share * (255 - colour.getRed())),
        (int) (255 - share * (255 - colour.getGreen())),
        (int) (255 - share * (255 - colour.getBlue())));
  }

  static Stroke round(float width) {
    return new BasicStroke(width, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND);
  }

  private static Stroke dashed(float width, float dash) {
    return new BasicStroke(
        width, BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND, 1, new float[] {dash, 4}, 0);
  }

  private static Shape hollow(Shape shape) {
    Area ring = new Area(AffineTransform.getScaleInstance(1.2, 1.2).createTransformedShape(shape));
    ring.subtract(
        new Area(AffineTransform.getScaleInstance(0.6, 0.6).createTransformedShape(shape)));
    return ring;
  }
}
