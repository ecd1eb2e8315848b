package org.plumbline.reports.race;

import static org.plumbline.reports.process.Quantity.GRADIENT;
import static org.plumbline.reports.process.Quantity.HESSIAN;
import static org.plumbline.reports.process.Quantity.JACOBIAN;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.plumbline.reports.document.Document;
import org.plumbline.reports.document.Section;
import org.plumbline.reports.document.Tone;
import org.plumbline.reports.process.ProgramFunction;
import org.plumbline.verification.Verdict;
import org.plumbline.verification.derivative.DerivativeCheck;
import org.plumbline.verification.derivative.DerivativeReport;

/** The check of every derivative that a program gives, at each given start, before a race. */
record EntryCheck(List<DerivativeReport> reports) {
  static EntryCheck of(ProgramFunction f, List<double[]> starts, long seed) {
    DerivativeCheck check = DerivativeCheck.defaults().withSeed(seed);
    List<DerivativeReport> reports = new ArrayList<>();
    for (double[] start : starts) {
      if (f.gives(GRADIENT)) {
        reports.add(check.gradient(f::value, f::gradient, start));
      }
      if (f.gives(JACOBIAN)) {
        reports.add(check.jacobian(f::values, f::jacobian, start));
      }
      if (f.gives(HESSIAN)) {
        reports.add(check.hessian(f::gradient, f::hessian, start));
      }
    }
    return new EntryCheck(reports);
  }

  boolean isWrong() {
    return !with(Verdict.WRONG).isEmpty();
  }

  /** Returns a sentence if a derivative could be neither confirmed nor refuted. */
  List<String> doubts() {
    return with(Verdict.INCONCLUSIVE).stream()
        .limit(1)
        .map(report -> "the program's derivatives may be wrong. " + report.headline())
        .toList();
  }

  /** Returns the report of a wrong derivative. */
  Document document() {
    Section findings = Section.builder("Findings").bullets(findings()).build();
    return new Document("Optimizer race", Tone.BAD, verdict(), List.of(findings));
  }

  Map<String, Object> json() {
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("verdict", verdict());
    json.put("findings", findings());
    json.put("trials", List.of());
    return json;
  }

  private String verdict() {
    return "No race was run. " + with(Verdict.WRONG).get(0).headline();
  }

  private List<String> findings() {
    return with(Verdict.WRONG).get(0).findings();
  }

  private List<DerivativeReport> with(Verdict verdict) {
    return reports.stream().filter(report -> report.verdict() == verdict).toList();
  }
}
