package org.plumbline.reports.audit;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.plumbline.core.kernel.KernelKind;
import org.plumbline.verification.Verdict;
import org.plumbline.verification.audit.AuditReport;
import org.plumbline.verification.audit.CheckResult;
import org.plumbline.verification.audit.FaultResult;
import org.plumbline.verification.audit.port.Key;
import org.plumbline.verification.audit.port.KeyResult;
import org.plumbline.verification.audit.port.PortAudit;

/** What {@code audit --json} writes, as docs/audit.md describes it. */
final class AuditJson {
  private record CoreAuditJson(
      KernelKind kernel,
      long seed,
      Verdict verdict,
      List<CheckResult> checks,
      List<FaultJson> faults) {}

  private record FaultJson(
      String name, String description, boolean caught, String check, double margin, long seed) {}

  private record KeyAuditJson(
      @Nullable KernelKind kernel,
      Verdict verdict,
      List<KeyJson> checks,
      List<MatchJson> matches) {}

  private record KeyJson(
      String name, Verdict verdict, String caseName, String key, double error, double tolerance) {}

  private record MatchJson(String name, String description, List<String> keys) {}

  private AuditJson() {}

  static Object ofCore(AuditReport report) {
    List<FaultJson> faults = report.faults().stream().map(AuditJson::fault).toList();
    return new CoreAuditJson(
        report.kernel(), report.seed(), report.verdict(), report.checks(), faults);
  }

  static Object ofCases(KernelKind kernel, List<KeyResult> results) {
    return new KeyAuditJson(kernel, KeySections.verdict(results), values(results), List.of());
  }

  static Object ofPort(PortAudit audit) {
    List<MatchJson> matches = audit.diagnoses().stream().map(AuditJson::match).toList();
    return new KeyAuditJson(
        null, KeySections.verdict(audit.results()), values(audit.results()), matches);
  }

  private static FaultJson fault(FaultResult fault) {
    CheckResult check = fault.check();
    return new FaultJson(
        fault.name(),
        fault.description(),
        fault.caught(),
        check.name(),
        check.margin(),
        check.seed());
  }

  private static List<KeyJson> values(List<KeyResult> results) {
    return results.stream()
        .map(
            result ->
                new KeyJson(
                    result.caseName() + "/" + result.key().label(),
                    KeySections.verdict(List.of(result)),
                    result.caseName(),
                    result.key().label(),
                    result.error(),
                    result.tolerance()))
        .toList();
  }

  private static MatchJson match(PortAudit.FaultMatch found) {
    List<String> keys = found.keys().stream().map(Key::label).toList();
    return new MatchJson(found.fault().label(), found.fault().description(), keys);
  }
}
