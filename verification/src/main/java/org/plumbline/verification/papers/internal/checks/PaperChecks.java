package org.plumbline.verification.papers.internal.checks;

import java.util.List;
import java.util.stream.Stream;
import org.plumbline.core.kernel.KernelKind;
import org.plumbline.verification.audit.internal.Check;
import org.plumbline.verification.audit.internal.PlantedFault;

/** The audit's rows for paper A's series, estimates and further methods. */
public final class PaperChecks {
  private PaperChecks() {}

  /** Returns the checks. Those that pass through a network's objective use the given kernel. */
  public static List<Check> checks(KernelKind kernel) {
    return Stream.of(
            ObjectiveChecks.checks(kernel),
            List.of(TrainingChecks.check(kernel)),
            SeriesChecks.checks(),
            OrderChecks.checks())
        .flatMap(List::stream)
        .toList();
  }

  /** Returns the printed forms of the errata that these checks must catch. */
  public static List<PlantedFault> faults() {
    return Stream.concat(
            SeriesChecks.faults().stream(),
            Stream.of(OrderChecks.fault(), TrainingChecks.fault(KernelKind.SCALAR)))
        .toList();
  }
}
