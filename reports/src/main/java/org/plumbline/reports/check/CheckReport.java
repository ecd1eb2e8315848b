package org.plumbline.reports.check;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import org.plumbline.reports.document.Column;
import org.plumbline.reports.document.Document;
import org.plumbline.reports.document.Numbers;
import org.plumbline.reports.document.Section;
import org.plumbline.reports.document.Table;
import org.plumbline.reports.document.Tone;
import org.plumbline.verification.Verdict;
import org.plumbline.verification.derivative.DerivativeReport;
import org.plumbline.verification.derivative.Diagnosis;
import org.plumbline.verification.derivative.Entry;

/** Words and tables for the outcome of {@code check}. */
final class CheckReport {
  private static final List<Verdict> WORST_FIRST =
      List.of(Verdict.WRONG, Verdict.INCONCLUSIVE, Verdict.KINK, Verdict.CORRECT);

  private static final int TERMINAL_ROWS = 20;

  /** Longer lists are cut in reports, and whole in the JSON. */
  private static final int MOST_ROWS = 1000;

  private static final int MOST_EXPLAINED = 10;
  private static final int DIGITS = 10;

  private CheckReport() {}

  static Document document(CheckOutcome outcome) {
    DerivativeReport report = outcome.report();
    List<Section> sections = new ArrayList<>();
    Section findings = findings(report);
    if (!findings.blocks().isEmpty()) {
      sections.add(findings);
    }
    if (!report.entries().isEmpty()) {
      sections.add(table("Entries", "Entry", report.entries()));
    }
    if (!report.directions().isEmpty()) {
      Section directions = table("Random directions", "Direction", report.directions());
      sections.add(report.entries().isEmpty() ? directions : directions.asDetail());
    }
    if (!outcome.taylor().isEmpty()) {
      sections.add(
          Section.builder("Taylor test").detail().add(TaylorChart.of(outcome.taylor())).build());
    }
    sections.add(run(outcome));
    boolean partly =
        report.verdict() == Verdict.CORRECT && !report.entries(Verdict.INCONCLUSIVE).isEmpty();
    Tone tone = partly ? Tone.CAUTION : Verdicts.tone(report.verdict());
    return new Document("Gradient check", tone, verdict(report), sections);
  }

  private static String verdict(DerivativeReport report) {
    int wrong = report.entries(Verdict.WRONG).size();
    if (report.verdict() == Verdict.WRONG) {
      return wrong == 0
          ? "The gradient is wrong along a random direction."
          : "The gradient is wrong in "
              + (report.directions().isEmpty() ? "" : "at least ")
              + share(wrong, report)
              + ".";
    }
    if (report.verdict() == Verdict.INCONCLUSIVE) {
      return "The check is inconclusive: nothing contradicts the gradient, and nothing confirms"
          + " it.";
    }
    String caught =
        "A relative fault of "
            + Numbers.significant(report.decidedResolution(), 2)
            + (report.directions().isEmpty() ? " in any of them" : " in a direction's slope")
            + " would have been caught.";
    String where =
        report.directions().isEmpty()
            ? "in " + share(report.entries(Verdict.CORRECT).size(), report)
            : "along random directions";
    String rest =
        report.resolution() > report.decidedResolution()
            ? " Counting what is inconclusive, the resolution is only "
                + Numbers.significant(report.resolution(), 2)
                + "."
            : "";
    return "The gradient is correct " + where + ". " + caught + rest;
  }

  private static String share(int count, DerivativeReport report) {
    return Numbers.count(count)
        + " of "
        + Numbers.count(report.size())
        + (report.size() == 1 ? " entry" : " entries");
  }

  private static Section findings(DerivativeReport report) {
    Section.Builder section = Section.builder("Findings");
    for (Entry entry : report.entries(Verdict.WRONG).stream().limit(MOST_EXPLAINED).toList()) {
      Diagnosis diagnosis = entry.diagnosis();
      if (diagnosis != null) {
        section.finding(Tone.BAD, "Entry " + entry.index() + ": " + diagnosis.description() + ".");
      }
    }
    report
        .suggestedTolerance()
        .ifPresent(
            tolerance ->
                section.paragraph(
                    "The largest relative error is "
                        + Numbers.significant(report.largestRelativeError(), 2)
                        + ". If low precision or a truncated iteration explains it, pass"
                        + " --tolerance "
                        + Numbers.compact(tolerance)
                        + "."));
    report.notes().forEach(section::paragraph);
    if (!report.directions().isEmpty()) {
      section.paragraph("To check every entry by itself, pass --entries " + report.size() + ".");
    }
    return section.build();
  }

  private static Section table(String title, String noun, List<Entry> entries) {
    Table.Builder table =
        Table.builder(
                Column.number(noun),
                Column.text("Verdict"),
                Column.number("Claimed"),
                Column.number("Measured"),
                Column.number("Error bound"),
                Column.number("Resolution"),
                Column.text("At"))
            .terminalRows(TERMINAL_ROWS);
    entries.stream()
        .sorted(Comparator.comparingInt(entry -> WORST_FIRST.indexOf(entry.verdict())))
        .limit(MOST_ROWS)
        .forEach(
            entry ->
                table.row(
                    entry.index(),
                    Verdicts.cell(entry.verdict()),
                    Numbers.significant(entry.claimed(), DIGITS),
                    measured(entry),
                    Numbers.significant(entry.errorBound(), 2),
                    entry.verdict() == Verdict.KINK
                        ? "n/a"
                        : Numbers.significant(entry.resolution(), 2),
                    entry.nearby() ? "nearby" : "point"));
    Section.Builder section = Section.builder(title).add(table.build());
    if (entries.size() > MOST_ROWS) {
      section.paragraph(
          "The table stops at " + Numbers.count(MOST_ROWS, "row") + "; --json has all.");
    }
    return section.build();
  }

  private static String measured(Entry entry) {
    return Double.compare(entry.leftSlope(), entry.rightSlope()) == 0
        ? Numbers.significant(entry.estimate(), DIGITS)
        : Numbers.compact(entry.leftSlope()) + " to " + Numbers.compact(entry.rightSlope());
  }

  private static Section run(CheckOutcome outcome) {
    Section.Builder section =
        Section.builder("The run")
            .detail()
            .fact("Program", String.join(" ", outcome.program()))
            .fact("Value at the point", Numbers.significant(outcome.value(), DIGITS))
            .fact("Requests", Numbers.count(outcome.requests()))
            .fact("Tolerance", Numbers.compact(outcome.tolerance()))
            .fact("Seed", Long.toString(outcome.seed()));
    List<Double> nearby = outcome.report().nearbyPoint();
    if (!nearby.isEmpty() && nearby.size() <= TERMINAL_ROWS) {
      section.fact(
          "Nearby point", nearby.stream().map(String::valueOf).collect(Collectors.joining(", ")));
    }
    return section.build();
  }
}
