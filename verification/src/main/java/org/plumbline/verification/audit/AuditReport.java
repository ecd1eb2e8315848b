package org.plumbline.verification.audit;

import java.util.List;
import org.plumbline.core.kernel.KernelKind;
import org.plumbline.verification.Verdict;

/** The results of an {@link Audit}: the checks on core, and the faults planted to test them. */
public record AuditReport(
    KernelKind kernel, long seed, List<CheckResult> checks, List<FaultResult> faults) {
  public AuditReport {
    checks = List.copyOf(checks);
    faults = List.copyOf(faults);
  }

  /** Returns the checks with the given verdict. */
  public List<CheckResult> checks(Verdict verdict) {
    return checks.stream().filter(check -> check.verdict() == verdict).toList();
  }

  /** Returns the planted faults that passed every trial of their check. */
  public List<FaultResult> missed() {
    return faults.stream().filter(fault -> fault.verdict() == Verdict.WRONG).toList();
  }

  /** Returns wrong if a check failed or a fault was missed, else inconclusive if any is open. */
  public Verdict verdict() {
    if (!checks(Verdict.WRONG).isEmpty() || !missed().isEmpty()) {
      return Verdict.WRONG;
    }
    boolean decided =
        checks(Verdict.INCONCLUSIVE).isEmpty() && faults.stream().allMatch(FaultResult::caught);
    return decided ? Verdict.CORRECT : Verdict.INCONCLUSIVE;
  }
}
