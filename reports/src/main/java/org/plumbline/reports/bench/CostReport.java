package org.plumbline.reports.bench;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.plumbline.benchmarks.cost.CostResult;
import org.plumbline.benchmarks.cost.Shape;
import org.plumbline.benchmarks.tracking.results.Interval;
import org.plumbline.benchmarks.tracking.results.JmhResults;
import org.plumbline.core.kernel.KernelKind;
import org.plumbline.reports.document.Cell;
import org.plumbline.reports.document.Column;
import org.plumbline.reports.document.Numbers;
import org.plumbline.reports.document.Section;
import org.plumbline.reports.document.Table;
import org.plumbline.reports.document.Tone;

/** The sections that present a run of Plumbline's own benchmarks. */
public final class CostReport {
  private static final String REGULARIZED = "PatternCost.regularizedGradient";
  private static final String GRADIENT = "PatternCost.gradient";
  private static final String PEAK = "Peak.multiplyAdd";
  private static final String PEER = "PeerCost.ejmlGradient";
  private static final String HEADLINE_SHAPE = "6-20-1x1024";

  private final List<CostResult> results;

  /** Reads JMH's JSON. */
  public CostReport(String json) {
    results = JmhResults.parse("JMH's results", json).stream().map(CostResult::new).toList();
  }

  /** Describes the vector kernel of this JVM, whose flags the forks share. */
  public static String vectorKernel() {
    return KernelKind.VECTOR.isAvailable()
        ? Numbers.count(KernelKind.VECTOR.lanes(), "lane")
        : "in forks only";
  }

  List<CostResult> results() {
    return results;
  }

  /** Returns the run's main finding as a sentence. */
  public String headline() {
    Optional<CostResult> main =
        find(REGULARIZED, HEADLINE_SHAPE, "vector")
            .or(
                () ->
                    shapes().stream()
                        .flatMap(shape -> find(REGULARIZED, shape, "vector").stream())
                        .findFirst());
    if (main.isEmpty()) {
      return "Measured " + Numbers.count(results.size(), "benchmark") + ".";
    }
    CostResult cost = main.get();
    return "At "
        + cost.param("shape")
        + " the regularized gradient takes "
        + text(cost.nanoseconds().mean())
        + " ns a pattern"
        + find(PEER, cost.param("shape"), "")
            .map(peer -> ", and EJML's plain gradient " + text(peer.over(cost)) + " times as long.")
            .orElse(".");
  }

  /** Returns the tables and charts, leaving out those for which nothing was run. */
  public List<Section> sections() {
    List<Section> sections = new ArrayList<>();
    List<CostResult> shaped =
        results.stream()
            .filter(cost -> cost.shape().isPresent())
            .sorted(Comparator.comparingInt(cost -> shapes().indexOf(cost.param("shape"))))
            .toList();
    if (!shaped.isEmpty()) {
      sections.add(perPattern(shaped));
    }
    ratios().ifPresent(sections::add);
    CostCharts.growth(results).ifPresent(sections::add);
    List<CostResult> others =
        results.stream()
            .filter(cost -> cost.shape().isEmpty())
            .filter(cost -> shaped.isEmpty() || !cost.name().equals(PEAK))
            .toList();
    if (!others.isEmpty()) {
      sections.add(perCall(others));
    }
    return sections;
  }

  private Section perPattern(List<CostResult> shaped) {
    Optional<Double> peak =
        find(PEAK, "", "").map(cost -> CostResult.PEAK_MULTIPLY_ADDS / cost.nanoseconds().score());
    List<Column> columns =
        new ArrayList<>(
            List.of(
                Column.text("Shape"),
                Column.text("Benchmark"),
                Column.text("Settings"),
                Column.number("ns a pattern"),
                Column.number("Bytes a call")));
    peak.ifPresent(rate -> columns.add(Column.number("Share of peak")));
    Table.Builder table = Table.builder(columns);
    for (CostResult cost : shaped) {
      List<Object> row =
          new ArrayList<>(
              List.of(
                  cost.param("shape"),
                  cost.name(),
                  settings(cost),
                  text(cost.nanoseconds().mean()),
                  bytes(cost)));
      peak.ifPresent(rate -> row.add(share(cost, rate)));
      table.row(row);
    }
    Section.Builder section =
        Section.builder("Cost per pattern")
            .paragraph(
                "A shape is the layers' sizes x patterns. Each figure is the mean over forks,"
                    + " with its 95% interval where there are several.");
    peak.ifPresent(
        rate ->
            section.paragraph(
                "One core's peak is "
                    + Numbers.significant(rate)
                    + " multiply-adds a nanosecond. A share counts the matrix products alone, so"
                    + " time spent in tanh lowers it."));
    if (shaped.stream().anyMatch(cost -> cost.allocates() && !cost.mayBeHarness())) {
      section.warning(
          "Some benchmarks allocated. On a busy machine the JIT may not have finished, and then"
              + " their times are too high: run them again with bench, without --quick.");
    }
    CostCharts.costs(shaped).ifPresent(section::add);
    return section.add(table.build()).build();
  }

  private static String share(CostResult cost, double peak) {
    return cost.multiplyAdds().isEmpty()
        ? ""
        : Numbers.percent(cost.multiplyAdds().getAsDouble() / cost.nanoseconds().score() / peak);
  }

  private Optional<Section> ratios() {
    Table.Builder table =
        Table.builder(
            Column.text("Shape"),
            Column.text("Time of"),
            Column.text("Over time of"),
            Column.number("Ratio"));
    for (String shape : shapes()) {
      Optional<CostResult> regularized = find(REGULARIZED, shape, "vector");
      Optional<CostResult> gradient = find(GRADIENT, shape, "vector");
      addRatio(
          table, "EJML's gradient", find(PEER, shape, ""), "regularized gradient", regularized);
      addRatio(
          table,
          "regularized gradient, scalar kernel",
          find(REGULARIZED, shape, "scalar"),
          "regularized gradient",
          regularized);
      addRatio(table, "regularized gradient", regularized, "gradient", gradient);
      addRatio(
          table, "curvature", find("PatternCost.curvature", shape, "vector"), "gradient", gradient);
      addRatio(table, "one thread", onThreads(shape, "1"), "two threads", onThreads(shape, "2"));
    }
    Table ratios = table.build();
    return ratios.rows().isEmpty()
        ? Optional.empty()
        : Optional.of(
            Section.builder("Ratios")
                .paragraph(
                    "On the vector kernel unless said, with 95% intervals. Ratios carry over to"
                        + " other machines better than times do.")
                .add(ratios)
                .build());
  }

  private static void addRatio(
      Table.Builder table,
      String topName,
      Optional<CostResult> top,
      String bottomName,
      Optional<CostResult> bottom) {
    if (top.isPresent() && bottom.isPresent()) {
      table.row(top.get().param("shape"), topName, bottomName, text(top.get().over(bottom.get())));
    }
  }

  private static Section perCall(List<CostResult> others) {
    Table.Builder table =
        Table.builder(
            Column.text("Benchmark"),
            Column.text("Settings"),
            Column.number("ms a call"),
            Column.number("Bytes a call"));
    for (CostResult cost : others) {
      table.row(
          cost.name(),
          settings(cost),
          text(cost.result().primary().in("ms/op").mean()),
          bytes(cost));
    }
    return Section.builder("Cost per call").add(table.build()).build();
  }

  private static Cell bytes(CostResult cost) {
    if (cost.allocates() && cost.mayBeHarness()) {
      return Cell.of("too few calls to tell");
    }
    return cost.allocates()
        ? Cell.of(Numbers.count(Math.round(cost.bytesPerCall().orElseThrow())), Tone.CAUTION)
        : Cell.of(cost.bytesPerCall().isPresent() ? "none" : "n/a");
  }

  private static String settings(CostResult cost) {
    return cost.result().id().params().entrySet().stream()
        .filter(param -> !param.getKey().equals("shape"))
        .map(param -> param.getKey() + "=" + param.getValue())
        .collect(Collectors.joining(", "));
  }

  private static String text(Interval interval) {
    return interval.isBounded()
        ? Numbers.interval(interval.estimate(), interval.low(), interval.high())
        : Numbers.significant(interval.estimate());
  }

  /** Returns the shapes that were run, from the least work to the most. */
  private List<String> shapes() {
    return results.stream()
        .flatMap(cost -> cost.shape().stream())
        .distinct()
        .sorted(
            Comparator.comparingLong(
                shape -> (long) shape.network().weightCount() * shape.patterns()))
        .map(Shape::toString)
        .toList();
  }

  private Optional<CostResult> find(String name, String shape, String kernel) {
    return find(name, shape, "kernel", kernel);
  }

  private Optional<CostResult> find(String name, String shape, String param, String value) {
    return results.stream()
        .filter(cost -> cost.name().equals(name) && cost.param("shape").equals(shape))
        .filter(cost -> cost.param(param).equals(value))
        .findFirst();
  }

  private Optional<CostResult> onThreads(String shape, String workers) {
    return find("ThreadCost.regularizedGradient", shape, "workers", workers);
  }
}
