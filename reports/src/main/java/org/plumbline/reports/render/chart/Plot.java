package org.plumbline.reports.render.chart;

import java.awt.geom.Rectangle2D;
import java.util.List;
import org.plumbline.reports.document.PlainText;
import org.plumbline.reports.document.Series;
import org.plumbline.reports.render.chart.Scale.Tick;

/** A chart's legend and axes, and the area between them, which clips what is drawn in it. */
final class Plot {
  /** Narrow enough to stay legible when scaled down to a phone. */
  static final int WIDTH = 500;

  private static final int LINE = 20;
  private static final int MARGIN = 26;
  private static final double OFF_THE_PAGE = 1e5;

  /** A chart of rows that is taller than this repeats its axis at the top. */
  private static final int TALL = 520;

  /** Which way the vertical scale runs, and which grid lines are drawn. */
  enum Arrangement {
    PLANE,
    MAP,
    ROWS,
    MATRIX
  }

  /** An entry of the legend: a symbol, which may be empty, on a line unless the style is POINTS. */
  record LegendEntry(String name, String colour, String symbol, Series.Style style) {
    static LegendEntry of(String name, String colour, String symbol) {
      return new LegendEntry(name, colour, symbol, Series.Style.POINTS);
    }
  }

  private final Svg root = Svg.root();
  private final Scale x;
  private final Scale y;
  private final Arrangement arrangement;
  private final int width;
  private final Rectangle2D area;
  private final Svg marks;

  /** Takes the width of the whole, and the height of the area between the axes. */
  Plot(
      Scale x,
      Scale y,
      Arrangement arrangement,
      int width,
      double height,
      List<LegendEntry> legend) {
    this.x = x;
    this.y = y;
    this.arrangement = arrangement;
    this.width = width;
    boolean topAxis = arrangement == Arrangement.ROWS && height > TALL;
    double labels = y.ticks().stream().map(Tick::label).mapToDouble(TextWidth::of).max().orElse(0);
    double left = Math.max(MARGIN, labels + 10 + (y.label().isEmpty() ? 0 : LINE));
    double top = drawLegend(legend) + (topAxis ? LINE : 0) + 10;
    this.area = new Rectangle2D.Double(left, top, width - left - MARGIN, height);
    drawAxes(topAxis);
    this.marks =
        root.add("svg", "class", "marks", "viewBox", Svg.words(left, top, area.getWidth(), height))
            .at(area);
  }

  Rectangle2D area() {
    return area;
  }

  Svg marks() {
    return marks;
  }

  double x(double value) {
    return xAt(x.position(value));
  }

  double y(double value) {
    return yAt(y.position(value));
  }

  /** Returns the finished chart, with its title above it or else only for screen readers. */
  String toSvg(String title, boolean showsTitle) {
    double above = showsTitle ? 26 : 0;
    double height = above + area.getMaxY() + (x.label().isEmpty() ? 26 : 48);
    if (showsTitle) {
      root.text(title, width / 2.0, -12, "middle", Palette.INK)
          .set("font-weight", "bold")
          .fit(0.85 * width);
    }
    Svg ground = root.box(new Rectangle2D.Double(0, -above, width, height), "white");
    root.element().insertBefore(ground.element(), root.element().getFirstChild());
    return root.set(
            "viewBox", Svg.words(0, -above, width, height), "width", width, "height", height)
        .set("role", "img", "aria-label", PlainText.line(title))
        .set("font-family", "'DejaVu Sans', 'Lucida Grande', Arial, sans-serif")
        .set(
            "font-size", TextWidth.FONT_SIZE, "stroke-linecap", "round", "stroke-linejoin", "round")
        .toXml();
  }

  /** Returns the height that the entries take. */
  private double drawLegend(List<LegendEntry> legend) {
    double left = width;
    double bottom = 0;
    for (LegendEntry entry : legend) {
      String name = TextWidth.shorten(entry.name, width - 70);
      double needed = TextWidth.of(name) + 38;
      if (left + needed > width) {
        left = MARGIN;
        bottom += LINE;
      }
      double middle = bottom - LINE / 2.0;
      if (entry.style != Series.Style.POINTS) {
        root.stroke(Svg.words("M", left, middle, "h18"), entry.colour, Palette.LINE)
            .set("stroke-dasharray", Palette.dashes(entry.style));
      }
      root.add("path", "d", Svg.words("M", left + 9, middle, entry.symbol), "fill", entry.colour);
      root.text(name, left + 23, middle, "start", Palette.INK);
      left += needed;
    }
    return bottom;
  }

  private void drawAxes(boolean topAxis) {
    double bottom = area.getMaxY();
    double free = Double.NEGATIVE_INFINITY;
    for (Tick tick : x.ticks()) {
      double at = xAt(tick.position());
      if (arrangement == Arrangement.PLANE || arrangement == Arrangement.ROWS) {
        root.stroke(Svg.words("M", at, area.getY(), "V", bottom), Palette.GRID, 1);
      }
      root.stroke(Svg.words("M", at, bottom, "v3"), Palette.RULE, 1);
      // Wide labels at the left leave the axis less room than its ticks were chosen for.
      double half = TextWidth.of(tick.label()) / 2;
      if (arrangement != Arrangement.MATRIX && at - half < free) {
        continue;
      }
      free = at + half + 4;
      root.text(tick.label(), at, bottom + 14, "middle", Palette.MUTED);
      if (topAxis) {
        root.text(tick.label(), at, area.getY() - 12, "middle", Palette.MUTED);
      }
    }
    for (Tick tick : y.ticks()) {
      double at = yAt(tick.position());
      if (arrangement == Arrangement.PLANE) {
        root.stroke(Svg.words("M", area.getX(), at, "H", area.getMaxX()), Palette.GRID, 1);
      }
      root.text(tick.label(), area.getX() - 6, at, "end", Palette.MUTED);
    }
    double top = runsDown() ? bottom : area.getY();
    root.stroke(
        Svg.words("M", area.getX(), top, "V", bottom, "H", area.getMaxX()), Palette.RULE, 1);
    root.text(x.label(), area.getCenterX(), bottom + 35, "middle", Palette.INK)
        .fit(area.getWidth() + MARGIN);
    root.text(y.label(), -area.getCenterY(), 9, "middle", Palette.INK)
        .fit(area.getHeight() + LINE)
        .set("transform", "rotate(-90)");
  }

  private boolean runsDown() {
    return arrangement == Arrangement.ROWS || arrangement == Arrangement.MATRIX;
  }

  private double xAt(double position) {
    return near(area.getX() + area.getWidth() * x.share(position));
  }

  private double yAt(double position) {
    double share = y.share(position);
    return near(area.getY() + area.getHeight() * (runsDown() ? share : 1 - share));
  }

  private static double near(double place) {
    return Math.max(-OFF_THE_PAGE, Math.min(OFF_THE_PAGE, place));
  }
}
