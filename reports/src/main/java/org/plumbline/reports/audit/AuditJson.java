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
      List<UncheckedJson> unchecked,
      List<MatchJson> matches) {}

  private record UncheckedJson(String key, String reason, boolean undecided, List<String> cases) {}

  private record KeyJson(
      String name, Verdict verdict, String caseName, String key, double error, double tolerance) {}

  private record MatchJson(String name, String description, List<String> keys) {}

  private AuditJson() {}

  static Object ofCore(AuditReport report) {
    List<FaultJson> faults = report.faults().stream().map(AuditJson::fault).toList();
    return new CoreAuditJson(
        report.kernel(), report.seed(), report.verdict(), report.checks(), faults);
  }

  /** The kernel is null for a port, and only a port has diagnoses. */
  static Object ofKeys(
      @Nullable KernelKind kernel, KeySections keys, List<PortAudit.FaultMatch> diagnoses) {
    return new KeyAuditJson(
        kernel,
        keys.verdict(),
        values(keys.results()),
        keys.unchecked().stream().map(AuditJson::unchecked).toList(),
        diagnoses.stream().map(AuditJson::match).toList());
  }

  private static UncheckedJson unchecked(Unchecked left) {
    return new UncheckedJson(
        left.key(), left.omission().reason, left.omission().undecided, left.cases());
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
