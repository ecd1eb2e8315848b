package org.plumbline.reports.check;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.plumbline.reports.document.Document;
import org.plumbline.reports.document.Numbers;
import org.plumbline.reports.document.Section;
import org.plumbline.reports.document.Table;
import org.plumbline.verification.Verdict;
import org.plumbline.verification.derivative.DerivativeReport;
import org.plumbline.verification.derivative.Entry;
import org.plumbline.verification.derivative.TensorSummary;

/** Words and tables for the outcome of {@code check}. */
final class CheckReport {
  private static final List<Verdict> WORST_FIRST =
      List.of(Verdict.WRONG, Verdict.INCONCLUSIVE, Verdict.KINK, Verdict.CORRECT);

  private static final int TERMINAL_ROWS = 20;

  /** Longer lists are cut in reports, and whole in the JSON. */
  private static final int MOST_ROWS = 1000;

  private static final int DIGITS = 10;

  private CheckReport() {}

  static Document document(CheckOutcome outcome) {
    DerivativeReport report = outcome.report();
    List<Section> sections = new ArrayList<>();
    Section findings = findings(report);
    if (!findings.blocks().isEmpty()) {
      sections.add(findings);
    }
    if (!report.tensors().isEmpty()) {
      sections.add(tensors(report.tensors()));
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
    String title =
        report.derivative().substring(0, 1).toUpperCase(Locale.ROOT)
            + report.derivative().substring(1);
    return new Document(
        title + " check", Verdicts.tone(report.verdict()), report.headline(), sections);
  }

  private static Section findings(DerivativeReport report) {
    Section.Builder section = Section.builder("Findings");
    report.findings().forEach(text -> section.finding(Verdicts.tone(report.verdict()), text));
    report.notes().forEach(section::paragraph);
    return section.build();
  }

  private static Section tensors(List<TensorSummary> tensors) {
    Section.Builder section = Section.builder("Tensors");
    tensors.forEach(tensor -> section.finding(Verdicts.tone(tensor.verdict()), tensor.describe()));
    return section.build();
  }

  private static Section table(String title, String noun, List<Entry> entries) {
    Table.Builder table =
        Table.builder()
            .text(noun, "Verdict")
            .numbers("Claimed", "Measured", "Error bound", "Resolution")
            .text("At")
            .terminalRows(TERMINAL_ROWS);
    entries.stream()
        .sorted(Comparator.comparingInt(entry -> WORST_FIRST.indexOf(entry.verdict())))
        .limit(MOST_ROWS)
        .forEach(
            entry ->
                table.row(
                    entry.name().replaceFirst("^(entry|direction) (?=\\d+$)", ""),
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
