package org.plumbline.reports.check;

import java.util.List;
import org.plumbline.reports.document.Axis;
import org.plumbline.reports.document.Series;
import org.plumbline.reports.document.XyChart;
import org.plumbline.verification.derivative.TaylorPoint;

/** The Taylor remainder against the step, beside the change that it is left over from. */
final class TaylorChart {
  /** The guide spans the steps at which a right gradient's remainder is above rounding. */
  private static final double GUIDE_SPAN = 1e-7;

  private TaylorChart() {}

  static XyChart of(List<TaylorPoint> points) {
    double[] steps = points.stream().mapToDouble(TaylorPoint::step).toArray();
    double[] changes = points.stream().mapToDouble(TaylorPoint::change).toArray();
    double[] remainders = points.stream().mapToDouble(TaylorPoint::remainder).toArray();
    double[] guideSteps = {steps[0], steps[0] * GUIDE_SPAN};
    double[] guide = {remainders[0], remainders[0] * GUIDE_SPAN * GUIDE_SPAN};
    return XyChart.builder(
            "Taylor remainder",
            Axis.log("step t, as a share of the point's size"),
            Axis.log("absolute difference in the value"))
        .add(Series.lineAndPoints("remainder |f(x + td) - f(x) - t g.d|", steps, remainders))
        .add(Series.line("change |f(x + td) - f(x)|", steps, changes))
        .add(Series.dashed("falling as t squared", guideSteps, guide))
        .caption(
            "Along one random direction d. With a right gradient g, the remainder falls as fast as"
                + " the dashed line until rounding takes over. With a wrong one, or at a kink, it"
                + " ends up parallel to the change. The verdict does not depend on this chart.")
        .build();
  }
}
