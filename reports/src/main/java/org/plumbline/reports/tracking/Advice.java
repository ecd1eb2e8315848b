package org.plumbline.reports.tracking;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.plumbline.benchmarks.tracking.compare.BenchmarkProblem;
import org.plumbline.benchmarks.tracking.compare.BenchmarkVerdict;
import org.plumbline.benchmarks.tracking.compare.Change;
import org.plumbline.benchmarks.tracking.compare.Comparison;
import org.plumbline.benchmarks.tracking.compare.Judgement;
import org.plumbline.reports.document.Numbers;

/** Says why a comparison left something undecided, and how to decide it. */
final class Advice {
  private static final int NAMED_PER_PROBLEM = 3;

  private Advice() {}

  static List<String> on(Comparison comparison, BenchmarkLabels labels) {
    List<String> advice = onProblems(comparison.changes(), labels);
    List<Change> undecided =
        comparison.changes().stream()
            .filter(change -> change.verdict() == BenchmarkVerdict.INCONCLUSIVE)
            .toList();
    Set<Change.Basis> open = undecided.stream().map(Change::basis).collect(Collectors.toSet());
    boolean summary =
        open.contains(Change.Basis.NO_RAW_DATA) || open.contains(Change.Basis.ROUNDED);
    if (comparison.changes().stream()
        .anyMatch(
            change ->
                change.verdict() == BenchmarkVerdict.MISSING && change.problems().isEmpty())) {
      advice.add(
          "A missing benchmark fails, since a harness may drop one that crashes. If it was meant, pass"
              + " --ignore REGEX or --rename OLD=NEW.");
    }
    if (comparison.commonMove().isPresent()) {
      advice.add(
          "A different or busier machine moves a whole suite, and so does code that all benchmarks"
              + " use. plumbline ab tells them apart, by running both versions in turns.");
    }
    if (open.contains(Change.Basis.ONE_FORK)) {
      advice.add(
          "One fork gives no verdict: processes differ from each other more than their iterations show."
              + " Give a folder of several runs, or take more samples (JMH: -f 5).");
    }
    if (summary) {
      advice.add(
          "A summary, such as CSV or text, gives no verdict: it holds no forks, and its error understates the noise."
              + " Keep the raw data (JMH: -rf json -f 5).");
    }
    if (open.contains(Change.Basis.ROUNDED)) {
      advice.add(
          "Where scores have few digits, part of the ratio is rounding, and --fail-above allows for"
              + " it. A smaller unit, such as -tu ns, keeps the digits.");
    }
    if ((summary || open.contains(Change.Basis.ONE_FORK))
        && comparison.options().failAbove().isEmpty()) {
      advice.add(
          "Until then, --fail-above PERCENT fails on the plain ratio, with no known false-alarm rate.");
    }
    return advice;
  }

  /** Returns a line for each kind of problem: where it was seen, and its cure. */
  static List<String> onProblems(List<? extends Judgement> rows, BenchmarkLabels labels) {
    List<String> advice = new ArrayList<>();
    for (BenchmarkProblem problem : BenchmarkProblem.values()) {
      List<String> seen =
          rows.stream()
              .filter(row -> row.problems().containsKey(problem))
              .map(row -> labels.of(row) + ": " + row.problems().get(problem) + ". ")
              .toList();
      if (!seen.isEmpty()) {
        int more = seen.size() - NAMED_PER_PROBLEM;
        advice.add(
            String.join("", seen.subList(0, Math.min(seen.size(), NAMED_PER_PROBLEM)))
                + (more > 0 ? "Likewise " + Numbers.count(more) + " more. " : "")
                + cure(problem));
      }
    }
    return advice;
  }

  private static String cure(BenchmarkProblem problem) {
    return switch (problem) {
      case CRASHED -> "What a benchmark measured before it crashed is no fair sample.";
      case UNWARMED ->
          "That is still warm-up: lengthen it (JMH: -wi or -w) until the iterations are level.";
      case BIMODAL ->
          "These are two kinds of fork, as when the compiler or the heap settles in one of two ways:"
              + " fix the heap's size, and try -XX:-TieredCompilation -Xbatch.";
      case ELIMINATED ->
          "The compiler has probably eliminated the work: return the result or give it to a Blackhole,"
              + " and read the input from a field that is not final.";
      case OUTLIERS -> "Something disturbed those forks: run them again on a quiet machine.";
    };
  }
}
