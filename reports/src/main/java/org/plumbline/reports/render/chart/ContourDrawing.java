package org.plumbline.reports.render.chart;

import java.awt.geom.Line2D;
import java.awt.geom.Path2D;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import org.jfree.chart.LegendItem;
import org.plumbline.reports.document.Axis;
import org.plumbline.reports.document.ContourChart;
import org.plumbline.reports.document.Numbers;

/** Draws a {@link ContourChart}: labelled level lines, darkest where lowest, under the overlay. */
final class ContourDrawing {
  private static final int HEIGHT = 340;

  private final ContourChart chart;
  private final XyDrawing overlay;

  ContourDrawing(ContourChart chart) {
    this.chart = chart;
    this.overlay = new XyDrawing(chart.overlay());
  }

  Drawing drawing() {
    List<LegendItem> legend = new ArrayList<>(overlay.legend());
    LegendItem levels =
        Legend.withLine(Legend.swatch(chart.quantity(), Palette.MUTED), Palette.HAIRLINE);
    levels.setShapeVisible(false);
    legend.add(levels);
    return new Drawing(
        spanning(chart.overlay().x(), chart.xs()),
        spanning(chart.overlay().y(), chart.ys()),
        Drawing.Layout.MAP,
        HEIGHT,
        legend,
        this::paint);
  }

  private static Scale spanning(Axis axis, List<Double> grid) {
    Axis fixed =
        axis.withRange(
            Double.isNaN(axis.min()) ? grid.get(0) : axis.min(),
            Double.isNaN(axis.max()) ? grid.get(grid.size() - 1) : axis.max());
    return Scale.fit(fixed, grid.stream().mapToDouble(Double::doubleValue));
  }

  private void paint(Pen pen) {
    List<Double> levels = chart.levels();
    List<List<Line2D>> lines = levels.stream().map(level -> segments(pen, level)).toList();
    for (int k = 0; k < levels.size(); k++) {
      Path2D path = new Path2D.Double();
      lines.get(k).forEach(segment -> path.append(segment, false));
      if (!lines.get(k).isEmpty()) {
        pen.stroke(
            path, Palette.tint(Palette.MUTED, 0.9 - 0.55 * k / levels.size()), Palette.round(0.9f));
      }
    }
    overlay.reserve(pen);
    for (int k = 0; k < levels.size(); k += 2) {
      label(pen, Numbers.significant(levels.get(k)), lines.get(k), (0.15 + 0.309 * k) % 1);
    }
    overlay.paint(pen);
  }

  /** Labels a level at the first free place, starting a share of the way through its segments. */
  private static void label(Pen pen, String text, List<Line2D> segments, double start) {
    // A label would hide a small ring whole.
    if (segments.stream().mapToDouble(s -> s.getP1().distance(s.getP2())).sum() < 200) {
      return;
    }
    for (int k = 0; k < segments.size(); k++) {
      Line2D segment = segments.get((k + (int) (start * segments.size())) % segments.size());
      if (pen.labelIfRoom(text, segment.getX1(), segment.getY1(), Palette.MUTED)) {
        return;
      }
    }
  }

  private List<Line2D> segments(Pen pen, double level) {
    DoubleUnaryOperator x = column -> pen.x(between(chart.xs(), column));
    DoubleUnaryOperator y = row -> pen.y(between(chart.ys(), row));
    return ContourLines.at(chart.heights(), level).stream()
        .<Line2D>map(
            s ->
                new Line2D.Double(
                    x.applyAsDouble(s.getX1()),
                    y.applyAsDouble(s.getY1()),
                    x.applyAsDouble(s.getX2()),
                    y.applyAsDouble(s.getY2())))
        .toList();
  }

  private static double between(List<Double> grid, double index) {
    int below = Math.min((int) index, grid.size() - 2);
    return grid.get(below) + (index - below) * (grid.get(below + 1) - grid.get(below));
  }
}
