package org.plumbline.reports.race;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.plumbline.benchmarks.race.Cost;
import org.plumbline.benchmarks.race.Curve;
import org.plumbline.benchmarks.race.ProblemResult;
import org.plumbline.benchmarks.race.Profile;
import org.plumbline.reports.document.Axis;
import org.plumbline.reports.document.Series;
import org.plumbline.reports.document.XyChart;

/** The race's curves and profiles. */
final class RaceCharts {
  private RaceCharts() {}

  static XyChart curves(ProblemResult problem, Cost cost, double tolerance) {
    boolean timed = cost == Cost.SECONDS;
    XyChart.Builder chart =
        XyChart.builder(
                problem.name() + ": progress against " + (timed ? "time" : "work"),
                Axis.log(timed ? "seconds" : "work (gradients)"),
                Axis.log("(f - best) / (start - best)"))
            .horizontalLine(tolerance, "target")
            .caption(
                "Median and quartiles over the starts; lower is better. A curve that levels off has"
                    + " settled in a higher minimum than the best one found, or has stalled.");
    for (Curve curve : problem.curves()) {
      if (curve.cost() == cost) {
        List<Curve.Quartiles> at = curve.points();
        chart.add(
            Series.line(
                    curve.optimizer(),
                    all(at, Curve.Quartiles::cost),
                    all(at, Curve.Quartiles::median))
                .withBand(all(at, Curve.Quartiles::lower), all(at, Curve.Quartiles::upper)));
      }
    }
    return chart.build();
  }

  static XyChart profiles(String title, String costLabel, String caption, List<Profile> profiles) {
    double[] costs =
        all(
            profiles.stream().flatMap(each -> each.steps().stream()).toList(),
            Profile.Solved::cost);
    var range = Arrays.stream(costs).summaryStatistics();
    double left = costs.length == 0 ? 1 : range.getMin();
    double right = 1.5 * (costs.length == 0 ? 1 : range.getMax());
    XyChart.Builder chart =
        XyChart.builder(
                title, Axis.log(costLabel), Axis.linear("share of starts solved").withRange(0, 1))
            .caption(caption);
    for (Profile profile : profiles) {
      List<Profile.Solved> steps = new ArrayList<>(List.of(new Profile.Solved(left, 0)));
      steps.addAll(profile.steps());
      steps.add(new Profile.Solved(right, steps.get(steps.size() - 1).share()));
      chart.add(
          Series.steps(
              profile.optimizer(),
              all(steps, Profile.Solved::cost),
              all(steps, Profile.Solved::share)));
    }
    return chart.build();
  }

  private static <T> double[] all(List<T> items, ToDoubleFunction<T> part) {
    return items.stream().mapToDouble(part).toArray();
  }
}
