package org.plumbline.reports.render.chart;

import static java.util.stream.Collectors.joining;

import java.awt.geom.Line2D;
import java.awt.geom.Point2D;
import java.util.ArrayList;
import java.util.List;
import org.plumbline.reports.document.Axis;
import org.plumbline.reports.document.ContourChart;
import org.plumbline.reports.document.Grid;
import org.plumbline.reports.document.Numbers;
import org.plumbline.reports.document.Series;
import org.plumbline.reports.render.chart.Plot.LegendEntry;

/** Draws a {@link ContourChart}: labelled level lines, darkest where lowest, under the overlay. */
final class ContourDrawing {
  private static final int HEIGHT = 340;

  /** A label would hide a shorter ring whole. */
  private static final int SHORTEST_LABELLED = 200;

  private static final int[] COLUMN_STEP = {0, 1, 1, 0};
  private static final int[] ROW_STEP = {0, 0, 1, 1};

  private ContourDrawing() {}

  static Plot draw(ContourChart chart) {
    XyDrawing overlay = new XyDrawing(chart.overlay());
    List<LegendEntry> legend = overlay.legend();
    legend.add(new LegendEntry(chart.quantity(), Palette.RULE, "", Series.Style.LINE));
    Scale x = spanning(chart.overlay().x(), chart.xs());
    Scale y = spanning(chart.overlay().y(), chart.ys());
    Plot plot = new Plot(x, y, Plot.Arrangement.MAP, Plot.WIDTH, HEIGHT, legend);
    double[] xs = chart.xs().stream().mapToDouble(plot::x).toArray();
    double[] ys = chart.ys().stream().mapToDouble(plot::y).toArray();
    List<List<Line2D>> levels =
        chart.levels().stream().map(level -> segments(chart.heights(), xs, ys, level)).toList();
    for (int k = 0; k < levels.size(); k++) {
      String path =
          levels.get(k).stream()
              .map(s -> Svg.words("M", s.getX1(), s.getY1(), s.getX2(), s.getY2()))
              .collect(joining());
      plot.marks().stroke(path, Palette.MUTED, 0.9).set("opacity", 0.9 - 0.55 * k / levels.size());
    }
    Callouts callouts = overlay.callouts(plot);
    for (int k = 0; k < levels.size(); k += 2) {
      label(callouts, Numbers.significant(chart.levels().get(k)), levels.get(k), 0.15 + 0.309 * k);
    }
    overlay.paint(plot, callouts);
    return plot;
  }

  /** Returns one level's line by marching squares. A cell with a corner not finite has no part. */
  static List<Line2D> segments(Grid heights, double[] xs, double[] ys, double level) {
    List<Line2D> segments = new ArrayList<>();
    double[] corners = new double[4];
    for (int row = 0; row + 1 < ys.length; row++) {
      for (int column = 0; column + 1 < xs.length; column++) {
        double sum = 0;
        for (int k = 0; k < 4; k++) {
          corners[k] = heights.at(row + ROW_STEP[k], column + COLUMN_STEP[k]) - level;
          sum += corners[k];
        }
        List<Point2D> cuts = new ArrayList<>();
        for (int from = 0; from < 4 && Double.isFinite(sum); from++) {
          int to = (from + 1) % 4;
          if ((corners[from] > 0) != (corners[to] > 0)) {
            double share = corners[from] / (corners[from] - corners[to]);
            cuts.add(
                new Point2D.Double(
                    between(xs[column + COLUMN_STEP[from]], xs[column + COLUMN_STEP[to]], share),
                    between(ys[row + ROW_STEP[from]], ys[row + ROW_STEP[to]], share)));
          }
        }
        // At a saddle, the centre decides which corners are joined.
        int first = cuts.size() == 4 && (sum > 0) != (corners[0] > 0) ? 1 : 0;
        for (int k = first; k < cuts.size(); k += 2) {
          segments.add(new Line2D.Double(cuts.get(k), cuts.get((k + 1) % cuts.size())));
        }
      }
    }
    return segments;
  }

  private static double between(double from, double to, double share) {
    return from + share * (to - from);
  }

  private static Scale spanning(Axis axis, List<Double> grid) {
    Axis fixed =
        axis.withRange(
            Double.isNaN(axis.min()) ? grid.get(0) : axis.min(),
            Double.isNaN(axis.max()) ? grid.get(grid.size() - 1) : axis.max());
    return Scale.fit(fixed, grid.stream().mapToDouble(Double::doubleValue));
  }

  /** Labels a level at the first free place, starting a share of the way through its segments. */
  private static void label(Callouts callouts, String text, List<Line2D> segments, double start) {
    double length = segments.stream().mapToDouble(s -> s.getP1().distance(s.getP2())).sum();
    for (int k = 0; k < segments.size() && length >= SHORTEST_LABELLED; k++) {
      Line2D segment = segments.get((k + (int) (start * segments.size())) % segments.size());
      if (callouts.over(text, segment.getX1(), segment.getY1())) {
        return;
      }
    }
  }
}
