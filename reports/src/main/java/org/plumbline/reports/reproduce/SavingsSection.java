package org.plumbline.reports.reproduce;

import java.util.List;
import org.plumbline.reports.document.Column;
import org.plumbline.reports.document.Numbers;
import org.plumbline.reports.document.Section;
import org.plumbline.reports.document.Table;
import org.plumbline.verification.papers.claims.Spread;
import org.plumbline.verification.papers.experiments.GradientTimes;
import org.plumbline.verification.papers.experiments.Savings;

/** The cost of eq. 33 beside a Monte Carlo gradient of equal accuracy, and beside error(z). */
final class SavingsSection {
  private SavingsSection() {}

  static Section of(List<Savings> savings) {
    return Section.builder("What the closed form saves")
        .paragraph("The time of one gradient in this run, with its spread over rounds:")
        .add(costs(savings))
        .paragraph(
            "The Monte Carlo draws that give as accurate a gradient as eq. 33 does, with their"
                + " spread over data sets:")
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
            Column.number("Microseconds"),
            Column.number("Over eq. 33"));
    for (Savings s : savings) {
      GradientTimes times = s.times();
      int tips = 2 * s.weights();
      cost(table, s, "E", times.plain(), 1);
      cost(table, s, "eq. 33", times.closedForm(), 1);
      cost(table, s, "one Monte Carlo draw", times.draw(), 1);
      cost(table, s, "error(z), one unit at a time", times.cross(), 1);
      cost(table, s, "error(z), as " + tips + " times E", times.plain(), tips);
    }
    return table.build();
  }

  private static void cost(
      Table.Builder table, Savings s, String what, GradientTimes.Time time, int calls) {
    table.row(
        s.shape(), what, text(time.seconds(), 1e6 * calls), text(time.overClosedForm(), calls));
  }

  private static String text(Spread spread, double scale) {
    return ClaimSections.text(
        new Spread(
            scale * spread.value(), scale * spread.low(), scale * spread.high(), spread.runs()));
  }

  private static Table draws(List<Savings> savings) {
    Table.Builder table =
        Table.builder(
            Column.text("Network"),
            Column.number("Sigma"),
            Column.number("Independent draws"),
            Column.number("Draws in pairs"),
            Column.number("Time of the fewer, over eq. 33"));
    for (Savings s : savings) {
      double perDraw = s.times().draw().overClosedForm().value();
      for (Savings.SavingsLevel level : s.levels()) {
        boolean paired = level.pairedDraws().value() < level.plainDraws().value();
        table.row(
            s.shape(),
            Numbers.compact(level.sigma()),
            ClaimSections.text(level.plainDraws()),
            ClaimSections.text(level.pairedDraws()),
            text(paired ? level.pairedDraws() : level.plainDraws(), perDraw));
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
      for (Savings.SavingsLevel level : s.levels()) {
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
