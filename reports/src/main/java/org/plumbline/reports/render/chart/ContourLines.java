package org.plumbline.reports.render.chart;

import java.awt.geom.Line2D;
import java.awt.geom.Point2D;
import java.util.ArrayList;
import java.util.List;
import org.plumbline.reports.document.Grid;

/** Level lines by marching squares, in grid coordinates: x counts columns and y counts rows. */
final class ContourLines {
  private static final int[] COLUMN_STEP = {0, 1, 1, 0};
  private static final int[] ROW_STEP = {0, 0, 1, 1};

  private ContourLines() {}

  /** Returns the segments at one level. A cell with a corner that is not finite has none. */
  static List<Line2D> at(Grid heights, double level) {
    List<Line2D> segments = new ArrayList<>();
    double[] corners = new double[4];
    for (int row = 0; row + 1 < heights.rows(); row++) {
      for (int column = 0; column + 1 < heights.columns(); column++) {
        double sum = 0;
        for (int k = 0; k < 4; k++) {
          corners[k] = heights.at(row + ROW_STEP[k], column + COLUMN_STEP[k]) - level;
          sum += corners[k];
        }
        List<Point2D> cuts = Double.isFinite(sum) ? cuts(corners, row, column) : List.of();
        // At a saddle, the centre decides which corners are joined.
        int first = cuts.size() == 4 && (sum > 0) != (corners[0] > 0) ? 1 : 0;
        for (int k = first; k < cuts.size(); k += 2) {
          segments.add(new Line2D.Double(cuts.get(k), cuts.get((k + 1) % cuts.size())));
        }
      }
    }
    return segments;
  }

  private static List<Point2D> cuts(double[] corners, int row, int column) {
    List<Point2D> cuts = new ArrayList<>();
    for (int from = 0; from < 4; from++) {
      int to = (from + 1) % 4;
      if ((corners[from] > 0) != (corners[to] > 0)) {
        double share = corners[from] / (corners[from] - corners[to]);
        cuts.add(
            new Point2D.Double(
                column + COLUMN_STEP[from] + share * (COLUMN_STEP[to] - COLUMN_STEP[from]),
                row + ROW_STEP[from] + share * (ROW_STEP[to] - ROW_STEP[from])));
      }
    }
    return cuts;
  }
}
