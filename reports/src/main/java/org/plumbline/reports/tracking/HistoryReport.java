package org.plumbline.reports.tracking;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Predicate;
import org.plumbline.benchmarks.tracking.compare.Gate;
import org.plumbline.benchmarks.tracking.history.Acceptance;
import org.plumbline.benchmarks.tracking.history.History;
import org.plumbline.benchmarks.tracking.history.HistoryCheck;
import org.plumbline.benchmarks.tracking.history.Run;
import org.plumbline.benchmarks.tracking.history.Trend;
import org.plumbline.benchmarks.tracking.history.Trend.Finding;
import org.plumbline.benchmarks.tracking.results.BenchmarkId;
import org.plumbline.reports.document.Column;
import org.plumbline.reports.document.Constants;
import org.plumbline.reports.document.Document;
import org.plumbline.reports.document.Numbers;
import org.plumbline.reports.document.Section;
import org.plumbline.reports.document.Table;
import org.plumbline.reports.document.Tone;

/** One machine's history as sections and JSON. */
final class HistoryReport {
  private static final int TERMINAL_ROWS = 60;
  private static final int MOST_CHARTS = 100;

  private final History history;
  private final HistoryCheck check;
  private final Labels labels;

  HistoryReport(History history, HistoryCheck check) {
    this.history = history;
    this.check = check;
    this.labels = new Labels(check.trends().stream().map(Trend::id).toList());
  }

  GateReport verdicts() {
    return GateReport.of(new Gate(List.copyOf(check.trends()), OptionalDouble.empty(), false));
  }

  Document document(boolean withCharts) {
    GateReport verdicts = verdicts();
    return new Document(
        "Benchmark history", verdicts.tone(), verdicts.headline(), sections(id -> withCharts));
  }

  List<Section> sections(Predicate<BenchmarkId> drawn) {
    int latest = check.runs().size() - 1;
    Section.Builder main =
        Section.builder(Numbers.count(latest + 1, "run") + " on " + check.machine())
            .paragraph("The latest is " + name(latest) + ", of " + day(latest) + ".")
            .add(table())
            .paragraph(
                "A slowdown above 1 is worse. It is that of the step or the creep, or else of the"
                    + " latest run. \"Sees\" is the step that is found half the time within five"
                    + " runs.")
            .bullets(events());
    if (check.jdkChanges().contains(latest)) {
      main.warning(
          "The JDK changed with the latest run, to " + check.runs().get(latest).jdk() + ".");
    }
    if (verdicts().tone() == Tone.BAD) {
      main.paragraph("If a change was intended, 'plumbline history accept' records that.");
    }
    List<Trend> charted =
        check.trends().stream()
            .filter(trend -> drawn.test(trend.id()) && !trend.points().isEmpty())
            .toList();
    if (charted.isEmpty()) {
      return List.of(main.build());
    }
    Section.Builder charts = Section.builder("Trends on " + check.machine()).detail();
    if (charted.size() > MOST_CHARTS) {
      charts.paragraph(
          "The " + MOST_CHARTS + " most urgent are drawn; 'history report REGEX' draws others.");
    }
    charted.stream()
        .limit(MOST_CHARTS)
        .forEach(t -> charts.add(TrendChart.of(labels.of(t), t, check, history.acceptances())));
    return List.of(main.build(), charts.build());
  }

  ObjectNode json() {
    ObjectNode root = JsonNodeFactory.instance.objectNode().put("machine", check.machine());
    root.set("counts", verdicts().json());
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
      ObjectNode row = Labels.addJson(rows, trend);
      row.put("finding", Constants.word(trend.finding()))
          .put("noise", trend.noise())
          .put("resolution", trend.resolution());
      Labels.put(row, "runsNeeded", trend.runsNeeded());
      trend.since().ifPresentOrElse(run -> row.set("since", json(run)), () -> row.putNull("since"));
      ArrayNode steps = row.putArray("steps");
      trend.steps().forEach(run -> steps.add(json(run)));
    }
    return root;
  }

  private ObjectNode json(int index) {
    Run run = check.runs().get(index);
    return JsonNodeFactory.instance
        .objectNode()
        .put("run", index + 1)
        .put("commit", run.commit())
        .put("date", run.date().toString());
  }

  private Table table() {
    Table.Builder table =
        Table.builder(
            Column.text("Benchmark"),
            Column.text("Verdict"),
            Column.number("Slowdown (95% interval)"),
            Column.number("Latest"),
            Column.number("Noise"),
            Column.number("Sees"),
            Column.text("Note"));
    for (Trend trend : check.trends()) {
      List<Trend.Point> points = trend.points();
      table.row(
          labels.of(trend),
          GateReport.cell(trend),
          Labels.change(trend.slowdown()),
          trend.finding() == Finding.ABSENT
              ? ""
              : Labels.score(points.get(points.size() - 1).score(), trend.unit()),
          Double.isNaN(trend.noise()) ? "" : Numbers.percent(trend.noise()),
          Double.isNaN(trend.resolution()) ? "" : Numbers.percent(trend.resolution()),
          note(trend));
    }
    return table.terminalRows(TERMINAL_ROWS).build();
  }

  private String note(Trend trend) {
    int since = trend.since().orElse(0);
    String step =
        "step at "
            + name(since)
            + (check.jdkChanges().contains(since) ? ", where the JDK changed" : "");
    long spikes = trend.points().stream().filter(Trend.Point::spike).count();
    String note =
        switch (trend.finding()) {
          case STEADY -> spikes == 0 ? "" : Numbers.count(spikes, "spike") + " ignored";
          case STEP -> step;
          case CREEP -> "creep since " + name(since);
          case SLOW_RUN -> "slow now: a spike or a step";
          case LIKELY_STEP -> "likely " + step;
          case FEW_RUNS -> "noise not known yet";
          case NOISY -> "too noisy to tell";
          case ABSENT -> "no score in the latest run";
        };
    if (trend.runsNeeded().isEmpty()) {
      return note;
    }
    String atLeast = trend.finding() == Finding.LIKELY_STEP ? "at least " : "";
    return note + "; needs " + atLeast + Numbers.count(trend.runsNeeded().getAsInt(), "more run");
  }

  private List<String> events() {
    List<String> events = new ArrayList<>();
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
