package org.plumbline.reports.render.chart;

import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.geom.Rectangle2D;
import java.util.List;
import java.util.function.Consumer;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.LegendItem;
import org.jfree.chart.LegendItemCollection;
import org.jfree.chart.annotations.AbstractXYAnnotation;
import org.jfree.chart.axis.AxisState;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.axis.NumberTick;
import org.jfree.chart.axis.ValueAxis;
import org.jfree.chart.plot.PlotRenderingInfo;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.jfree.chart.title.LegendTitle;
import org.jfree.chart.ui.RectangleEdge;
import org.jfree.chart.ui.RectangleInsets;
import org.jfree.chart.ui.TextAnchor;
import org.plumbline.reports.document.PlainText;

/**
 * A chart of any kind, reduced to two scales, a legend and marks. JFreeChart lays out the axes, the
 * grid and the legend. The marks are one annotation, which makes a series one SVG path where a
 * JFreeChart renderer would make an element of every point.
 *
 * @param height the height of the area inside the axes, roughly
 */
record Drawing(
    Scale x, Scale y, Layout layout, int height, List<LegendItem> legend, Consumer<Pen> marks) {
  /** Narrow enough to stay legible when scaled down to a phone. */
  static final int WIDTH = 500;

  /** A chart of rows that is taller than this repeats its axis at the top. */
  private static final int TALL = 520;

  /** Which way the vertical scale runs, and which grid lines are drawn. */
  enum Layout {
    PLANE,
    MAP,
    ROWS,
    MATRIX
  }

  /** Returns the height with the axes and the legend. */
  int fullHeight() {
    int lines = 0;
    double used = WIDTH;
    for (LegendItem item : legend) {
      double width = Pen.width(item.getLabel(), Palette.FONT) + 40;
      if (used + width > WIDTH - 16) {
        lines++;
        used = 0;
      }
      used += width;
    }
    return height + 56 + 20 * lines + (hasTopAxis() ? 22 : 0);
  }

  JFreeChart toChart() {
    NumberAxis vertical = new FittedAxis(y, y.label());
    boolean listed = layout == Layout.ROWS || layout == Layout.MATRIX;
    vertical.setInverted(listed);
    vertical.setTickMarksVisible(false);
    vertical.setAxisLineVisible(!listed);
    XYPlot plot =
        new XYPlot(null, new FittedAxis(x, x.label()), vertical, new XYLineAndShapeRenderer());
    if (hasTopAxis()) {
      plot.setDomainAxis(1, new FittedAxis(x, ""));
    }
    plot.setBackgroundPaint(null);
    plot.setOutlineVisible(false);
    plot.setInsets(new RectangleInsets(8, 2, 2, 22));
    plot.setDomainGridlinesVisible(layout == Layout.PLANE || layout == Layout.ROWS);
    plot.setRangeGridlinesVisible(layout == Layout.PLANE);
    plot.setDomainGridlinePaint(Palette.GRID);
    plot.setRangeGridlinePaint(Palette.GRID);
    plot.setDomainGridlineStroke(Palette.HAIRLINE);
    plot.setRangeGridlineStroke(Palette.HAIRLINE);
    plot.addAnnotation(new Marks(this));
    JFreeChart chart = new JFreeChart(null, Palette.FONT, plot, false);
    chart.setBackgroundPaint(Color.WHITE);
    if (!legend.isEmpty()) {
      LegendItemCollection items = new LegendItemCollection();
      legend.forEach(items::add);
      LegendTitle title = new LegendTitle(() -> items);
      title.setPosition(RectangleEdge.TOP);
      title.setItemFont(Palette.FONT);
      title.setItemPaint(Palette.INK);
      title.setItemLabelPadding(new RectangleInsets(2, 2, 2, 10));
      chart.addLegend(title);
    }
    return chart;
  }

  private boolean hasTopAxis() {
    return layout == Layout.ROWS && height > TALL;
  }

  private static final class FittedAxis extends NumberAxis {
    private static final long serialVersionUID = 1;
    private final transient Scale scale;

    FittedAxis(Scale scale, String label) {
      super(label.isEmpty() ? null : PlainText.line(label));
      this.scale = scale;
      setRange(scale.low(), scale.high());
      setLabelFont(Palette.FONT);
      setLabelPaint(Palette.INK);
      setTickLabelFont(Palette.FONT);
      setTickLabelPaint(Palette.MUTED);
      setAxisLinePaint(Palette.RULE);
      setTickMarkPaint(Palette.RULE);
    }

    @Override
    public List<NumberTick> refreshTicks(
        Graphics2D g, AxisState state, Rectangle2D area, RectangleEdge edge) {
      TextAnchor anchor =
          edge.equals(RectangleEdge.LEFT)
              ? TextAnchor.CENTER_RIGHT
              : edge.equals(RectangleEdge.TOP) ? TextAnchor.BOTTOM_CENTER : TextAnchor.TOP_CENTER;
      return scale.ticks().stream()
          .map(tick -> new NumberTick(tick.position(), tick.label(), anchor, anchor, 0))
          .toList();
    }
  }

  private static final class Marks extends AbstractXYAnnotation {
    private static final long serialVersionUID = 1;
    private final transient Drawing drawing;

    Marks(Drawing drawing) {
      this.drawing = drawing;
    }

    @Override
    public void draw(
        Graphics2D g,
        XYPlot plot,
        Rectangle2D area,
        ValueAxis horizontal,
        ValueAxis vertical,
        int index,
        PlotRenderingInfo info) {
      Pen pen =
          new Pen(
              g,
              area,
              v -> horizontal.valueToJava2D(drawing.x.position(v), area, RectangleEdge.BOTTOM),
              v -> vertical.valueToJava2D(drawing.y.position(v), area, RectangleEdge.LEFT));
      drawing.marks.accept(pen);
    }
  }
}
