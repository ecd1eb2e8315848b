package org.plumbline.reports.reproduce;

import java.util.List;
import java.util.function.ToDoubleFunction;
import org.plumbline.reports.document.Axis;
import org.plumbline.reports.document.ContourChart;
import org.plumbline.reports.document.Series;
import org.plumbline.reports.document.XyChart;
import org.plumbline.verification.papers.claims.Spread;
import org.plumbline.verification.papers.experiments.MeasuredCurve;
import org.plumbline.verification.papers.experiments.Surface;

/** The experiments' curves and surfaces as charts. */
final class Plots {
  /** Up to this many points, each one is marked. */
  private static final int FEW_POINTS = 20;

  private Plots() {}

  /** Starts a chart with a line for each curve, over a band where the curve has a spread. */
  static XyChart.Builder bands(String title, Axis x, Axis y, List<MeasuredCurve> curves) {
    XyChart.Builder chart = XyChart.builder(title, x, y);
    for (MeasuredCurve curve : curves) {
      String name = curves.size() == 1 ? "" : curve.name();
      Series line =
          curve.x().size() <= FEW_POINTS
              ? Series.lineAndPoints(name, x(curve), y(curve))
              : Series.line(name, x(curve), y(curve));
      boolean spread = curve.y().stream().anyMatch(figure -> figure.low() < figure.high());
      chart.add(spread ? line.withBand(each(curve, Spread::low), each(curve, Spread::high)) : line);
    }
    return chart;
  }

  static ContourChart contours(XyChart overlay, String quantity, Surface surface) {
    double[] lines = unboxed(surface.lines());
    double[][] heights = surface.heights().stream().map(Plots::unboxed).toArray(double[][]::new);
    return ContourChart.of(overlay, quantity, lines, lines, heights);
  }

  static double[] x(MeasuredCurve curve) {
    return unboxed(curve.x());
  }

  static double[] y(MeasuredCurve curve) {
    return each(curve, Spread::value);
  }

  /** Returns the sentence that says what a curve's line and band are. */
  static String overRuns(MeasuredCurve curve) {
    return "Median and 10th to 90th percentile of " + curve.y().get(0).runs() + " runs.";
  }

  private static double[] each(MeasuredCurve curve, ToDoubleFunction<Spread> part) {
    return curve.y().stream().mapToDouble(part).toArray();
  }

  private static double[] unboxed(List<Double> values) {
    return values.stream().mapToDouble(Double::doubleValue).toArray();
  }
}
