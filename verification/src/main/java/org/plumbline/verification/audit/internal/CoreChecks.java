package org.plumbline.verification.audit.internal;

import java.util.ArrayList;
import java.util.List;
import org.plumbline.core.kernel.KernelKind;

/** Every check on core's network objective and kernels. */
public final class CoreChecks {
  private CoreChecks() {}

  /** Returns the checks on one kernel. */
  public static List<Check> on(KernelKind kernel) {
    List<Check> checks = new ArrayList<>(ActivationChecks.on(kernel));
    checks.addAll(onFormulas(new CoreImplementation(kernel)));
    if (kernel == KernelKind.VECTOR) {
      checks.add(BlockChecks.vectorAgainstScalar());
    }
    checks.addAll(EvaluatorChecks.on(kernel));
    return List.copyOf(checks);
  }

  /** Returns the checks that suit any implementation of the formulas. */
  static List<Check> onFormulas(Implementation subject) {
    List<Check> checks = new ArrayList<>(DenseChecks.on(subject));
    checks.addAll(DifferenceChecks.on(subject));
    checks.addAll(MonteCarloChecks.on(subject));
    checks.addAll(BlockChecks.on(subject));
    return checks;
  }
}
