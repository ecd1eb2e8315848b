package org.plumbline.reports.suite;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.plumbline.reports.audit.AuditSections;
import org.plumbline.reports.bench.CostReport;
import org.plumbline.reports.cli.Environment;
import org.plumbline.reports.cli.ExitStatus;
import org.plumbline.reports.document.Document;
import org.plumbline.reports.document.Section;
import org.plumbline.reports.document.Tone;
import org.plumbline.reports.race.RaceReport;
import org.plumbline.reports.tracking.ComparisonReport;
import org.plumbline.verification.Verdict;
import org.plumbline.verification.audit.AuditReport;
import org.plumbline.verification.audit.NoiseSweep;

/** The parts of the suite as one document: a verdict on each, then the evidence. */
record SuiteReport(
    AuditReport audit,
    NoiseSweep sweep,
    CostReport costs,
    RaceReport race,
    @Nullable ComparisonReport comparison) {

  /** Returns the worse of the audit's status and the comparison's. A race gates nothing. */
  int exitStatus() {
    if (audit.verdict() == Verdict.WRONG || baselineStatus() == ExitStatus.FAULT) {
      return ExitStatus.FAULT;
    }
    return audit.verdict() == Verdict.CORRECT ? baselineStatus() : ExitStatus.UNDECIDED;
  }

  private int baselineStatus() {
    return comparison == null ? ExitStatus.OK : comparison.exitStatus(false);
  }

  private Tone tone() {
    if (exitStatus() == ExitStatus.OK) {
      return AuditSections.tone(audit);
    }
    return exitStatus() == ExitStatus.FAULT ? Tone.BAD : Tone.CAUTION;
  }

  private String verdict() {
    String mathematics =
        switch (audit.verdict()) {
          case CORRECT -> "The audit found no fault.";
          case WRONG -> "The audit found a fault.";
          case INCONCLUSIVE, KINK -> "The audit could not tell.";
        };
    return comparison == null
        ? mathematics
        : mathematics + " Against the baseline: " + comparison.verdict();
  }

  Document document() {
    Section.Builder verdicts =
        Section.builder("Verdicts")
            .finding(AuditSections.tone(audit), "Audit: " + AuditSections.verdict(audit))
            .finding(Tone.NEUTRAL, "Cost: " + costs.headline())
            .finding(race.tone(), "Race: " + race.verdict());
    List<Section> sections = new ArrayList<>();
    if (comparison != null) {
      verdicts.finding(comparison.tone(), "Against the baseline: " + comparison.verdict());
      sections.addAll(comparison.sections(true));
    }
    sections.add(0, verdicts.build());
    costs.sections().forEach(section -> sections.add(section.asDetail()));
    sections.add(AuditSections.noiseSweep(sweep));
    race.sections().forEach(section -> sections.add(section.asDetail()));
    // The evidence of a failed audit belongs on the terminal, and right under the verdicts.
    List<Section> evidence = List.of(AuditSections.checks(audit), AuditSections.faults(audit));
    if (audit.verdict() == Verdict.CORRECT) {
      evidence.forEach(section -> sections.add(section.asDetail()));
    } else {
      sections.addAll(1, evidence);
    }
    sections.add(
        Environment.current()
            .section(audit.seed())
            .fact("Vector kernel", CostReport.vectorKernel())
            .build());
    return new Document("Suite", tone(), verdict(), sections);
  }

  Map<String, Object> json() {
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("verdict", verdict());
    json.put("audit", AuditSections.json(audit));
    json.put("race", race.json());
    if (comparison != null) {
      json.put("comparison", comparison.json());
    }
    return json;
  }
}
