package org.plumbline.reports.tracking;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.StringJoiner;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.plumbline.benchmarks.tracking.compare.BenchmarkProblem;
import org.plumbline.benchmarks.tracking.compare.BenchmarkVerdict;
import org.plumbline.benchmarks.tracking.compare.Change;
import org.plumbline.benchmarks.tracking.compare.CompareOptions;
import org.plumbline.benchmarks.tracking.compare.Comparison;
import org.plumbline.benchmarks.tracking.compare.Metric;
import org.plumbline.benchmarks.tracking.results.BenchmarkId;
import org.plumbline.benchmarks.tracking.results.Measurement;
import org.plumbline.benchmarks.tracking.results.ResultSet;
import org.plumbline.reports.cli.ExitStatus;
import org.plumbline.reports.document.Constants;
import org.plumbline.reports.document.Document;
import org.plumbline.reports.document.Numbers;
import org.plumbline.reports.document.Section;
import org.plumbline.reports.document.Table;
import org.plumbline.reports.document.TestCase;
import org.plumbline.reports.document.Tone;

/**
 * A comparison as a verdict, sections, JSON and an exit status, for any command that makes one.
 *
 * <pre>{@code
 * ComparisonReport report = ComparisonReport.of(baseline, current, CompareOptions.DEFAULT);
 * sections.addAll(report.sections(true));
 * json.set("comparison", report.json());
 * }</pre>
 */
public final class ComparisonReport {
  private static final int MOVED_ROWS = 20;

  private final String before;
  private final String after;
  private final Comparison comparison;
  private final GateReport gate;

  /** Reports on a comparison of the versions with these names. */
  public ComparisonReport(String before, String after, Comparison comparison) {
    this.before = before;
    this.after = after;
    this.comparison = comparison;
    this.gate = GateReport.of(comparison.gate());
  }

  /** Compares two result sets, and refuses two that have nothing to gate in common. */
  public static ComparisonReport of(ResultSet before, ResultSet after, CompareOptions options) {
    ChangeOptions.requireMetrics(
        options, Stream.concat(before.results().stream(), after.results().stream()));
    Comparison comparison = Comparison.of(before, after, options);
    boolean unmatched =
        comparison.changes().stream()
            .allMatch(
                change ->
                    change.basis() == Change.Basis.ONE_SIDE
                        && change.metric().equals(Metric.PRIMARY));
    if (unmatched) {
      String cause =
          !comparison.ignored().isEmpty() || !options.metrics().isEmpty()
              ? " that the options leave to gate"
              : ": the first has " + example(before) + ", the second " + example(after);
      throw new IllegalArgumentException(
          before.source()
              + " and "
              + after.source()
              + " have nothing in common, not one benchmark"
              + cause
              + ". If names changed, --rename OLD=NEW pairs them up");
    }
    return new ComparisonReport(before.source(), after.source(), comparison);
  }

  /** Returns the first line, which counts each verdict and names the worst benchmarks. */
  public String verdict() {
    OptionalDouble limit = comparison.options().failAbove();
    return limit.isPresent() && exitStatus(false) == ExitStatus.OK
        ? gate.headline()
            + " None is shown to be slower by more than "
            + Numbers.percent(limit.orElseThrow())
            + "."
        : gate.headline();
  }

  /** Returns the verdict's colour. */
  public Tone tone() {
    return gate.tone();
  }

  /** Returns one of {@link ExitStatus}. */
  public int exitStatus(boolean strict) {
    return gate.exitStatus(strict);
  }

  /** Returns the name under which the report shows a row. */
  public String label(Change change) {
    return gate.labels().of(change);
  }

  /** Returns a case for each row, for {@code --junit}. */
  public List<TestCase> testCases() {
    return comparison.changes().stream()
        .map(change -> gate.testCase(change, note(change)))
        .toList();
  }

  /** Returns the whole report. */
  public Document document(boolean withCharts) {
    return new Document("Benchmark comparison", tone(), verdict(), sections(withCharts));
  }

  /** Returns the table with its advice and warnings, then the detail. */
  public List<Section> sections(boolean withCharts) {
    Section.Builder main = Section.builder("Old against new");
    comparison.warnings().forEach(main::warning);
    List<Section> rest = gate.tabulate(main, comparison.changes(), this::table);
    List<Section> sections =
        new ArrayList<>(List.of(main.bullets(Advice.on(comparison, gate.labels())).build()));
    if (!comparison.moved().isEmpty()) {
      sections.add(moved());
    }
    sections.addAll(rest);
    if (withCharts) {
      sections.addAll(ForkCharts.sections(comparison.changes(), gate.labels()));
    }
    sections.add(method());
    return sections;
  }

  /** Returns the JSON document, whose {@code benchmarks} have one entry for each metric. */
  public ObjectNode json() {
    return json((change, row) -> {});
  }

  /** Returns the JSON document, with what {@code more} adds to each of the {@code benchmarks}. */
  public ObjectNode json(BiConsumer<Change, ObjectNode> more) {
    ObjectNode root = JsonNodeFactory.instance.objectNode();
    root.put("old", before).put("new", after).put("paired", comparison.paired());
    root.put("commonMove", comparison.commonMove().orElse(Double.NaN));
    root.set("counts", gate.json());
    ArrayNode rows = root.putArray("benchmarks");
    comparison.changes().forEach(change -> more.accept(change, addJson(rows, change)));
    ArrayNode moved = root.putArray("moved");
    comparison
        .moved()
        .forEach(
            change ->
                addJson(moved, change)
                    .remove(List.of("verdict", "suspect", "problems", "forksNeeded")));
    ArrayNode ignored = root.putArray("ignored");
    comparison.ignored().forEach(id -> ignored.add(id.label()));
    ArrayNode warnings = root.putArray("warnings");
    comparison.warnings().forEach(warnings::add);
    return root;
  }

  private Table table(List<Change> changes) {
    Table.Builder table =
        Table.builder()
            .text("Benchmark", "Verdict")
            .numbers("Cost (95% interval)", "Old", "New", "Forks")
            .text("Note");
    for (Change change : changes) {
      table.row(
          label(change),
          GateReport.cell(change),
          cost(change),
          level(change.oldLevel(), change.before()),
          level(change.newLevel(), change.after()),
          forks(change.before()) + " / " + forks(change.after()),
          note(change));
    }
    return table.build();
  }

  private Section moved() {
    Table.Builder table =
        Table.builder().text("Metric").numbers("Cost (95% interval)", "Old", "New");
    for (Change change : comparison.moved()) {
      table.row(
          label(change),
          cost(change),
          level(change.oldLevel(), change.before()),
          level(change.newLevel(), change.after()));
    }
    return Section.builder("Other metrics that moved")
        .add(table.terminalRows(MOVED_ROWS).build())
        .paragraph("These are not gated; --metric REGEX gates any of them.")
        .build();
  }

  private static String cost(Change change) {
    return change.basis() == Change.Basis.NO_ALLOCATION ? "" : BenchmarkLabels.cost(change);
  }

  private String note(Change change) {
    StringJoiner note = new StringJoiner(", ");
    if (change.suspect()) {
      note.add(comparison.commonMove().isPresent() ? "stands out" : "suspect");
    }
    change.problems().keySet().stream()
        .filter(problem -> problem != BenchmarkProblem.CRASHED)
        .forEach(problem -> note.add(problem.label()));
    String basis =
        switch (change.basis()) {
          case FORKS -> needs(change);
          case COMMON_MOVE -> change.suspect() ? "" : "the suite moved";
          case CONSTANT -> "alike in every iteration";
          case TYPICAL_ITERATIONS -> "of typical iterations";
          case NO_ALLOCATION ->
              change.metric().equals(Metric.ALLOCATION) ? "no allocation" : "none";
          case PLAIN_LIMIT -> "above --fail-above";
          case ONE_FORK -> "one fork";
          case NO_RAW_DATA -> "no raw data";
          case ROUNDED -> "no raw data, few digits";
          case UNUSABLE_SCORE -> "no usable score";
          case CRASH -> change.verdict().isFault() ? "" : "crashed before";
          case ONE_SIDE -> "";
        };
    return (basis.isEmpty() ? note : note.add(basis)).toString();
  }

  private static String needs(Change change) {
    if (change.verdict() != BenchmarkVerdict.INCONCLUSIVE || !change.problems().isEmpty()) {
      return "";
    }
    return change.forksNeeded().isPresent()
        ? "needs about " + change.forksNeeded().getAsInt() + " forks"
        : "too noisy";
  }

  private Section method() {
    CompareOptions options = comparison.options();
    Section.Builder section =
        Section.builder("How it was judged").detail().fact("Old", before).fact("New", after);
    if (!comparison.ignored().isEmpty()) {
      section.fact("Ignored", Numbers.count(comparison.ignored().size(), "benchmark"));
    }
    return section
        .paragraph(
            (comparison.paired() ? "Each pair of forks, run back to back, is" : "Each fork is")
                + " one sample, and Old and New are the forks' geometric means. A higher cost is"
                + " worse in every mode. Regressed and improved need a change of at least "
                + Numbers.percent(options.threshold())
                + " that passes a t-test corrected for the whole suite, so an interval may exclude"
                + " 0% in an undecided row. Same needs the 90% interval to lie within "
                + Numbers.percent(options.margin())
                + ".")
        .build();
  }

  private static ObjectNode addJson(ArrayNode rows, Change change) {
    ObjectNode row =
        BenchmarkLabels.addJson(rows, change).put("basis", Constants.word(change.basis()));
    BenchmarkLabels.put(row, "forksNeeded", change.forksNeeded());
    putSide(row, "old", change.before());
    putSide(row, "new", change.after());
    return row;
  }

  private static void putSide(ObjectNode row, String key, @Nullable Measurement side) {
    if (side == null) {
      row.putNull(key);
    } else {
      ArrayNode forks =
          row.putObject(key).put("score", side.score()).put("unit", side.unit()).putArray("forks");
      side.forks().forEach(fork -> forks.add(fork.mean()));
    }
  }

  private static String level(double level, @Nullable Measurement side) {
    return side == null ? "" : BenchmarkLabels.score(level, side.unit());
  }

  private static String forks(@Nullable Measurement side) {
    return side == null || side.forks().isEmpty() ? "-" : Integer.toString(side.forks().size());
  }

  private static String example(ResultSet results) {
    if (results.results().isEmpty()) {
      return "none";
    }
    BenchmarkId id = results.results().get(0).id();
    String threads =
        id.threads() == BenchmarkId.UNKNOWN_THREADS
            ? ""
            : " on " + Numbers.count(id.threads(), "thread");
    return id.label() + " in mode " + id.mode().label() + threads;
  }
}
