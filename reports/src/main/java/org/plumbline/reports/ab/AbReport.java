package org.plumbline.reports.ab;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import org.plumbline.benchmarks.io.Excerpts;
import org.plumbline.benchmarks.tracking.ab.AbOptions;
import org.plumbline.benchmarks.tracking.ab.AbPlan;
import org.plumbline.benchmarks.tracking.ab.AbResult;
import org.plumbline.benchmarks.tracking.results.BenchmarkId;
import org.plumbline.reports.cli.Environment;
import org.plumbline.reports.cli.ExitStatus;
import org.plumbline.reports.document.Constants;
import org.plumbline.reports.document.Document;
import org.plumbline.reports.document.Numbers;
import org.plumbline.reports.document.Section;
import org.plumbline.reports.document.TestCase;
import org.plumbline.reports.document.Tone;
import org.plumbline.reports.tracking.ComparisonReport;

/** An interleaved run's report: the comparison, its causes, and how the run went. */
final class AbReport {
  private final AbResult result;
  private final AbPlan plan;
  private final AbOptions options;
  private final ComparisonReport comparison;
  private final Section.Builder run = Section.builder("The run");

  AbReport(AbResult result, AbPlan plan, AbOptions options, boolean resumable) {
    this.result = result;
    this.plan = plan;
    this.options = options;
    this.comparison =
        new ComparisonReport(
            result.before().source(), result.after().source(), result.comparison());
    String ending =
        switch (result.ending()) {
          case COMPLETE -> "";
          case OUT_OF_TIME -> " The time ran out; a larger --budget would decide more.";
          case INTERRUPTED -> resumable ? " The same command resumes the run." : "";
        };
    run.paragraph(
        Numbers.count(result.forks(), "fork")
            + " ran in turns."
            + resumed(result.reusedForks())
            + cut(plan)
            + ending);
  }

  /** Returns the line that is printed before the first fork. */
  static String expectation(AbPlan plan, AbOptions options) {
    String forks =
        options.forks().isPresent()
            ? options.forks().getAsInt() + " forks a side"
            : "each until it is decided";
    String most = time(plan.mostSeconds());
    if (plan.leastSeconds() == 0) {
      return options.forks().isPresent()
          ? "Running " + forks + "."
          : "Measuring until decided, for up to "
              + most
              + (options.budgetSeconds().isPresent()
                  ? "."
                  : ", or 12 runs a side if those take longer.");
    }
    return "Expected time: "
        + (options.forks().isPresent()
            ? "about " + time(plan.leastSeconds()) + ", plus any setup code. "
            : "from " + time(plan.leastSeconds()) + " to " + most + ". ")
        + Numbers.count(plan.benchmarks(), "benchmark")
        + ", "
        + forks
        + "."
        + cut(plan);
  }

  static String resumed(int forks) {
    return forks == 0
        ? ""
        : " " + forks + " of them were resumed from an interrupted run; --fresh starts again.";
  }

  void note(String text) {
    run.paragraph(text);
  }

  void note(String text, String command) {
    run.paragraph(text).code(command);
  }

  String verdict() {
    if (plan.benchmarks() == 0) {
      return "This shard has no benchmark.";
    }
    if (result.isWhole()) {
      return comparison.verdict();
    }
    List<BenchmarkId> unmeasured = result.unmeasured();
    String stop =
        result.ending() == AbResult.RunEnd.INTERRUPTED ? "was interrupted" : "ran out of time";
    String lacking =
        unmeasured.isEmpty()
            ? ""
            : " before "
                + Excerpts.quote(unmeasured.get(0).label())
                + (unmeasured.size() == 1 ? "" : " and " + (unmeasured.size() - 1) + " more")
                + " had run twice";
    return hasFault()
        ? comparison.verdict() + " The run " + stop + lacking + "."
        : "Undecided: the run " + stop + lacking + ".";
  }

  int exitStatus(boolean strict) {
    if (plan.benchmarks() == 0) {
      // A matrix may have more jobs than the suite has benchmarks.
      return ExitStatus.OK;
    }
    return result.isWhole() || hasFault() ? comparison.exitStatus(strict) : ExitStatus.UNDECIDED;
  }

  List<TestCase> testCases() {
    return comparison.testCases();
  }

  Document document(Causes causes, boolean withCharts) {
    List<Section> sections = new ArrayList<>();
    if (!result.comparison().changes().isEmpty()) {
      sections.addAll(comparison.sections(withCharts));
    }
    List<Section> own = new ArrayList<>(causes.sections(comparison));
    own.add(run.build());
    sections.addAll(Math.min(1, sections.size()), own);
    sections.add(Environment.current().section(options.seed()).build());
    Tone tone = result.isWhole() || hasFault() ? comparison.tone() : Tone.CAUTION;
    return new Document("Interleaved comparison", tone, verdict(), sections);
  }

  ObjectNode json(Causes causes) {
    ObjectNode root =
        comparison
            .json(causes::addJson)
            .put("seed", options.seed())
            .put("forksRun", result.forks() - result.reusedForks())
            .put("forksReused", result.reusedForks())
            .put("ending", Constants.word(result.ending()));
    ArrayNode unmeasured = root.putArray("unmeasured");
    result.unmeasured().forEach(id -> unmeasured.add(id.label()));
    return root;
  }

  private boolean hasFault() {
    return comparison.exitStatus(false) == ExitStatus.FAULT;
  }

  private static String cut(AbPlan plan) {
    return Double.isFinite(plan.longestIteration())
        ? " To fit the budget, iterations are cut to "
            + Numbers.duration(plan.longestIteration())
            + ", in warm-up too."
        : "";
  }

  private static String time(double seconds) {
    return seconds % 60 == 0
        ? (long) seconds / 60 + " min"
        : seconds < 60 ? (long) Math.ceil(seconds) + " s" : Numbers.duration(seconds);
  }
}
