package org.plumbline.reports.reproduce;

import java.util.List;
import org.plumbline.reports.document.Numbers;
import org.plumbline.reports.document.Section;
import org.plumbline.reports.document.Table;
import org.plumbline.verification.papers.experiments.GradientTimes;
import org.plumbline.verification.papers.experiments.Savings;
import org.plumbline.verification.papers.experiments.Savings.SavingsLevel;
import org.plumbline.verification.papers.experiments.Spread;

/** The cost of eq. 33 beside a Monte Carlo gradient of equal accuracy, and beside error(z). */
final class SavingsSection {
  private SavingsSection() {}

  static Section of(List<Savings> savings) {
    Table.Builder costs =
        Table.builder().text("Network", "Gradient of").numbers("Microseconds", "Over eq. 33");
    Table.Builder draws = Table.builder().text("Network").numbers("Sigma", "Independent draws");
    draws.numbers("Draws in pairs", "Time of the fewer, over eq. 33");
    Table.Builder errors = Table.builder().text("Network").numbers("Sigma");
    errors.numbers("Gradient error of eq. 33", "Gradient error of error(z)");
    for (Savings s : savings) {
      GradientTimes times = s.times();
      int tips = 2 * s.weights();
      cost(costs, s, "E", times.plain(), 1);
      cost(costs, s, "eq. 33", times.closedForm(), 1);
      cost(costs, s, "one Monte Carlo draw", times.draw(), 1);
      cost(costs, s, "error(z), one unit at a time", times.cross(), 1);
      cost(costs, s, "error(z), as " + tips + " times E", times.plain(), tips);
      for (SavingsLevel level : s.levels()) {
        String sigma = Numbers.compact(level.sigma());
        Spread plain = level.plainDraws();
        Spread paired = level.pairedDraws();
        Spread fewer = paired.value() < plain.value() ? paired : plain;
        String time = text(fewer, times.draw().overClosedForm().value());
        draws.row(s.shape(), sigma, text(plain, 1), text(paired, 1), time);
        errors.row(s.shape(), sigma, text(level.closedFormError(), 1), text(level.crossError(), 1));
      }
    }
    return Section.builder("What the closed form saves")
        .paragraph("The time of one gradient in this run, with its spread over rounds:")
        .add(costs.build())
        .paragraph(
            "The Monte Carlo draws that give as accurate a gradient as eq. 33 does, with their"
                + " spread over data sets:")
        .add(draws.build())
        .paragraph(
            "Gradients are taken at the minimum of eq. 33 and compared with the true one under"
                + " Gaussian noise, from quadrature. A pair w + r, w - r counts as two draws. Times"
                + " are rough: the MethodCost benchmark measures them with care.")
        .add(errors.build())
        .paragraph(
            "These errors are relative to what the noise adds to the gradient. That of eq. 33 does"
                + " not vanish with sigma, since the term that it drops has a gradient even where"
                + " the residuals are 0. A-minima shows what this costs at the minimum.")
        .build();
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
}
