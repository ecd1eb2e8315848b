package org.plumbline.verification.papers.experiments;

import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleBinaryOperator;

/** The means of a function over squares on a grid, from a summed-area table, and their minima. */
final class BoxMeans {
  /** The grid's spacing, and the step in the squares' half-width. */
  static final double STEP = 0.025;

  private final int columns;
  private final int rows;
  private final int margin;
  private final double[][] sums;
  private final List<int[]> minima = new ArrayList<>();

  /** Searches for minima within ±reach on each axis; a reach of 0 leaves one variable. */
  BoxMeans(DoubleBinaryOperator function, double reach1, double reach2, double widest) {
    columns = cells(reach1);
    rows = cells(reach2);
    margin = cells(widest);
    sums = new double[2 * (columns + margin + 1)][2 * (rows + margin + 1)];
    for (int i = 1; i < sums.length; i++) {
      double line = 0;
      for (int j = 1; j < sums[i].length; j++) {
        line +=
            function.applyAsDouble(
                (i - 1 - columns - margin) * STEP, (j - 1 - rows - margin) * STEP);
        sums[i][j] = sums[i - 1][j] + line;
      }
    }
    for (int width = 0; width <= margin; width++) {
      minima.add(lowest(width));
    }
  }

  double[] halfWidths() {
    return ArrayMath.grid(0, margin * STEP, margin);
  }

  /** Returns one coordinate of the minimum at each half-width. */
  double[] minima(int axis) {
    return minima.stream().mapToDouble(cell -> cell[axis] * STEP).toArray();
  }

  double mean(double u1, double u2, double halfWidth) {
    return meanAt(cells(u1), cells(u2), cells(halfWidth));
  }

  /**
   * Returns the longest move of the minimum in one step that passes over higher ground. A fast but
   * continuous move has no such barrier, and does not count.
   */
  double longestJump() {
    double longest = 0;
    for (int width = 1; width <= margin; width++) {
      int[] from = minima.get(width - 1);
      int[] to = minima.get(width);
      if (meanAt((from[0] + to[0]) / 2, (from[1] + to[1]) / 2, width)
          > meanAt(from[0], from[1], width)) {
        longest = Math.max(longest, STEP * Math.hypot(to[0] - from[0], to[1] - from[1]));
      }
    }
    return longest;
  }

  /** Counts the cells where the function itself is no higher than at any of the 8 neighbours. */
  int localMinima() {
    int count = 0;
    for (int i = -columns; i <= columns; i++) {
      for (int j = -rows; j <= rows; j++) {
        boolean lowest = true;
        for (int near = 0; near < 9; near++) {
          lowest &= meanAt(i, j, 0) <= meanAt(i + near / 3 - 1, j + near % 3 - 1, 0);
        }
        count += lowest ? 1 : 0;
      }
    }
    return count;
  }

  private int[] lowest(int width) {
    int[] best = {0, 0};
    double least = Double.POSITIVE_INFINITY;
    for (int i = -columns; i <= columns; i++) {
      for (int j = -rows; j <= rows; j++) {
        double mean = meanAt(i, j, width);
        if (mean < least) {
          least = mean;
          best = new int[] {i, j};
        }
      }
    }
    return best;
  }

  private double meanAt(int i, int j, int width) {
    int left = i + columns + margin - width;
    int bottom = j + rows + margin - width;
    int side = 2 * width + 1;
    double right = sums[left + side][bottom + side] - sums[left + side][bottom];
    return (right - sums[left][bottom + side] + sums[left][bottom]) / side / side;
  }

  private static int cells(double length) {
    return (int) Math.round(length / STEP);
  }
}
