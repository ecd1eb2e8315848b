package org.plumbline.reports.tracking;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.plumbline.benchmarks.tracking.compare.Change;
import org.plumbline.benchmarks.tracking.compare.Metric;
import org.plumbline.benchmarks.tracking.internal.Costs;
import org.plumbline.benchmarks.tracking.results.Fork;
import org.plumbline.benchmarks.tracking.results.Interval;
import org.plumbline.benchmarks.tracking.results.Measurement;
import org.plumbline.reports.document.Axis;
import org.plumbline.reports.document.Chart;
import org.plumbline.reports.document.Column;
import org.plumbline.reports.document.IntervalChart;
import org.plumbline.reports.document.Numbers;
import org.plumbline.reports.document.Section;
import org.plumbline.reports.document.Table;

/** Draws the ratios and every fork of a comparison. */
final class ForkCharts {
  private static final int PER_CHART = 30;

  /** The forks of less urgent rows than these are listed instead, which keeps a page light. */
  private static final int MOST_DRAWN = 10 * PER_CHART;

  private ForkCharts() {}

  static List<Section> sections(List<Change> changes, Labels labels) {
    List<Change> compared =
        changes.stream().filter(c -> !Double.isNaN(c.slowdown().estimate())).toList();
    if (compared.isEmpty()) {
      return List.of();
    }
    Section.Builder ratios = Section.builder("Slowdowns").detail();
    Section.Builder forks = Section.builder("Every fork").detail();
    int drawn = Math.min(compared.size(), MOST_DRAWN);
    for (int from = 0; from < drawn; from += PER_CHART) {
      List<Change> part = compared.subList(from, Math.min(drawn, from + PER_CHART));
      String which =
          drawn > PER_CHART ? ", rows " + (from + 1) + " to " + (from + part.size()) : "";
      ratios.add(ratios("Slowdown" + which, part, labels));
      forks.add(forks("Forks" + which, part, labels));
    }
    if (drawn < compared.size()) {
      Table.Builder table =
          Table.builder(
              Column.text("Benchmark"), Column.text("Old forks"), Column.text("New forks"));
      for (Change change : compared.subList(drawn, compared.size())) {
        table.row(
            labels.of(change.id(), change.metric()), means(change.before()), means(change.after()));
      }
      forks.add(table.build());
    }
    return List.of(ratios.build(), forks.build());
  }

  private static Chart ratios(String title, List<Change> changes, Labels labels) {
    IntervalChart.Builder chart = IntervalChart.builder(title, Axis.log("new cost over old cost"));
    for (Change change : changes) {
      Interval ratio = change.slowdown();
      chart.add(
          IntervalChart.Row.of(
                  labels.of(change.id(), change.metric()),
                  ratio.estimate(),
                  ratio.low(),
                  ratio.high())
              .withTone(VerdictCounts.toneOf(change.verdict())));
    }
    return chart
        .reference(1, "no change")
        .caption("Each ratio with its own 95% interval. Right is worse.")
        .build();
  }

  private static Chart forks(String title, List<Change> changes, Labels labels) {
    IntervalChart.Builder chart = IntervalChart.builder(title, Axis.log("cost over the old mean"));
    for (Change change : changes) {
      Measurement before = requireNonNull(change.before());
      String label = labels.of(change.id(), change.metric());
      ToDoubleFunction<Double> cost = score -> cost(change, score) / cost(change, before.score());
      chart.add(row(label, before, cost).inGroup("old"));
      chart.add(row(label, requireNonNull(change.after()), cost).inGroup("new"));
    }
    return chart
        .reference(1, "old mean")
        .caption("A small dot is one fork's mean. Right is worse.")
        .build();
  }

  private static IntervalChart.Row row(
      String label, Measurement side, ToDoubleFunction<Double> cost) {
    return IntervalChart.Row.of(label, cost.applyAsDouble(side.score()))
        .withDots(side.forks().stream().map(Fork::mean).mapToDouble(cost).toArray());
  }

  private static double cost(Change change, double score) {
    if (change.metric() == Metric.ALLOCATION) {
      return Costs.bytes(score);
    }
    return change.id().mode().higherIsBetter() ? 1 / score : score;
  }

  private static String means(@Nullable Measurement side) {
    if (side == null || side.forks().isEmpty()) {
      return "";
    }
    return side.forks().stream()
        .map(fork -> Numbers.significant(fork.mean(), 4))
        .collect(Collectors.joining(", ", "", " " + side.unit()));
  }
}
