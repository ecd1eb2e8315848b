package org.plumbline.verification.audit.port;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.plumbline.core.Progress;
import org.plumbline.core.kernel.KernelKind;
import org.plumbline.verification.audit.checks.CoreFormulas;
import org.plumbline.verification.audit.checks.Discrepancy;
import org.plumbline.verification.audit.oracle.AuditCase;
import org.plumbline.verification.audit.oracle.Implementation;

/** Compares core with reference cases that another program computed. */
public final class CaseAudit {
  private CaseAudit() {}

  /** Returns one result for each key of each case, at a relative tolerance of 1e-11. */
  public static List<KeyResult> run(
      List<ReferenceCase> cases, KernelKind kernel, Progress progress) {
    return run(cases, new CoreFormulas(kernel), progress);
  }

  /** Returns the same for any implementation. */
  public static List<KeyResult> run(
      List<ReferenceCase> cases, Implementation subject, Progress progress) {
    List<KeyResult> results = new ArrayList<>();
    int done = 0;
    for (ReferenceCase reference : cases) {
      AuditCase at = reference.subject();
      for (Map.Entry<Key, double[]> expected : reference.values().entrySet()) {
        Key key = expected.getKey();
        double error = Discrepancy.distance(key.answer(subject, at), expected.getValue(), 0);
        results.add(new KeyResult(at.name(), key, error, Discrepancy.ROUNDING));
      }
      progress.update("cases", ++done, cases.size());
    }
    return List.copyOf(results);
  }
}
