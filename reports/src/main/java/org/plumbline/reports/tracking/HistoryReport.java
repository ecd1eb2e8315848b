package org.plumbline.reports.tracking;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.plumbline.benchmarks.tracking.compare.BenchmarkProblem;
import org.plumbline.benchmarks.tracking.history.Acceptance;
import org.plumbline.benchmarks.tracking.history.History;
import org.plumbline.benchmarks.tracking.history.HistoryCheck;
import org.plumbline.benchmarks.tracking.history.HistoryRun;
import org.plumbline.benchmarks.tracking.history.Trend;
import org.plumbline.benchmarks.tracking.history.Trend.TrendShape;
import org.plumbline.benchmarks.tracking.results.BenchmarkId;
import org.plumbline.reports.document.Constants;
import org.plumbline.reports.document.Document;
import org.plumbline.reports.document.Numbers;
import org.plumbline.reports.document.Section;
import org.plumbline.reports.document.Table;
import org.plumbline.reports.document.TestCase;
import org.plumbline.reports.document.Tone;

/** One machine's history as sections and JSON. */
final class HistoryReport {

  private static final int STEPS_IN_A_NOTE = 6;
  private static final int MOST_CHARTS = 100;

  private final History history;
  private final HistoryCheck check;
  private final GateReport gate;

  HistoryReport(History history, HistoryCheck check) {
    this.history = history;
    this.check = check;
    this.gate = GateReport.of(check.gate());
  }

  GateReport gate() {
    return gate;
  }

  List<TestCase> testCases() {
    return check.trends().stream().map(trend -> gate.testCase(trend, note(trend))).toList();
  }

  Document document(boolean withCharts) {

    return new Document(
        "Benchmark history", gate.tone(), gate.headline(), sections(id -> withCharts));
  }

  List<Section> sections(Predicate<BenchmarkId> drawn) {
    int latest = check.runs().size() - 1;
    Section.Builder main =
        Section.builder(Numbers.count(latest + 1, "run") + " on " + check.machine())
            .paragraph("The latest is " + name(latest) + ", of " + day(latest) + ".");
    List<Section> rest = gate.tabulate(main, check.trends(), this::table);
    main.paragraph(
            "The cost is that of the steps or the creep, or else of the latest run. \"Sees\" is the step that is found half the time within five runs.")
        .bullets(events());
    List<Section> sections = new ArrayList<>(rest);
    if (check.jdkChanges().contains(latest)) {
      main.warning(
          "The JDK changed with the latest run, to " + check.runs().get(latest).jdk() + ".");
    }
    if (gate.tone() == Tone.BAD || check.commonMove().isPresent()) {
      main.paragraph("If a change was intended, 'plumbline history accept' records that.");
    }
    sections.add(0, main.build());
    List<Trend> charted =
        check.trends().stream()
            .filter(trend -> drawn.test(trend.id()) && !trend.points().isEmpty())
            .toList();
    if (charted.isEmpty()) {
      return sections;
    }
    Section.Builder charts = Section.builder("Trends on " + check.machine()).detail();
    if (charted.size() > MOST_CHARTS) {
      charts.paragraph(
          "The " + MOST_CHARTS + " most urgent are drawn; 'history report REGEX' draws others.");
    }
    charted.stream()
        .limit(MOST_CHARTS)
        .forEach(
            t -> charts.add(TrendChart.of(gate.labels().of(t), t, check, history.acceptances())));
    sections.add(charts.build());
    return sections;
  }

  ObjectNode json() {
    ObjectNode root = JsonNodeFactory.instance.objectNode().put("machine", check.machine());
    root.set("counts", gate.json());
    root.put("commonMove", check.commonMove().orElse(Double.NaN));
    ArrayNode runs = root.putArray("runs");
    for (int k = 0; k < check.runs().size(); k++) {
      runs.add(
          json(k)
              .put("jdk", check.runs().get(k).jdk())
              .put("jdkChanged", check.jdkChanges().contains(k))
              .put("accepted", check.acceptedRuns().contains(k)));
    }
    ArrayNode rows = root.putArray("benchmarks");
    for (Trend trend : check.trends()) {
      ObjectNode row = BenchmarkLabels.addJson(rows, trend);
      row.put("finding", Constants.word(trend.finding()))
          .put("noise", trend.noise())
          .put("resolution", trend.resolution());
      BenchmarkLabels.put(row, "runsNeeded", trend.runsNeeded());
      trend.since().ifPresentOrElse(run -> row.set("since", json(run)), () -> row.putNull("since"));
      ArrayNode steps = row.putArray("steps");
      trend.steps().forEach(step -> steps.add(json(step.run()).put("slowdown", step.slowdown())));
    }
    return root;
  }

  private ObjectNode json(int index) {
    HistoryRun run = check.runs().get(index);
    return JsonNodeFactory.instance
        .objectNode()
        .put("run", index + 1)
        .put("commit", run.commit())
        .put("date", run.date().toString());
  }

  private Table table(List<Trend> trends) {
    Table.Builder table =
        Table.builder()
            .text("Benchmark", "Verdict")
            .numbers("Cost (95% interval)", "Latest", "Noise", "Sees")
            .text("Note");
    for (Trend trend : trends) {
      List<Trend.RunScore> points = trend.points();
      table.row(
          gate.labels().of(trend),
          GateReport.cell(trend),
          BenchmarkLabels.cost(trend),
          trend.finding() == TrendShape.ABSENT
              ? ""
              : BenchmarkLabels.score(points.get(points.size() - 1).score(), trend.unit()),
          Double.isNaN(trend.noise()) ? "" : Numbers.percent(trend.noise()),
          Double.isNaN(trend.resolution()) ? "" : Numbers.percent(trend.resolution()),
          note(trend));
    }
    return table.build();
  }

  private String note(Trend trend) {
    int since = trend.since().orElse(0);
    long spikes = trend.points().stream().filter(Trend.RunScore::spike).count();
    String finding =
        switch (trend.finding()) {
          case STEADY -> spikes == 0 ? "" : Numbers.count(spikes, "spike") + " ignored";
          case STEP -> "";
          case CREEP -> "creep since " + name(since);
          case SLOW_RUN -> "slow now, a spike or a step: run it again";
          case LIKELY_STEP ->
              (since == trend.points().get(0).run() ? "likely a creep since " : "likely a step at ")
                  + name(since)
                  + ": run it again";
          case COMMON_MOVE ->
              (trend.suspect() ? "stands out; " : "") + "the suite moved at " + name(since);
          case FEW_RUNS -> "noise not known yet" + needs(trend);
          case NOISY -> "too noisy to tell" + needs(trend);
          case ABSENT -> "no score in the latest run";
        };
    return Stream.of(
            trend.problems().keySet().stream().map(BenchmarkProblem::label),
            Stream.of(finding),
            steps(trend))
        .flatMap(parts -> parts)
        .filter(part -> !part.isEmpty())
        .collect(Collectors.joining("; "));
  }

  private static String needs(Trend trend) {
    return trend.runsNeeded().isEmpty()
        ? ""
        : ", needs " + Numbers.count(trend.runsNeeded().getAsInt(), "more run");
  }

  private Stream<String> steps(Trend trend) {
    int earlier = Math.max(0, trend.steps().size() - STEPS_IN_A_NOTE);
    return Stream.concat(
        Stream.of(
            earlier == 0
                ? ""
                : Numbers.count(earlier, "earlier step") + ", which the chart and --json show"),
        trend.steps().stream()
            .skip(earlier)
            .map(
                step ->
                    (trend.involvesNone(step.run())
                            ? BenchmarkLabels.direction(step.slowdown())
                            : BenchmarkLabels.change(step.slowdown()))
                        + " at "
                        + name(step.run())
                        + (check.jdkChanges().contains(step.run())
                            ? ", where the JDK changed"
                            : "")));
  }

  private List<String> events() {
    List<String> events = Advice.onProblems(check.trends(), gate.labels());
    int repeats = history.runsOn(check.machine()).size() - check.runs().size();
    if (repeats > 0) {
      events.add(
          "Left out: "
              + Numbers.count(repeats, "run")
              + " with the very scores of an earlier one. A measurement counts once.");
    }
    for (int run : check.jdkChanges()) {
      events.add("The JDK changed to " + check.runs().get(run).jdk() + " at " + name(run) + ".");
    }
    for (Acceptance acceptance : history.acceptances()) {
      int run = acceptance.lastIn(check.runs());
      if (run >= 0) {
        String pattern = acceptance.benchmarks().pattern();
        events.add(
            "Changes"
                + (pattern.isEmpty() ? "" : " in " + pattern)
                + " are accepted up to "
                + name(run)
                + (acceptance.reason().isEmpty() ? "." : ": " + acceptance.reason()));
      }
    }
    return events;
  }

  private String name(int index) {
    return "run " + (index + 1) + " (commit " + check.runs().get(index).shortCommit() + ")";
  }

  private LocalDate day(int index) {
    return LocalDate.ofInstant(check.runs().get(index).date(), ZoneOffset.UTC);
  }
}
