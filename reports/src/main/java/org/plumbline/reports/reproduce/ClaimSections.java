package org.plumbline.reports.reproduce;

import java.util.List;
import org.plumbline.reports.document.Cell;
import org.plumbline.reports.document.Constants;
import org.plumbline.reports.document.Numbers;
import org.plumbline.reports.document.Section;
import org.plumbline.reports.document.Table;
import org.plumbline.reports.document.Tone;
import org.plumbline.verification.papers.experiments.Claim;
import org.plumbline.verification.papers.experiments.Claim.Criterion;
import org.plumbline.verification.papers.experiments.Claim.Support;
import org.plumbline.verification.papers.experiments.Spread;

/** The table of claims, and the words that its thresholds come from. */
final class ClaimSections {
  private ClaimSections() {}

  static String summary(List<Claim> claims) {
    List<String> failed = ids(claims, Support.FAILS);
    return ("Claims that hold: " + ids(claims, Support.HOLDS).size() + " of " + claims.size())
        + (". Partly: " + ids(claims, Support.PARTLY).size() + ". Failing: ")
        + (failed.isEmpty() ? "none" : String.join(", ", failed))
        + ".";
  }

  static Section claims(List<Rerun> papers, boolean quick) {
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
    papers.forEach(rerun -> section.heading(rerun.paper()).add(table(rerun.claims())));
    return section.build();
  }

  private static Table table(List<Claim> claims) {
    Table.Builder table = Table.builder().text("Id", "Verdict", "Claim, and what was measured");
    table.numbers("Measured (spread)", "Threshold");
    for (Claim claim : claims) {
      table.row(claim.id(), cell(claim.verdict()), claim.statement(), "", "");
      for (Criterion one : claim.criteria()) {
        table.row("", "", "- " + one.quantity(), text(one.measured()), threshold(one));
      }
    }
    return table.build();
  }

  static Section words(List<Claim> claims) {
    Table.Builder table = Table.builder().text("Id", "The paper's words").numbers("Runs");
    claims.forEach(c -> table.row(c.id(), c.words(), c.criteria().get(0).measured().runs()));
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
    if ((value == Math.rint(value) || Math.abs(value) >= 1000) && Math.abs(value) < 1e9) {
      return Numbers.count(Math.round(value));
    }
    return Numbers.significant(value, value > 1 && value < 1.1 ? 4 : 3);
  }

  private static Cell threshold(Criterion criterion) {
    String relation =
        switch (criterion.relation()) {
          case AT_LEAST -> ">= ";
          case ABOVE -> "> ";
          case AT_MOST -> "<= ";
          case BELOW -> "< ";
          case SHOWN -> "";
        };
    if (criterion.met() == null) {
      return Cell.of("");
    }
    String text = relation + Numbers.compact(criterion.threshold());
    return criterion.met() ? Cell.of(text + ": yes") : Cell.of(text + ": no", Tone.BAD);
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

  private static List<String> ids(List<Claim> claims, Support verdict) {
    return claims.stream().filter(claim -> claim.verdict() == verdict).map(Claim::id).toList();
  }
}
