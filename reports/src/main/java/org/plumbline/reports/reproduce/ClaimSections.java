package org.plumbline.reports.reproduce;

import java.util.List;
import org.plumbline.reports.document.Cell;
import org.plumbline.reports.document.Column;
import org.plumbline.reports.document.Constants;
import org.plumbline.reports.document.Numbers;
import org.plumbline.reports.document.Section;
import org.plumbline.reports.document.Table;
import org.plumbline.reports.document.Tone;
import org.plumbline.verification.papers.claims.ClaimCriterion;
import org.plumbline.verification.papers.claims.ClaimResult;
import org.plumbline.verification.papers.claims.ClaimResult.Support;
import org.plumbline.verification.papers.claims.Spread;

/** The table of claims, and the words that its thresholds come from. */
final class ClaimSections {
  private ClaimSections() {}

  static String summary(List<ClaimResult> findings) {
    List<String> failed = ids(findings, Support.FAILS);
    return ("Claims that hold: " + ids(findings, Support.HOLDS).size() + " of " + findings.size())
        + (". Partly: " + ids(findings, Support.PARTLY).size() + ". Failing: ")
        + (failed.isEmpty() ? "none" : String.join(", ", failed))
        + ".";
  }

  static Section claims(List<List<ClaimResult>> papers, boolean quick) {
    Section.Builder section = Section.builder("Claims");
    if (quick) {
      section.warning(
          "This quick run has few seeds and small budgets, so its verdicts do not test the"
              + " papers.");
    }
    section.paragraph(
        "A claim holds when every threshold is met, partly when some are, and fails when none is.");
    section.paragraph(
        "A figure is a median over runs with its 10th and 90th percentiles, or a share with its 80%"
            + " interval.");
    papers.forEach(
        findings -> section.heading(findings.get(0).claim().paper()).add(table(findings)));
    return section.build();
  }

  private static Table table(List<ClaimResult> findings) {
    Table.Builder table =
        Table.builder(
            Column.text("Id"),
            Column.text("Verdict"),
            Column.text("Claim, and what was measured"),
            Column.number("Measured (spread)"),
            Column.number("Threshold"));
    for (ClaimResult finding : findings) {
      table.row(finding.claim().id(), cell(finding.verdict()), finding.claim().statement(), "", "");
      for (int k = 0; k < finding.figures().size(); k++) {
        ClaimCriterion criterion = finding.claim().criteria().get(k);
        table.row(
            "",
            "",
            "- " + criterion.quantity(),
            text(finding.figures().get(k)),
            threshold(criterion, finding.meets(k)));
      }
    }
    return table.build();
  }

  static Section words(List<ClaimResult> findings) {
    Table.Builder table =
        Table.builder(Column.text("Id"), Column.text("The paper's words"), Column.number("Runs"));
    findings.forEach(f -> table.row(f.claim().id(), f.claim().words(), f.measured().runs()));
    return Section.builder("Where the thresholds come from")
        .detail()
        .paragraph(
            "They are fixed in the program. \"Almost\", \"similar\" and \"accurate\" mean within"
                + " 5%; a statement without exceptions must be true of 95% of the runs;"
                + " \"frequently\" is one run in ten; \"fails completely\" is twice the error; a"
                + " plain comparison is a ratio against 1. Runs are those behind the first figure.")
        .add(table.build())
        .build();
  }

  static String text(Spread spread) {
    String value = brief(spread.value());
    return spread.low() < spread.high()
        ? value + " (" + brief(spread.low()) + " to " + brief(spread.high()) + ")"
        : value;
  }

  /** Ratios near 1 get a fourth digit, so that one near its threshold shows on which side it is. */
  private static String brief(double value) {
    if (value == Math.rint(value) && Math.abs(value) < 1e9) {
      return Numbers.count((long) value);
    }
    if (Math.abs(value) >= 1000 && Math.abs(value) < 1e9) {
      return Numbers.count(Math.round(value));
    }
    return Numbers.significant(value, value > 1 && value < 1.1 ? 4 : 3);
  }

  private static Cell threshold(ClaimCriterion criterion, boolean met) {
    String relation =
        switch (criterion.relation()) {
          case AT_LEAST -> ">= ";
          case ABOVE -> "> ";
          case AT_MOST -> "<= ";
          case BELOW -> "< ";
          case SHOWN -> "";
        };
    if (!criterion.decides()) {
      return Cell.of("");
    }
    String text = relation + Numbers.compact(criterion.bound());
    return met ? Cell.of(text + ": yes") : Cell.of(text + ": no", Tone.BAD);
  }

  private static Cell cell(Support verdict) {
    return Cell.of(
        Constants.word(verdict),
        switch (verdict) {
          case HOLDS -> Tone.GOOD;
          case PARTLY -> Tone.CAUTION;
          case FAILS -> Tone.BAD;
        });
  }

  private static List<String> ids(List<ClaimResult> findings, Support verdict) {
    return findings.stream().filter(f -> f.verdict() == verdict).map(f -> f.claim().id()).toList();
  }
}
