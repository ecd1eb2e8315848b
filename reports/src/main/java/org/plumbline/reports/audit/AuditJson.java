package org.plumbline.reports.audit;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.plumbline.core.kernel.KernelKind;
import org.plumbline.verification.Verdict;
import org.plumbline.verification.audit.AuditReport;
import org.plumbline.verification.audit.CheckResult;
import org.plumbline.verification.audit.FaultResult;
import org.plumbline.verification.audit.internal.Key;
import org.plumbline.verification.audit.internal.KeyResult;
import org.plumbline.verification.audit.internal.PortAudit;

/** What {@code audit --json} writes, as docs/audit.md describes it. */
final class AuditJson {
  private record Checks(
      KernelKind kernel,
      long seed,
      Verdict verdict,
      List<CheckResult> checks,
      List<Fault> faults) {}

  private record Fault(
      String name, String description, boolean caught, String check, double margin, long seed) {}

  private record Keys(
      @Nullable KernelKind kernel, Verdict verdict, List<Value> checks, List<Match> matches) {}

  private record Value(
      String name, Verdict verdict, String caseName, String key, double error, double tolerance) {}

  private record Match(String name, String description, List<String> keys) {}

  private AuditJson() {}

  static Object ofCore(AuditReport report) {
    List<Fault> faults = report.faults().stream().map(AuditJson::fault).toList();
    return new Checks(report.kernel(), report.seed(), report.verdict(), report.checks(), faults);
  }

  static Object ofCases(KernelKind kernel, List<KeyResult> results) {
    return new Keys(kernel, KeySections.verdict(results), values(results), List.of());
  }

  static Object ofPort(PortAudit audit) {
    List<Match> matches = audit.diagnoses().stream().map(AuditJson::match).toList();
    return new Keys(null, KeySections.verdict(audit.results()), values(audit.results()), matches);
  }

  private static Fault fault(FaultResult fault) {
    CheckResult check = fault.check();
    return new Fault(
        fault.name(),
        fault.description(),
        fault.caught(),
        check.name(),
        check.margin(),
        check.seed());
  }

  private static List<Value> values(List<KeyResult> results) {
    return results.stream()
        .map(
            result ->
                new Value(
                    result.caseName() + "/" + result.key().label(),
                    KeySections.verdict(List.of(result)),
                    result.caseName(),
                    result.key().label(),
                    result.error(),
                    result.tolerance()))
        .toList();
  }

  private static Match match(PortAudit.Diagnosis found) {
    List<String> keys = found.keys().stream().map(Key::label).toList();
    return new Match(found.fault().label(), found.fault().description(), keys);
  }
}
