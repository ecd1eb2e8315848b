package org.plumbline.verification.audit;

import java.util.ArrayList;
import java.util.List;
import org.plumbline.core.kernel.KernelKind;
import org.plumbline.verification.audit.internal.Check;
import org.plumbline.verification.audit.internal.CoreChecks;
import org.plumbline.verification.audit.internal.PlantedFault;
import org.plumbline.verification.audit.internal.PlantedFaults;
import org.plumbline.verification.papers.internal.checks.PaperChecks;

/** Every check and planted fault. The audit and the properties both read these lists. */
final class Registry {
  private Registry() {}

  static List<Check> checks(KernelKind kernel) {
    List<Check> checks = new ArrayList<>(CoreChecks.on(kernel));
    checks.addAll(PaperChecks.checks(kernel));
    return checks;
  }

  static List<PlantedFault> faults() {
    List<PlantedFault> faults = new ArrayList<>(PlantedFaults.all());
    faults.addAll(PaperChecks.faults());
    return faults;
  }
}
