package org.plumbline.verification.audit.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.plumbline.core.Progress;
import org.plumbline.core.kernel.KernelKind;

/** Compares core with reference cases that another program computed. */
public final class CaseAudit {
  private CaseAudit() {}

  /** Returns one result for each key of each case, at a relative tolerance of 1e-11. */
  public static List<KeyResult> run(
      List<ReferenceCase> cases, KernelKind kernel, Progress progress) {
    return run(cases, new CoreImplementation(kernel), progress);
  }

  static List<KeyResult> run(List<ReferenceCase> cases, Implementation subject, Progress progress) {
    List<KeyResult> results = new ArrayList<>();
    int done = 0;
    for (ReferenceCase reference : cases) {
      Case at = reference.subject();
      for (Map.Entry<Key, double[]> expected : reference.values().entrySet()) {
        Key key = expected.getKey();
        Measurement found =
            Measurement.relative(
                key.answer(subject, at), expected.getValue(), 0, Comparison.TOLERANCE, at.name());
        results.add(new KeyResult(at.name(), key, found.error(), found.tolerance()));
      }
      progress.update("cases", ++done, cases.size());
    }
    return List.copyOf(results);
  }
}
