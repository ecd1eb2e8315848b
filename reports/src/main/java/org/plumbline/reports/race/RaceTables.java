package org.plumbline.reports.race;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.statistics.descriptive.Median;
import org.plumbline.benchmarks.race.Cost;
import org.plumbline.benchmarks.race.Ending;
import org.plumbline.benchmarks.race.Lead;
import org.plumbline.benchmarks.race.ProblemResult;
import org.plumbline.benchmarks.race.Standing;
import org.plumbline.benchmarks.race.Trial;
import org.plumbline.reports.document.Cell;
import org.plumbline.reports.document.Column;
import org.plumbline.reports.document.Numbers;
import org.plumbline.reports.document.Table;
import org.plumbline.reports.document.Tone;

/** The race's tables. Optimizers stand in the order of their cost of the deciding target. */
final class RaceTables {
  private RaceTables() {}

  static Table winners(List<ProblemResult> problems, double tolerance) {
    Table.Builder table =
        Table.builder(
            Column.text("Problem"),
            Column.text("Soonest"),
            Column.text("Speed-up (95% interval)"),
            Column.text("Least work"),
            Column.text("Saving (95% interval)"));
    for (ProblemResult problem : problems) {
      Optional<Lead> byWork = problem.lead(Cost.WORK, tolerance);
      Optional<Lead> byTime =
          problem.lead(Cost.SECONDS, tolerance).filter(any -> problem.isTimed(tolerance));
      table.row(
          problem.name(),
          byTime
              .map(LeadText::winner)
              .orElse(Cell.of(byWork.isEmpty() ? "no contest" : "not timed")),
          byTime.map(LeadText::figure).orElse(""),
          byWork.map(LeadText::winner).orElse(Cell.of("no contest")),
          byWork.map(LeadText::figure).orElse(""));
    }
    return table.build();
  }

  /** Counts over all problems, in the order of the runs that reached the target. */
  static Table totals(List<Trial> trials, double tolerance) {
    boolean known = trials.stream().anyMatch(trial -> !Double.isNaN(trial.digits()));
    List<Column> columns = new ArrayList<>(List.of(Column.text("Optimizer")));
    Stream.of("Runs", "Reached", "Median work", "Converged", "Plateau", "Diverged", "6 digits")
        .limit(known ? 7 : 6)
        .forEach(title -> columns.add(Column.number(title)));
    Table.Builder table = Table.builder(columns);
    Predicate<Trial> reached = trial -> Double.isFinite(trial.cost(Cost.WORK, tolerance));
    trials.stream()
        .collect(Collectors.groupingBy(Trial::optimizer, LinkedHashMap::new, Collectors.toList()))
        .values()
        .stream()
        .sorted(Comparator.comparingLong(runs -> -runs.stream().filter(reached).count()))
        .forEach(
            runs -> {
              double[] work =
                  runs.stream().mapToDouble(run -> run.cost(Cost.WORK, tolerance)).toArray();
              List<Object> row =
                  List.of(
                      runs.get(0).optimizer(),
                      count(runs, any -> true),
                      count(runs, reached),
                      cost(Median.withDefaults().evaluate(work), RaceTables::whole),
                      count(runs, Trial::converged),
                      count(runs, run -> run.reason() == Ending.PLATEAU),
                      count(runs, run -> run.reason() == Ending.DIVERGED),
                      count(runs, run -> run.digits() >= 6));
              table.row(row.subList(0, columns.size()));
            });
    return table.build();
  }

  private static String count(List<Trial> runs, Predicate<Trial> which) {
    return Numbers.count(runs.stream().filter(which).count());
  }

  static Table standings(ProblemResult problem, double tolerance) {
    boolean known = !Double.isNaN(problem.best());
    Table.Builder table =
        Table.builder(
            Column.text("Optimizer"),
            Column.number("Reached"),
            Column.number("Time to target"),
            Column.number("Work to target"),
            Column.number("Converged"),
            Column.number("Objective"),
            Column.number(known ? "Digits" : "Test error"));
    for (Standing standing : ranked(problem, tolerance)) {
      Standing.Attainment target = standing.target(tolerance);
      table.row(
          standing.optimizer(),
          target.reached() + "/" + standing.runs(),
          cost(target.medianSeconds(), Numbers::duration),
          cost(target.medianWork(), RaceTables::whole),
          standing.converged() + "/" + standing.runs(),
          Numbers.significant(standing.medianObjective(), 5),
          Numbers.significant(known ? standing.medianDigits() : standing.medianTestError()));
    }
    return table.build();
  }

  static Table targets(ProblemResult problem, double tolerance, List<Double> tolerances) {
    List<Column> columns = new ArrayList<>(List.of(Column.text("Optimizer")));
    tolerances.forEach(each -> columns.add(Column.number("T = " + Numbers.compact(each))));
    Table.Builder table = Table.builder(columns);
    for (Standing standing : ranked(problem, tolerance)) {
      List<String> row = new ArrayList<>(List.of(standing.optimizer()));
      for (Standing.Attainment target : standing.targets()) {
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

  static Table wholeRuns(ProblemResult problem, double tolerance) {
    Table.Builder table =
        Table.builder(
            Column.text("Optimizer"),
            Column.text("Settings"),
            Column.number("Converged"),
            Column.number("Time"),
            Column.number("Work"),
            Column.number("Iterations"),
            Column.number("Evaluations"));
    for (Standing standing : ranked(problem, tolerance)) {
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

  private static List<Standing> ranked(ProblemResult problem, double tolerance) {
    boolean timed = problem.isTimed(tolerance);
    return problem.standings().stream()
        .filter(standing -> standing.runs() > 0)
        .sorted(
            Comparator.<Standing>comparingDouble(
                    each ->
                        timed
                            ? each.target(tolerance).medianSeconds()
                            : each.target(tolerance).medianWork())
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
