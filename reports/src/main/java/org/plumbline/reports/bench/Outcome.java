package org.plumbline.reports.bench;

import java.util.List;
import java.util.stream.Collectors;
import org.plumbline.benchmarks.cost.CostResult;
import org.plumbline.reports.cli.ExitStatus;
import org.plumbline.reports.document.Tone;

/** The first line and the exit status of {@code bench}. */
record Outcome(Tone tone, String verdict, int status) {
  static Outcome of(CostReport report, boolean failOnAllocation) {
    List<CostResult> suspects = report.results().stream().filter(CostResult::allocates).toList();
    if (!failOnAllocation || suspects.isEmpty()) {
      return new Outcome(Tone.NEUTRAL, report.headline(), ExitStatus.OK);
    }
    List<CostResult> certain = suspects.stream().filter(cost -> !cost.mayBeHarness()).toList();
    return certain.isEmpty()
        ? new Outcome(
            Tone.CAUTION,
            "Too few calls to tell its allocation from JMH's own: " + names(suspects),
            ExitStatus.UNDECIDED)
        : new Outcome(Tone.BAD, "Allocates once warm: " + names(certain), ExitStatus.FAULT);
  }

  private static String names(List<CostResult> results) {
    return results.stream()
        .map(CostResult::name)
        .distinct()
        .collect(Collectors.joining(", ", "", "."));
  }
}
