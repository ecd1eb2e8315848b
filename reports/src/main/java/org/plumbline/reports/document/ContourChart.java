package org.plumbline.reports.document;

import java.util.Arrays;
import java.util.List;
import org.apache.commons.lang3.Validate;

/**
 * A contour map of a function of two variables, under the series and markers of an {@link XyChart}.
 *
 * <pre>{@code
 * XyChart paths =
 *     XyChart.builder("Error surface", Axis.linear("w1"), Axis.linear("w2"))
 *         .add(Series.lineAndPoints("bpq", w1, w2))
 *         .marker(0.4, 0, "minimum", Tone.NEUTRAL)
 *         .build();
 * ContourChart map = ContourChart.of(paths, "error", xs, ys, heights);
 * }</pre>
 *
 * @param overlay the title, the axes and what is drawn on top; its axes span the grid unless fixed
 * @param quantity what the heights are
 * @param heights has the height at {@code (xs[column], ys[row])}
 * @param levels the heights of the contour lines, ascending
 */
public record ContourChart(
    XyChart overlay,
    String quantity,
    List<Double> xs,
    List<Double> ys,
    Grid heights,
    List<Double> levels)
    implements Chart {
  private static final int USUAL_LEVELS = 11;

  /** Copies the lists and checks that the heights fill the grid. */
  public ContourChart {
    xs = List.copyOf(xs);
    ys = List.copyOf(ys);
    levels = levels.stream().filter(Double::isFinite).distinct().sorted().toList();
    Validate.isTrue(Math.min(xs.size(), ys.size()) >= 2, "a map needs two grid lines each way");
    heights.requireShape(ys.size(), xs.size());
  }

  /**
   * Returns a map of {@code heights[row][column]}, the function at {@code (xs[column], ys[row])},
   * with both coordinates ascending; about 60 by 60 is enough. The levels are quantiles of the
   * heights, closest near the minimum, which suits an objective of any range.
   */
  public static ContourChart of(
      XyChart overlay, String quantity, double[] xs, double[] ys, double[][] heights) {
    Grid grid = Grid.of(heights);
    double[] sorted = grid.stream().filter(Double::isFinite).sorted().toArray();
    double[] levels = new double[sorted.length == 0 ? 0 : USUAL_LEVELS];
    Arrays.setAll(
        levels, k -> sorted[(int) (sorted.length * Math.pow((k + 1.0) / (USUAL_LEVELS + 1), 2))]);
    return new ContourChart(overlay, quantity, boxed(xs), boxed(ys), grid, boxed(levels));
  }

  @Override
  public String title() {
    return overlay.title();
  }

  @Override
  public String caption() {
    return overlay.caption();
  }

  private static List<Double> boxed(double[] values) {
    return Arrays.stream(values).boxed().toList();
  }
}
