package org.plumbline.reports.bench;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import org.plumbline.benchmarks.cost.CostResult;
import org.plumbline.benchmarks.cost.Shape;
import org.plumbline.benchmarks.tracking.results.Fork;
import org.plumbline.benchmarks.tracking.results.Interval;
import org.plumbline.reports.document.Axis;
import org.plumbline.reports.document.IntervalChart;
import org.plumbline.reports.document.Section;
import org.plumbline.reports.document.Series;
import org.plumbline.reports.document.XyChart;

/** The charts of a {@link CostReport}. */
final class CostCharts {
  private static final Axis COST = Axis.log("ns a pattern");

  private record Size(String name, ToIntFunction<Shape> of) {}

  private static final List<Size> SIZES =
      List.of(
          new Size("inputs", Shape::inputs),
          new Size("hidden units", Shape::hidden),
          new Size("patterns", Shape::patterns));

  private CostCharts() {}

  /** The four passes on each kernel, with the peer beside the gradient. */
  static Optional<IntervalChart> costs(List<CostResult> results) {
    IntervalChart.Builder chart =
        IntervalChart.builder("Cost per pattern", COST)
            .caption("Means with 95% intervals; each dot is a fork.");
    boolean any = false;
    for (CostResult cost : results) {
      boolean peer = cost.name().startsWith("PeerCost.");
      if (peer || cost.name().startsWith("PatternCost.")) {
        String pass = peer ? "gradient" : cost.name().substring("PatternCost.".length());
        Interval mean = cost.nanoseconds().mean();
        chart.add(
            IntervalChart.Row.of(
                    cost.param("shape") + " " + pass, mean.estimate(), mean.low(), mean.high())
                .inGroup(peer ? "EJML" : cost.param("kernel"))
                .withDots(cost.nanoseconds().forks().stream().mapToDouble(Fork::mean).toArray()));
        any = true;
      }
    }
    return any ? Optional.of(chart.build()) : Optional.empty();
  }

  /** One chart for each size that the growth benchmark varied while it held the others. */
  static Optional<Section> growth(List<CostResult> results) {
    List<CostResult> runs =
        results.stream().filter(cost -> cost.name().startsWith("Growth.")).toList();
    Section.Builder section = Section.builder("How the cost grows").detail();
    for (Size size : SIZES) {
      runs.stream()
          .collect(
              Collectors.groupingBy(cost -> held(cost, size), TreeMap::new, Collectors.toList()))
          .entrySet()
          .stream()
          .filter(line -> line.getValue().size() > 1)
          .max(Comparator.comparingInt(line -> line.getValue().size()))
          .ifPresent(line -> section.add(growthChart(size, line)));
    }
    return Optional.of(section.build()).filter(built -> !built.blocks().isEmpty());
  }

  /** Names the sizes other than the one that varies. */
  private static String held(CostResult cost, Size varied) {
    return SIZES.stream()
        .filter(size -> !size.equals(varied))
        .map(size -> sizeOf(cost, size) + " " + size.name())
        .collect(Collectors.joining(" and "));
  }

  private static XyChart growthChart(Size size, Map.Entry<String, List<CostResult>> line) {
    List<CostResult> runs =
        line.getValue().stream()
            .sorted(Comparator.comparingInt(cost -> sizeOf(cost, size)))
            .toList();
    List<Interval> means = runs.stream().map(cost -> cost.nanoseconds().mean()).toList();
    return XyChart.builder("Cost against " + size.name(), Axis.log(size.name()), COST)
        .add(
            Series.lineAndPoints(
                    "",
                    runs.stream().mapToDouble(cost -> sizeOf(cost, size)).toArray(),
                    means.stream().mapToDouble(Interval::estimate).toArray())
                .withErrorBars(
                    means.stream().mapToDouble(Interval::low).toArray(),
                    means.stream().mapToDouble(Interval::high).toArray()))
        .caption("The regularized gradient at " + line.getKey() + ", with 95% intervals.")
        .build();
  }

  private static int sizeOf(CostResult cost, Size size) {
    return size.of().applyAsInt(cost.shape().orElseThrow());
  }
}
