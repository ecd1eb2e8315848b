package org.plumbline.reports.tracking;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;
import org.plumbline.benchmarks.tracking.compare.Change;
import org.plumbline.benchmarks.tracking.results.Fork;
import org.plumbline.benchmarks.tracking.results.Interval;
import org.plumbline.benchmarks.tracking.results.Measurement;
import org.plumbline.reports.document.Axis;
import org.plumbline.reports.document.Chart;
import org.plumbline.reports.document.IntervalChart;
import org.plumbline.reports.document.Numbers;
import org.plumbline.reports.document.Section;
import org.plumbline.reports.document.Series;
import org.plumbline.reports.document.Table;
import org.plumbline.reports.document.XyChart;

/** Draws the ratios and every fork of a comparison, and the iterations of what is unsound. */
final class ForkCharts {
  private static final int PER_CHART = 30;

  private static final int MOST_UNSOUND = 20;

  /** The forks of less urgent rows than these are listed instead, which keeps a page light. */
  private static final int MOST_DRAWN = 10 * PER_CHART;

  private ForkCharts() {}

  static List<Section> sections(List<Change> changes, BenchmarkLabels labels) {
    List<Change> compared =
        changes.stream()
            .filter(
                c ->
                    !Double.isNaN(c.slowdown().estimate())
                        && c.basis() != Change.Basis.NO_ALLOCATION
                        && !c.involvesNone())
            .toList();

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
      Table.Builder table = Table.builder().text("Benchmark", "Old forks", "New forks");
      for (Change change : compared.subList(drawn, compared.size())) {
        table.row(labels.of(change), means(change.before()), means(change.after()));
      }
      forks.add(table.build());
    }
    List<Section> sections =
        new ArrayList<>(compared.isEmpty() ? List.of() : List.of(ratios.build(), forks.build()));
    Section.Builder unsound = Section.builder("Unsound benchmarks").detail();
    List<Change> flawed =
        changes.stream()
            .filter(change -> !change.problems().isEmpty() && hasForks(change.after()))
            .limit(MOST_UNSOUND)
            .toList();
    flawed.forEach(change -> unsound.add(iterations(change, labels.of(change))));
    if (!flawed.isEmpty()) {
      sections.add(0, unsound.build());
    }
    return sections;
  }

  /** Draws each fork's iterations in order, one fork after another. */
  private static Chart iterations(Change change, String label) {
    Measurement after = requireNonNull(change.after());
    XyChart.Builder chart =
        XyChart.builder("Iterations of " + label, Axis.linear("fork"), Axis.linear(after.unit()));
    if (hasForks(change.before())) {
      chart.add(iterations("old", requireNonNull(change.before())));
    }
    return chart
        .add(iterations("new", after))
        .caption(
            "Each fork's iterations run from left to right. Here, "
                + String.join("; ", change.problems().values())
                + ".")
        .build();
  }

  private static Series iterations(String name, Measurement side) {
    DoubleStream.Builder places = DoubleStream.builder();
    DoubleStream.Builder scores = DoubleStream.builder();
    for (int fork = 0; fork < side.forks().size(); fork++) {
      double[] iterations = side.forks().get(fork).iterations();
      for (int k = 0; k < iterations.length; k++) {
        places.add(fork + 0.7 + 0.6 * (k + 0.5) / iterations.length);
        scores.add(iterations[k]);
      }
    }
    return Series.points(name, places.build().toArray(), scores.build().toArray());
  }

  private static boolean hasForks(@Nullable Measurement side) {
    return side != null && !side.forks().isEmpty();
  }

  private static Chart ratios(String title, List<Change> changes, BenchmarkLabels labels) {
    IntervalChart.Builder chart = IntervalChart.builder(title, Axis.log("new cost over old cost"));
    for (Change change : changes) {
      Interval ratio = change.slowdown();
      chart.add(
          IntervalChart.Row.of(labels.of(change), ratio.estimate(), ratio.low(), ratio.high())
              .withTone(GateReport.toneOf(change.verdict())));
    }
    return chart
        .reference(1, "no change")
        .caption("Each ratio with its own 95% interval. Right is worse.")
        .build();
  }

  private static Chart forks(String title, List<Change> changes, BenchmarkLabels labels) {
    IntervalChart.Builder chart = IntervalChart.builder(title, Axis.log("cost over the old mean"));
    for (Change change : changes) {
      Measurement before = requireNonNull(change.before());
      String label = labels.of(change);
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
    Measurement after = requireNonNull(change.after());
    // A count of none has no place on a logarithmic axis.
    double least = 1e-6 * Math.max(after.score(), requireNonNull(change.before()).score());
    return Math.pow(
        Math.max(score, least), change.metric().higherIsBetter(change.id(), after.unit()) ? -1 : 1);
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
