package org.plumbline.reports.audit;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleBiFunction;
import java.util.function.ToDoubleFunction;
import org.plumbline.reports.check.Verdicts;
import org.plumbline.reports.document.Axis;
import org.plumbline.reports.document.Cell;
import org.plumbline.reports.document.Column;
import org.plumbline.reports.document.Constants;
import org.plumbline.reports.document.Numbers;
import org.plumbline.reports.document.Section;
import org.plumbline.reports.document.Series;
import org.plumbline.reports.document.Table;
import org.plumbline.reports.document.TestCase;
import org.plumbline.reports.document.Tone;
import org.plumbline.reports.document.XyChart;
import org.plumbline.verification.Verdict;
import org.plumbline.verification.audit.Audit;
import org.plumbline.verification.audit.AuditReport;
import org.plumbline.verification.audit.CheckResult;
import org.plumbline.verification.audit.FaultResult;
import org.plumbline.verification.audit.NoiseSweep;
import org.plumbline.verification.audit.NoiseSweep.SweepLevel;

/** The parts of a report on the audit of core, for {@code audit} and for {@code suite}. */
public final class AuditSections {
  private AuditSections() {}

  /** Returns the colour of the verdict. */
  public static Tone tone(AuditReport report) {
    return Verdicts.tone(report.verdict());
  }

  /** Returns the verdict in a sentence or two. */
  public static String verdict(AuditReport report) {
    List<String> sentences = new ArrayList<>();
    List<CheckResult> wrong = report.checks(Verdict.WRONG);
    List<String> undecided =
        report.checks(Verdict.INCONCLUSIVE).stream().map(CheckResult::name).toList();
    if (!report.checks().isEmpty()) {
      String total =
          " of "
              + Numbers.count(report.checks().size(), "check")
              + (wrong.isEmpty() ? " passed" : " failed")
              + " on the "
              + Constants.word(report.kernel())
              + " kernel";
      sentences.add(
          wrong.isEmpty()
              ? report.checks(Verdict.CORRECT).size() + total + "."
              : wrong.size()
                  + total
                  + ": "
                  + AuditWords.some(wrong.stream().map(CheckResult::name).toList()));
    }
    if (!undecided.isEmpty()) {
      sentences.add(undecided.size() + " could not tell: " + AuditWords.some(undecided));
    }
    if (!report.faults().isEmpty()) {
      List<String> missed = report.missed().stream().map(FaultResult::name).toList();
      sentences.add(
          "The checks caught "
              + report.faults().stream().filter(FaultResult::caught).count()
              + " of "
              + Numbers.count(report.faults().size(), "planted fault")
              + (missed.isEmpty() ? "." : ", and missed " + AuditWords.some(missed)));
      List<String> open =
          report.faults().stream()
              .filter(fault -> fault.verdict() == Verdict.INCONCLUSIVE)
              .map(FaultResult::name)
              .toList();
      if (!open.isEmpty()) {
        sentences.add("The cases tried cannot tell for " + AuditWords.some(open));
      }
    }
    return String.join(" ", sentences);
  }

  /** Returns the results as {@code audit --json} writes them. */
  public static Object json(AuditReport report) {
    return AuditJson.ofCore(report);
  }

  /** Returns the table of checks, with any that failed first. */
  public static Section checks(AuditReport report) {
    Table.Builder table =
        Table.builder()
            .text("Check", "Verdict", "Formula", "Oracle")
            .numbers("Error", "Tolerance", "Seed");
    List<CheckResult> rows =
        report.checks().stream()
            .sorted(
                Comparator.comparing((CheckResult c) -> c.verdict() != Verdict.WRONG)
                    .thenComparing(c -> c.verdict() == Verdict.CORRECT))
            .toList();
    for (CheckResult check : rows) {
      table.row(
          check.name(),
          Verdicts.cell(check.verdict()),
          check.formula(),
          check.oracle(),
          AuditWords.error(check.error()),
          AuditWords.error(check.tolerance()),
          check.seed());
    }
    Section.Builder section =
        Section.builder("Checks")
            .bullets(
                report.checks(Verdict.WRONG).stream()
                    .map(check -> check.name() + " failed at " + check.where())
                    .toList())
            .add(table.build());
    if (!rows.isEmpty()) {
      section
          .paragraph(
              "Each row shows the trial that came nearest to its tolerance, or went furthest past"
                  + " it. Its seed replays it:")
          .code(replay(report, rows.get(0).name(), rows.get(0)));
    }
    return section.build();
  }

  /** Returns the table of planted faults, with any that were missed first. */
  public static Section faults(AuditReport report) {
    Table.Builder table =
        Table.builder().text("Fault", "Result", "Check").numbers("Margin", "Seed");
    List<FaultResult> rows =
        report.faults().stream().sorted(Comparator.comparing(FaultResult::caught)).toList();
    for (FaultResult fault : rows) {
      table.row(
          fault.name(),
          Cell.of(outcome(fault), Verdicts.tone(fault.verdict())),
          fault.check().name(),
          AuditWords.error(fault.check().margin()),
          fault.check().seed());
    }
    Section.Builder section =
        Section.builder("Planted faults")
            .paragraph(
                "Each fault is planted in a copy of the formulas, never in core, and faces a check that core faces.")
            .paragraph("The margin is the error over the tolerance: above 1, the fault is caught.")
            .add(table.build());
    if (!rows.isEmpty()) {
      section.code(replay(report, Audit.PLANTED + rows.get(0).name(), rows.get(0).check()));
    }
    return section.build();
  }

  private static String outcome(FaultResult fault) {
    return fault.caught() ? "caught" : fault.verdict() == Verdict.WRONG ? "missed" : "not shown";
  }

  /** Returns what each planted fault is. The terminal has no room for it. */
  static Section mistakes(AuditReport report) {
    Table.Builder table = Table.builder(Column.text("Fault"), Column.text("Mistake"));
    report.faults().forEach(fault -> table.row(fault.name(), fault.description()));
    return Section.builder("The mistakes").detail().add(table.build()).build();
  }

  /** Returns each check and each planted fault, as a CI server lists them. */
  static List<TestCase> tests(AuditReport report) {
    List<TestCase> tests = new ArrayList<>();
    for (CheckResult check : report.checks()) {
      String message =
          AuditWords.against(check.error(), check.tolerance(), check.where())
              + " Replay: "
              + replay(report, check.name(), check);
      tests.add(new TestCase(check.name(), Verdicts.tone(check.verdict()), message));
    }
    for (FaultResult fault : report.faults()) {
      String message = "This fault was " + outcome(fault) + ": " + fault.description() + ".";
      Tone tone = Verdicts.tone(fault.verdict());
      tests.add(new TestCase(Audit.PLANTED + fault.name(), tone, message));
    }
    return tests;
  }

  /** Returns the charts of Monte Carlo means against their closed forms as sigma grows. */
  public static Section noiseSweep(NoiseSweep sweep) {
    List<SweepLevel> change = sweep.outputChange();
    Axis sigma = Axis.log("standard deviation σ of each weight");
    return Section.builder("Monte Carlo against the closed form")
        .detail()
        .paragraph(
            "A random 2-7-1 network with 12 patterns, under two-point noise. The closed forms are"
                + " the σ² terms of the means, with α = σ² / 2, so the relative gap grows as σ².")
        .add(
            XyChart.builder(
                    "The change in the outputs, and αR", sigma, Axis.log("sum over the patterns"))
                .add(
                    Series.dashed(
                        "αR",
                        each(change, SweepLevel::sigma),
                        each(change, SweepLevel::closedForm)))
                .add(means("mean of |ΔF|² / 2", change, (level, mean) -> mean))
                .caption("Bars are 95% intervals, most of them smaller than their points.")
                .build())
        .add(
            XyChart.builder(
                    "Where the closed forms end",
                    sigma,
                    Axis.linear("mean above the closed form, %"))
                .add(means("|ΔF|² / 2 against αR", change, AuditSections::percentAbove))
                .add(means("ΔE against α tr H", sweep.errorRise(), AuditSections::percentAbove))
                .caption("Bars are 95% intervals. At 0, the closed form equals the mean.")
                .build())
        .build();
  }

  private static Series means(
      String name, List<SweepLevel> levels, ToDoubleBiFunction<SweepLevel, Double> shown) {
    return Series.points(
            name,
            each(levels, SweepLevel::sigma),
            each(levels, at -> shown.applyAsDouble(at, at.mean())))
        .withErrorBars(
            each(levels, at -> shown.applyAsDouble(at, at.mean() - at.halfWidth())),
            each(levels, at -> shown.applyAsDouble(at, at.mean() + at.halfWidth())));
  }

  private static double percentAbove(SweepLevel level, double mean) {
    return 100 * (mean - level.closedForm()) / Math.abs(level.closedForm());
  }

  private static double[] each(List<SweepLevel> levels, ToDoubleFunction<SweepLevel> value) {
    return levels.stream().mapToDouble(value).toArray();
  }

  private static String replay(AuditReport report, String name, CheckResult check) {
    return "plumbline audit --kernel "
        + Constants.word(report.kernel())
        + " --only "
        + name
        + " --replay "
        + check.seed();
  }
}
