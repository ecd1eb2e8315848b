package org.plumbline.reports.tracking;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.plumbline.benchmarks.tracking.history.Acceptance;
import org.plumbline.benchmarks.tracking.history.HistoryCheck;
import org.plumbline.benchmarks.tracking.history.Trend;
import org.plumbline.reports.document.Axis;
import org.plumbline.reports.document.Chart;
import org.plumbline.reports.document.Series;
import org.plumbline.reports.document.Tone;
import org.plumbline.reports.document.XyChart;

/** Draws one benchmark's runs, with what was fitted to them and what happened on the way. */
final class TrendChart {
  private TrendChart() {}

  static Chart of(String title, Trend trend, HistoryCheck check, List<Acceptance> acceptances) {
    boolean higherIsBetter = trend.metric().higherIsBetter(trend.id(), trend.unit());
    Axis scores =
        Axis.linear(trend.unit() + (higherIsBetter ? ", higher" : ", lower") + " is better");
    XyChart.Builder chart = XyChart.builder(title, Axis.linear("run"), scores);
    List<Trend.RunScore> points = trend.points();
    chart.add(
        Series.points(
            "score", runs(points), points.stream().mapToDouble(Trend.RunScore::score).toArray()));
    List<Trend.RunScore> fitted =
        points.stream().filter(point -> Double.isFinite(point.fitted())).toList();
    if (!fitted.isEmpty()) {
      double[] levels = fitted.stream().mapToDouble(Trend.RunScore::fitted).toArray();
      chart.add(
          trend.finding() == Trend.TrendShape.CREEP
              ? Series.line("fit", runs(fitted), levels)
              : Series.steps("fit", runs(fitted), levels));
    }
    // A step is marked at its foot, where no later run lies under the label.
    double level = Double.NaN;
    Set<Integer> steps =
        trend.steps().stream().map(Trend.LevelChange::run).collect(Collectors.toSet());
    for (Trend.RunScore point : points) {
      if (steps.contains(point.run())) {
        Tone tone =
            trend.since().orElse(-1) == point.run()
                ? GateReport.toneOf(trend.verdict())
                : Tone.NEUTRAL;
        chart.marker(point.run() + 1, level, check.runs().get(point.run()).shortCommit(), tone);
      } else if (point.spike()) {
        chart.marker(point.run() + 1, point.score(), "", Tone.CAUTION);
      }
      level = point.spike() ? level : point.fitted();
    }
    check
        .jdkChanges()
        .forEach(
            run ->
                chart.verticalLine(run + 1, "JDK " + check.runs().get(run).jdk().split(" ", 2)[0]));
    acceptances.stream()
        .filter(acceptance -> acceptance.covers(trend.id()))
        .map(acceptance -> acceptance.lastIn(check.runs()))
        .filter(run -> run >= 0)
        .distinct()
        .forEach(run -> chart.verticalLine(run + 1, "accepted"));
    return chart
        .caption(
            "Verdict: "
                + trend.verdict().label()
                + ". A ring with a commit is a step; one without is a spike.")
        .build();
  }

  private static double[] runs(List<Trend.RunScore> points) {
    return points.stream().mapToDouble(point -> point.run() + 1).toArray();
  }
}
