package org.plumbline.reports.reproduce;

import java.util.List;
import org.plumbline.reports.document.Column;
import org.plumbline.reports.document.Numbers;
import org.plumbline.reports.document.Section;
import org.plumbline.reports.document.Table;
import org.plumbline.verification.papers.claims.Spread;
import org.plumbline.verification.papers.experiments.Savings;

/** The cost of eq. 33 beside a Monte Carlo gradient of equal accuracy, and beside error(z). */
final class SavingsSection {
  private SavingsSection() {}

  static Section of(List<Savings> savings) {
    return Section.builder("What the closed form saves")
        .paragraph("The time of one gradient, measured in this run:")
        .add(costs(savings))
        .paragraph("The Monte Carlo draws that give as accurate a gradient as eq. 33 does:")
        .add(draws(savings))
        .paragraph(
            "Gradients are taken at the minimum of eq. 33 and compared with the true one under"
                + " Gaussian noise, from quadrature. A pair w + r, w - r counts as two draws. Times"
                + " are rough: the MethodCost benchmark measures them with care.")
        .add(errors(savings))
        .paragraph(
            "These errors are relative to what the noise adds to the gradient. That of eq. 33 does"
                + " not vanish with sigma, since the term that it drops has a gradient even where"
                + " the residuals are 0. A-minima shows what this costs at the minimum.")
        .build();
  }

  private static Table costs(List<Savings> savings) {
    Table.Builder table =
        Table.builder(
            Column.text("Network"),
            Column.text("Gradient of"),
            Column.number("Microseconds (spread)"),
            Column.number("Over eq. 33"));
    for (Savings s : savings) {
      cost(table, s, "E", s.plainSeconds(), 1);
      cost(table, s, "eq. 33", s.closedFormSeconds(), 1);
      cost(table, s, "one Monte Carlo draw", s.drawSeconds(), 1);
      cost(table, s, "error(z), one unit at a time", s.crossSeconds(), 1);
      cost(
          table,
          s,
          "error(z), as " + 2 * s.weights() + " times E",
          s.plainSeconds(),
          2 * s.weights());
    }
    return table.build();
  }

  private static void cost(Table.Builder table, Savings s, String what, Spread seconds, int times) {
    double scale = 1e6 * times;
    table.row(
        s.shape(),
        what,
        Numbers.interval(scale * seconds.value(), scale * seconds.low(), scale * seconds.high()),
        Numbers.significant(times * seconds.value() / s.closedFormSeconds().value(), 2));
  }

  private static Table draws(List<Savings> savings) {
    Table.Builder table =
        Table.builder(
            Column.text("Network"),
            Column.number("Sigma"),
            Column.number("Independent draws"),
            Column.number("Draws in pairs"),
            Column.number("Time over eq. 33"));
    for (Savings s : savings) {
      double perDraw = s.drawSeconds().value() / s.closedFormSeconds().value();
      for (Savings.Level level : s.levels()) {
        double fewest = Math.min(level.plainDraws().value(), level.pairedDraws().value());
        table.row(
            s.shape(),
            Numbers.compact(level.sigma()),
            ClaimSections.text(level.plainDraws()),
            ClaimSections.text(level.pairedDraws()),
            Numbers.significant(fewest * perDraw, 2));
      }
    }
    return table.build();
  }

  private static Table errors(List<Savings> savings) {
    Table.Builder table =
        Table.builder(
            Column.text("Network"),
            Column.number("Sigma"),
            Column.number("Gradient error of eq. 33"),
            Column.number("Gradient error of error(z)"));
    for (Savings s : savings) {
      for (Savings.Level level : s.levels()) {
        table.row(
            s.shape(),
            Numbers.compact(level.sigma()),
            ClaimSections.text(level.closedFormError()),
            ClaimSections.text(level.crossError()));
      }
    }
    return table.build();
  }
}
