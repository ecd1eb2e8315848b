package org.plumbline.reports.render.chart;

import java.awt.Color;
import java.awt.Shape;
import java.awt.Stroke;
import java.awt.geom.Line2D;
import java.awt.geom.Rectangle2D;
import org.jfree.chart.LegendItem;

/** Entries of a chart's legend. */
final class Legend {
  private static final Shape SWATCH = new Rectangle2D.Double(-5, -5, 10, 10);
  private static final Shape DASH = new Line2D.Double(-9, 0, 9, 0);

  private Legend() {}

  static LegendItem swatch(String name, Color colour) {
    return symbol(name, colour, SWATCH);
  }

  static LegendItem symbol(String name, Color colour, Shape symbol) {
    LegendItem item = new LegendItem(Pen.shorten(name, Drawing.WIDTH - 70), colour);
    item.setShape(symbol);
    return item;
  }

  /** Adds a line through an entry's symbol. */
  static LegendItem withLine(LegendItem item, Stroke stroke) {
    item.setLine(DASH);
    item.setLineStroke(stroke);
    item.setLinePaint(item.getFillPaint());
    item.setLineVisible(true);
    return item;
  }
}
