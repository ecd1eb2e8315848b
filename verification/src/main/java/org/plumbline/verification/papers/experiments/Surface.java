package org.plumbline.verification.papers.experiments;

import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleBinaryOperator;

/**
 * A function of two variables on a square grid.
 *
 * @param lines the coordinates of the grid's lines, on both axes
 * @param heights one row for each value of the second variable
 */
public record Surface(List<Double> lines, List<List<Double>> heights) {
  /** Copies the lists. */
  public Surface {
    lines = List.copyOf(lines);
    heights = heights.stream().map(List::copyOf).toList();
  }

  static Surface of(double[] lines, DoubleBinaryOperator function) {
    return new Surface(
        ArrayMath.boxed(lines),
        Arrays.stream(lines)
            .mapToObj(
                y -> Arrays.stream(lines).mapToObj(x -> function.applyAsDouble(x, y)).toList())
            .toList());
  }
}
