package org.plumbline.verification.papers.experiments;

import java.util.Comparator;
import java.util.List;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The means of a function over squares on a grid, from a summed-area table, and their minima. */
public final class BoxMeans {
  /** The grid's spacing, and the step in the squares' half-width. */
  static final double STEP = 0.025;

  /** The square that is so many steps from the origin on each axis, and so many in half-width. */
  private record Box(int i, int j, int width) {}

  private final int columns;
  private final int rows;
  private final int margin;
  private final double[][] sums;
  private final List<Box> minima;

  /** Searches for minima within ±reach on each axis; a reach of 0 leaves one variable. */
  BoxMeans(DoubleBinaryOperator function, double reach1, double reach2, double widest) {
    columns = cells(reach1);
    rows = cells(reach2);
    margin = cells(widest);
    sums = new double[2 * (columns + margin + 1)][2 * (rows + margin + 1)];
    for (int i = 1; i < sums.length; i++) {
      double u1 = (i - 1 - columns - margin) * STEP;
      double line = 0;
      for (int j = 1; j < sums[i].length; j++) {
        line += function.applyAsDouble(u1, (j - 1 - rows - margin) * STEP);
        sums[i][j] = sums[i - 1][j] + line;
      }
    }
    minima =
        IntStream.rangeClosed(0, margin)
            .mapToObj(width -> boxes(width).min(Comparator.comparingDouble(this::mean)).get())
            .toList();
  }

  /** Returns the mean over the square that is nearest to this one. */
  public double mean(double u1, double u2, double halfWidth) {
    return mean(new Box(cells(u1), cells(u2), cells(halfWidth)));
  }

  private double mean(Box box) {
    int left = box.i + columns + margin - box.width;
    int bottom = box.j + rows + margin - box.width;
    int side = 2 * box.width + 1;
    double right = sums[left + side][bottom + side] - sums[left + side][bottom];
    return (right - sums[left][bottom + side] + sums[left][bottom]) / side / side;
  }

  /** Returns (u₁, u₂, half-width) of the minimum at each half-width. */
  public List<double[]> path() {
    return minima.stream().map(b -> new double[] {b.i * STEP, b.j * STEP, b.width * STEP}).toList();
  }

  /** Returns the minimum's longest step over higher ground. A fast slide has no such barrier. */
  double longestJump() {
    double longest = 0;
    for (Box to : minima.subList(1, minima.size())) {
      Box from = minima.get(to.width - 1);
      Box between = new Box((from.i + to.i) / 2, (from.j + to.j) / 2, to.width);
      if (mean(between) > mean(new Box(from.i, from.j, to.width))) {
        longest = Math.max(longest, STEP * Math.hypot(to.i - from.i, to.j - from.j));
      }
    }
    return longest;
  }

  /** Counts the cells where the function itself is no higher than at any of the 8 neighbours. */
  long localMinima() {
    return boxes(0).filter(b -> around(b, 1, 1).allMatch(near -> mean(b) <= mean(near))).count();
  }

  private Stream<Box> boxes(int width) {
    return around(new Box(0, 0, width), columns, rows);
  }

  private static Stream<Box> around(Box centre, int across, int up) {
    int side = 2 * up + 1;
    return IntStream.range(0, (2 * across + 1) * side)
        .mapToObj(
            n -> new Box(centre.i - across + n / side, centre.j - up + n % side, centre.width));
  }

  private static int cells(double length) {
    return (int) Math.round(length / STEP);
  }
}
