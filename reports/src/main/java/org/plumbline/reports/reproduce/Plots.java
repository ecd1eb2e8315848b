package org.plumbline.reports.reproduce;

import java.util.List;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.plumbline.reports.document.Axis;
import org.plumbline.reports.document.ContourChart;
import org.plumbline.reports.document.Section;
import org.plumbline.reports.document.Series;
import org.plumbline.reports.document.XyChart;
import org.plumbline.verification.papers.experiments.Spread;
import org.plumbline.verification.papers.experiments.Sweep;

/** The experiments' sweeps and functions as charts. */
final class Plots {
  /** Up to this many points, each one is marked. */
  private static final int FEW_POINTS = 20;

  private Plots() {}

  /** Starts the section of one of the papers' figures. */
  static Section.Builder figure(String title, String text) {
    return Section.builder(title).detail().paragraph(text);
  }

  static XyChart.Builder chart(String title, Axis x, Axis y, Series... series) {
    XyChart.Builder chart = XyChart.builder(title, x, y);
    Stream.of(series).forEach(chart::add);
    return chart;
  }

  static <T> Series medians(String name, Sweep<T> sweep, ToDoubleFunction<T> figure) {
    return band(name, sweep, runs -> Spread.median(runs, figure));
  }

  /** Returns a line through a figure of the runs at each setting, over the band of its spread. */
  static <T> Series band(String name, Sweep<T> sweep, Function<List<T>, Spread> figure) {
    List<Spread> figures = sweep.settings().stream().map(sweep::at).map(figure).toList();
    double[] x = each(sweep.settings(), setting -> setting);
    double[] y = each(figures, Spread::value);
    Series line =
        x.length <= FEW_POINTS ? Series.lineAndPoints(name, x, y) : Series.line(name, x, y);
    boolean varies = figures.stream().anyMatch(spread -> spread.low() < spread.high());
    return varies ? line.withBand(each(figures, Spread::low), each(figures, Spread::high)) : line;
  }

  /** Returns a function's graph on ±reach. */
  static Series function(String name, double reach, int steps, DoubleUnaryOperator f) {
    List<Double> x = Sweep.steps(-reach, reach, steps);
    return Series.line(name, each(x, u -> u), each(x, f::applyAsDouble));
  }

  /** Returns a function's level lines on ±reach, under a chart. */
  static ContourChart contours(
      XyChart.Builder overlay, String quantity, double reach, int steps, DoubleBinaryOperator f) {
    List<Double> grid = Sweep.steps(-reach, reach, steps);
    double[][] heights =
        grid.stream().map(y -> each(grid, x -> f.applyAsDouble(x, y))).toArray(double[][]::new);
    double[] lines = each(grid, u -> u);
    return ContourChart.of(overlay.build(), quantity, lines, lines, heights);
  }

  /** Returns the sentence that says what a line and its band are. */
  static String overRuns(Sweep<?> sweep) {
    return "Median and 10th to 90th percentile of " + sweep.runs().size() + " runs.";
  }

  static double[] column(List<double[]> rows, int index) {
    return each(rows, row -> row[index]);
  }

  static <T> double[] each(List<T> items, ToDoubleFunction<T> part) {
    return items.stream().mapToDouble(part).toArray();
  }
}
