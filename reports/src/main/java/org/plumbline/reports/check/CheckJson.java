package org.plumbline.reports.check;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.plumbline.verification.Verdict;
import org.plumbline.verification.derivative.DerivativeReport;
import org.plumbline.verification.derivative.Entry;
import org.plumbline.verification.derivative.TensorSummary;

/**
 * What {@code check --json} writes, for all the derivatives of a run together. Scripts rely on
 * these names, and on those of {@link Entry}.
 */
record CheckJson(
    Verdict verdict,
    double resolution,
    long calls,
    List<String> program,
    double tolerance,
    long seed,
    List<Derivative> derivatives,
    List<DerivativeEntry> entries,
    List<DerivativeEntry> directions) {
  /** The gradient, the Jacobian or the Hessian. */
  record Derivative(
      String name,
      Verdict verdict,
      long size,
      long undecided,
      @Nullable Double suggestedTolerance,
      @Nullable Double suggestedAbsolute,
      List<String> findings,
      List<String> notes,
      List<TensorSummary> tensors) {}

  record DerivativeEntry(String derivative, @JsonUnwrapped Entry entry) {}

  /** Takes the reports with the worst first. */
  static CheckJson of(List<DerivativeReport> reports, List<String> program, CheckOptions options) {
    return new CheckJson(
        reports.get(0).verdict(),
        reports.stream().mapToDouble(DerivativeReport::resolution).max().orElseThrow(),
        reports.stream().mapToLong(DerivativeReport::evaluations).sum(),
        program,
        options.tolerance(),
        options.seed(),
        reports.stream().map(CheckJson::derivative).toList(),
        all(reports, DerivativeReport::entries),
        all(reports, DerivativeReport::directions));
  }

  private static Derivative derivative(DerivativeReport report) {
    return new Derivative(
        report.derivative(),
        report.verdict(),
        report.size(),
        report.unseen(),
        orNull(report.suggestedTolerance()),
        orNull(report.suggestedAbsolute()),
        report.findings(),
        report.notes(),
        report.tensors());
  }

  private static List<DerivativeEntry> all(
      List<DerivativeReport> reports, Function<DerivativeReport, List<Entry>> part) {
    return reports.stream()
        .flatMap(r -> part.apply(r).stream().map(e -> new DerivativeEntry(r.derivative(), e)))
        .toList();
  }

  private static @Nullable Double orNull(OptionalDouble number) {
    return number.isPresent() ? number.getAsDouble() : null;
  }
}
