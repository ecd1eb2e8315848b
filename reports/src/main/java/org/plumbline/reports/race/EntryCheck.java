package org.plumbline.reports.race;

import static org.plumbline.reports.process.Quantity.GRADIENT;
import static org.plumbline.reports.process.Quantity.HESSIAN;
import static org.plumbline.reports.process.Quantity.JACOBIAN;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.plumbline.benchmarks.io.Excerpts;
import org.plumbline.benchmarks.race.ProblemResult;
import org.plumbline.benchmarks.race.Trial;
import org.plumbline.reports.document.Document;
import org.plumbline.reports.document.Section;
import org.plumbline.reports.document.Tone;
import org.plumbline.reports.process.ProgramFunction;
import org.plumbline.verification.Verdict;
import org.plumbline.verification.derivative.DerivativeCheck;
import org.plumbline.verification.derivative.DerivativeReport;

/**
 * The check of every derivative that a program gives, without which it has no place in a race.
 *
 * @param consequence the sentence that opens the report of a wrong derivative
 */
record EntryCheck(String consequence, List<DerivativeReport> reports) {
  /** Checks each given start. */
  static EntryCheck of(ProgramFunction f, List<double[]> starts, long seed) {
    return new EntryCheck("No race was run.", check(f, starts, seed));
  }

  /**
   * Checks where the lowest run ended. A derivative that is wrong only away from the starts stops
   * every optimizer short, and the race would rank them on that.
   */
  static EntryCheck atEnd(ProgramFunction f, ProblemResult race, long seed) {
    List<double[]> ends =
        race.trials().stream()
            .filter(run -> run.objective() < run.startObjective())
            .min(Comparator.comparingDouble(Trial::objective))
            .map(Trial::point)
            .map(point -> point.stream().mapToDouble(Double::doubleValue).toArray())
            .stream()
            .toList();
    String where = ends.isEmpty() ? "" : Excerpts.quote(Arrays.toString(ends.get(0)));
    return new EntryCheck(
        "The race is void, by the check at " + where + ", where the lowest run ended.",
        check(f, ends, seed));
  }

  private static List<DerivativeReport> check(ProgramFunction f, List<double[]> points, long seed) {
    DerivativeCheck check = DerivativeCheck.defaults().withSeed(seed);
    List<DerivativeReport> reports = new ArrayList<>();
    for (double[] point : points) {
      if (f.gives(GRADIENT)) {
        reports.add(check.gradient(f::value, f::gradient, point));
      }
      if (f.gives(JACOBIAN)) {
        reports.add(check.jacobian(f::values, f::jacobian, point));
      }
      if (f.gives(HESSIAN)) {
        reports.add(check.hessian(f::gradient, f::hessian, point));
      }
    }
    return reports;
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
    return consequence + " " + with(Verdict.WRONG).get(0).headline();
  }

  private List<String> findings() {
    return with(Verdict.WRONG).get(0).findings();
  }

  private List<DerivativeReport> with(Verdict verdict) {
    return reports.stream().filter(report -> report.verdict() == verdict).toList();
  }
}
