package org.plumbline.reports.tracking;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.plumbline.benchmarks.tracking.compare.Change;
import org.plumbline.benchmarks.tracking.compare.Change.Basis;
import org.plumbline.benchmarks.tracking.compare.Comparison;
import org.plumbline.benchmarks.tracking.compare.Verdict;

/** Says why a comparison left something undecided, and how to decide it. */
final class Advice {
  private Advice() {}

  static List<String> on(Comparison comparison) {
    Set<Basis> open =
        comparison.changes().stream()
            .filter(change -> change.verdict() == Verdict.INCONCLUSIVE)
            .map(Change::basis)
            .collect(Collectors.toSet());
    boolean summary = open.contains(Basis.NO_RAW_DATA) || open.contains(Basis.ROUNDED);
    List<String> advice = new ArrayList<>();
    if (comparison.count(Verdict.MISSING) > 0) {
      advice.add(
          "A missing benchmark fails, since JMH drops one that crashes. If it was meant, pass"
              + " --ignore REGEX or --rename OLD=NEW.");
    }
    if (open.contains(Basis.ONE_FORK)) {
      advice.add(
          "One fork gives no verdict: JVMs differ from each other more than their iterations show."
              + " Run JMH with -f 5 or more, or give a folder of several runs.");
    }
    if (summary) {
      advice.add(
          "CSV and text give no verdict: they hold no forks, and JMH's error understates the noise."
              + " Run JMH with -rf json -f 5.");
    }
    if (open.contains(Basis.ROUNDED)) {
      advice.add(
          "Where scores have few digits, part of the ratio is rounding, and --fail-above allows for"
              + " it. A smaller unit, such as -tu ns, keeps the digits.");
    }
    if ((summary || open.contains(Basis.ONE_FORK)) && comparison.options().failAbove().isEmpty()) {
      advice.add(
          "Until then, --fail-above PERCENT fails on the plain ratio, with no known false-alarm rate.");
    }
    if (open.contains(Basis.FORKS)) {
      advice.add(
          "Undecided is not unchanged. The forks a side in the notes would decide it 4 times in 5,"
              + " if the ratio and the noise are as measured.");
    }
    if (open.contains(Basis.SCREENING)) {
      advice.add(
          "Benchmarks that were only screened looked less suspect than the rest. A larger --budget"
              + " confirms more of them.");
    }
    return advice;
  }
}
