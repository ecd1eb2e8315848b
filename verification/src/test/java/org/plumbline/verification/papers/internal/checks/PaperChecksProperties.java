package org.plumbline.verification.papers.internal.checks;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.plumbline.core.kernel.KernelKind;
import org.plumbline.verification.audit.internal.Check;
import org.plumbline.verification.audit.internal.Measurement;
import org.plumbline.verification.audit.internal.PlantedFault;

class PaperChecksProperties {
  @Property(tries = 24, seed = "9")
  void everyClosedFormMeetsItsOracle(@ForAll long seed) {
    for (Check check : PaperChecks.checks(KernelKind.SCALAR)) {
      Measurement found = check.trial().apply(seed);
      assertThat(found.error())
          .as("%s: %s", check.name(), found.where())
          .isLessThanOrEqualTo(found.tolerance());
    }
  }

  @Property(tries = 4, seed = "27")
  void everyPrintedErratumIsCaughtWithinThreeSeeds(@ForAll int first) {
    for (PlantedFault fault : PaperChecks.faults()) {
      assertThat(LongStream.range(first, first + 3L).mapToObj(fault.check().trial()))
          .as(fault.name())
          .anyMatch(Measurement::failed);
    }
  }
}
