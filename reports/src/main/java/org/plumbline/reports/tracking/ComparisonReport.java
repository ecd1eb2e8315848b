package org.plumbline.reports.tracking;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.plumbline.benchmarks.tracking.compare.Change;
import org.plumbline.benchmarks.tracking.compare.CompareOptions;
import org.plumbline.benchmarks.tracking.compare.Comparison;
import org.plumbline.benchmarks.tracking.compare.Verdict;
import org.plumbline.benchmarks.tracking.results.BenchmarkId;
import org.plumbline.benchmarks.tracking.results.Measurement;
import org.plumbline.benchmarks.tracking.results.ResultSet;
import org.plumbline.reports.document.Column;
import org.plumbline.reports.document.Constants;
import org.plumbline.reports.document.Document;
import org.plumbline.reports.document.Numbers;
import org.plumbline.reports.document.Section;
import org.plumbline.reports.document.Table;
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
  /** Beyond so many rows, those that need no action are folded away. */
  private static final int OPEN_ROWS = 40;

  private final String before;
  private final String after;
  private final Comparison comparison;
  private final VerdictCounts verdicts;
  private final Labels labels;

  ComparisonReport(String before, String after, Comparison comparison) {
    this.before = before;
    this.after = after;
    this.comparison = comparison;
    this.verdicts = new VerdictCounts(comparison.changes().stream().map(Change::verdict).toList());
    this.labels = new Labels(comparison.changes().stream().map(Change::id).toList());
  }

  /** Compares two result sets, and refuses two that have no benchmark in common. */
  public static ComparisonReport of(ResultSet before, ResultSet after, CompareOptions options) {
    Comparison comparison = Comparison.of(before, after, options);
    if (!comparison.hasCommonBenchmarks()) {
      String cause =
          comparison.ignored().isEmpty()
              ? ": the first has " + example(before) + ", the second " + example(after)
              : " that is not ignored";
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

  /** Returns the first line, which counts each verdict. */
  public String verdict() {
    String line = verdicts.headline();
    if (passedPlainly() && !verdicts.hasFault()) {
      double limit = comparison.options().failAbove().orElseThrow();
      line += " None is shown to be slower by more than " + Numbers.percent(limit) + ".";
    }
    return line;
  }

  /** Returns the verdict's colour. */
  public Tone tone() {
    return verdicts.tone();
  }

  /** Returns one of {@link ExitStatus}. */
  public int exitStatus(boolean strict) {
    return verdicts.exitStatus(strict, passedPlainly());
  }

  /** Returns the whole report. */
  public Document document(boolean withCharts) {
    return new Document("Benchmark comparison", tone(), verdict(), sections(withCharts));
  }

  /** Returns the table with its advice and warnings, then the detail. */
  public List<Section> sections(boolean withCharts) {
    List<Change> changes = comparison.changes();
    long changed =
        verdicts.count(Verdict.REGRESSED)
            + verdicts.count(Verdict.MISSING)
            + verdicts.count(Verdict.IMPROVED);
    int open = (int) Math.min(changes.size(), Math.max(OPEN_ROWS, changed));
    Section.Builder main = Section.builder("Old against new");
    comparison.warnings().forEach(main::warning);
    main.add(table(changes.subList(0, open)));
    if (open < changes.size()) {
      main.paragraph(
          "No change is shown in "
              + Numbers.count(changes.size() - open, "more row")
              + ", which --html, --markdown and --json list.");
    }
    main.paragraph("A slowdown above 1 is worse, in every mode.").bullets(Advice.on(comparison));
    List<Section> sections = new ArrayList<>(List.of(main.build()));
    if (open < changes.size()) {
      sections.add(
          Section.builder("The other benchmarks")
              .detail()
              .add(table(changes.subList(open, changes.size())))
              .build());
    }
    if (withCharts) {
      sections.addAll(ForkCharts.sections(changes, labels));
    }
    sections.add(method());
    return sections;
  }

  /** Returns the JSON document, whose {@code benchmarks} have one entry for each metric. */
  public ObjectNode json() {
    ObjectNode root = JsonNodeFactory.instance.objectNode();
    root.put("old", before).put("new", after).put("paired", comparison.paired());
    root.set("counts", verdicts.json());
    ArrayNode rows = root.putArray("benchmarks");
    for (Change change : comparison.changes()) {
      ObjectNode row =
          Labels.addJson(rows, change.id(), change.metric(), change.verdict(), change.slowdown());
      row.put("basis", Constants.word(change.basis()));
      Labels.put(row, "forksNeeded", change.forksNeeded());
      putSide(row, "old", change.before());
      putSide(row, "new", change.after());
    }
    ArrayNode ignored = root.putArray("ignored");
    comparison.ignored().forEach(id -> ignored.add(id.label()));
    ArrayNode warnings = root.putArray("warnings");
    comparison.warnings().forEach(warnings::add);
    return root;
  }

  private boolean passedPlainly() {
    return comparison.options().failAbove().isPresent()
        && comparison.changes().stream().anyMatch(c -> !Double.isNaN(c.slowdown().estimate()));
  }

  private Table table(List<Change> changes) {
    Table.Builder table =
        Table.builder(
            Column.text("Benchmark"),
            Column.text("Verdict"),
            Column.number("Slowdown (95% interval)"),
            Column.number("Old"),
            Column.number("New"),
            Column.number("Forks"),
            Column.text("Note"));
    for (Change change : changes) {
      table.row(
          labels.of(change.id(), change.metric()),
          VerdictCounts.cell(change.verdict()),
          Labels.ratio(change.slowdown()),
          score(change.before()),
          score(change.after()),
          forks(change.before()) + " / " + forks(change.after()),
          note(change));
    }
    return table.terminalRows(5 * OPEN_ROWS).build();
  }

  private static String note(Change change) {
    boolean undecided = change.verdict() == Verdict.INCONCLUSIVE;
    String needs =
        change.forksNeeded().isPresent()
            ? "needs about " + change.forksNeeded().getAsInt() + " forks"
            : "too noisy for 1,000 forks";
    return switch (change.basis()) {
      case FORKS -> undecided ? needs : "";
      case SCREENING -> "screened only" + (change.forksNeeded().isPresent() ? "; " + needs : "");
      case TYPICAL_ITERATIONS -> "of typical iterations";
      case NO_ALLOCATION -> "no allocation";
      case PLAIN_LIMIT -> "above --fail-above";
      case ONE_FORK -> "one fork";
      case NO_RAW_DATA -> "no raw data";
      case ROUNDED -> "no raw data, few digits";
      case UNUSABLE_SCORE -> "no usable score";
      case ONE_SIDE -> "";
    };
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
                + " one sample. Regressed and improved need a change of at least "
                + Numbers.percent(options.threshold())
                + " that passes a t-test corrected for the whole suite, so an interval may exclude"
                + " 1 in an undecided row. Same needs the 90% interval to lie within "
                + Numbers.percent(options.margin())
                + ".")
        .build();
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

  private static String score(@Nullable Measurement side) {
    return side == null ? "" : Labels.score(side.score(), side.unit());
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
