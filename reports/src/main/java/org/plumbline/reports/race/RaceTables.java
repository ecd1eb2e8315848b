package org.plumbline.reports.race;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleFunction;
import org.plumbline.benchmarks.race.Cost;
import org.plumbline.benchmarks.race.Heat;
import org.plumbline.benchmarks.race.Lead;
import org.plumbline.benchmarks.race.Standing;
import org.plumbline.reports.document.Cell;
import org.plumbline.reports.document.Column;
import org.plumbline.reports.document.Numbers;
import org.plumbline.reports.document.Table;
import org.plumbline.reports.document.Tone;

/** The race's tables. Optimizers stand in the order of their time to the deciding target. */
final class RaceTables {
  private RaceTables() {}

  static Table winners(List<Heat> heats, double tolerance) {
    Table.Builder table =
        Table.builder(
            Column.text("Problem"),
            Column.text("Soonest"),
            Column.text("Speed-up (95% interval)"),
            Column.text("Least work"));
    for (Heat heat : heats) {
      Optional<Lead> byTime = heat.lead(Cost.SECONDS, tolerance);
      table.row(
          heat.problem(),
          byTime.map(LeadText::winner).orElse(Cell.of("no contest")),
          byTime.map(LeadText::figure).orElse(""),
          heat.lead(Cost.WORK, tolerance).map(LeadText::winner).orElse(Cell.of("")));
    }
    return table.build();
  }

  static Table standings(Heat heat, double tolerance) {
    Table.Builder table =
        Table.builder(
            Column.text("Optimizer"),
            Column.number("Reached"),
            Column.number("Time to target"),
            Column.number("Work to target"),
            Column.number("Converged"),
            Column.number("Objective"),
            Column.number("Test error"));
    for (Standing standing : ranked(heat, tolerance)) {
      Standing.Target target = standing.target(tolerance);
      table.row(
          standing.optimizer(),
          target.reached() + "/" + standing.runs(),
          cost(target.medianSeconds(), Numbers::duration),
          cost(target.medianWork(), RaceTables::whole),
          standing.converged() + "/" + standing.runs(),
          Numbers.significant(standing.medianObjective(), 5),
          Numbers.significant(standing.medianTestError()));
    }
    return table.build();
  }

  static Table targets(Heat heat, double tolerance, List<Double> tolerances) {
    List<Column> columns = new ArrayList<>(List.of(Column.text("Optimizer")));
    tolerances.forEach(each -> columns.add(Column.number("T = " + Numbers.compact(each))));
    Table.Builder table = Table.builder(columns);
    for (Standing standing : ranked(heat, tolerance)) {
      List<String> row = new ArrayList<>(List.of(standing.optimizer()));
      for (Standing.Target target : standing.targets()) {
        String reached = "(" + target.reached() + "/" + standing.runs() + ")";
        row.add(
            Double.isFinite(target.medianWork())
                ? Numbers.duration(target.medianSeconds())
                    + (", " + whole(target.medianWork()) + " " + reached)
                : "missed " + reached);
      }
      table.row(row);
    }
    return table.build();
  }

  static Table wholeRuns(Heat heat, double tolerance) {
    Table.Builder table =
        Table.builder(
            Column.text("Optimizer"),
            Column.text("Settings"),
            Column.number("Converged"),
            Column.number("Time"),
            Column.number("Work"),
            Column.number("Iterations"),
            Column.number("Evaluations"));
    for (Standing standing : ranked(heat, tolerance)) {
      table.row(
          standing.optimizer(),
          standing.settings(),
          standing.converged() + "/" + standing.runs(),
          Numbers.duration(standing.medianSeconds()),
          whole(standing.medianWork()),
          whole(standing.medianIterations()),
          whole(standing.medianEvaluations()));
    }
    return table.build();
  }

  private static List<Standing> ranked(Heat heat, double tolerance) {
    return heat.standings().stream()
        .filter(standing -> standing.runs() > 0)
        .sorted(
            Comparator.<Standing>comparingDouble(each -> each.target(tolerance).medianSeconds())
                .thenComparingInt(each -> -each.target(tolerance).reached())
                .thenComparingDouble(Standing::medianObjective))
        .toList();
  }

  private static Cell cost(double median, DoubleFunction<String> format) {
    return Double.isFinite(median)
        ? Cell.of(format.apply(median))
        : Cell.of("missed", Tone.CAUTION);
  }

  private static String whole(double count) {
    return Numbers.count(Math.round(count));
  }
}
