package org.plumbline.reports.ab;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.plumbline.benchmarks.tracking.bisect.BisectResult;
import org.plumbline.benchmarks.tracking.bisect.BisectResult.SlowdownStep;
import org.plumbline.benchmarks.tracking.compare.BenchmarkVerdict;
import org.plumbline.benchmarks.tracking.compare.Change;
import org.plumbline.benchmarks.tracking.git.Commit;
import org.plumbline.reports.cli.Environment;
import org.plumbline.reports.cli.ExitStatus;
import org.plumbline.reports.document.Constants;
import org.plumbline.reports.document.Document;
import org.plumbline.reports.document.Numbers;
import org.plumbline.reports.document.Section;
import org.plumbline.reports.document.Table;
import org.plumbline.reports.document.Tone;
import org.plumbline.reports.tracking.BenchmarkLabels;
import org.plumbline.reports.tracking.ComparisonReport;

/** A bisection as a verdict, a document, JSON and an exit status. */
final class BisectReport {
  private final BisectResult result;
  private final Commit good;
  private final Commit bad;
  private final ComparisonReport ends;

  BisectReport(BisectResult result, Commit good, Commit bad) {
    this.result = result;
    this.good = good;
    this.bad = bad;
    this.ends = new ComparisonReport(good.label(), bad.label(), result.ends().comparison());
  }

  String verdict() {
    Change followed = result.followed();
    String stop =
        switch (result.ending()) {
          case COMPLETE -> "";
          case OUT_OF_TIME -> " The time ran out; a larger --budget would tell more.";
          case INTERRUPTED -> " The search was interrupted, and the same command resumes it.";
        };
    if (followed == null) {
      return (exitStatus() == ExitStatus.OK
              ? "Nothing to find: " + bad.shortHash() + " is no slower than "
              : "Undecided: " + bad.shortHash() + " is not shown to be slower than ")
          + good.shortHash()
          + "."
          + stop;
    }
    List<SlowdownStep> steps = result.steps();
    return (exitStatus() == ExitStatus.FAULT ? "Found: " : "Narrowed: ")
        + ends.label(followed)
        + " regressed"
        + (steps.size() == 1 ? " " : " in " + steps.size() + " steps: ")
        + steps.stream().map(BisectReport::describe).collect(Collectors.joining(", and "))
        + "."
        + stop;
  }

  int exitStatus() {
    if (result.followed() == null) {
      return result.ends().isWhole() && ends.exitStatus(true) == ExitStatus.OK
          ? ExitStatus.OK
          : ExitStatus.UNDECIDED;
    }
    return result.candidates().size() == result.steps().size()
        ? ExitStatus.FAULT
        : ExitStatus.UNDECIDED;
  }

  Document document(long seed) {
    List<Section> sections = new ArrayList<>();
    if (result.followed() != null) {
      sections.add(steps());
    }
    if (!result.ends().comparison().changes().isEmpty()) {
      // The search leaves the other benchmarks undecided, and their advice would mislead.
      ends.sections(false)
          .forEach(each -> sections.add(result.followed() == null ? each : each.asDetail()));
    }
    sections.add(Environment.current().section(seed).build());
    Tone tone =
        exitStatus() == ExitStatus.OK
            ? Tone.GOOD
            : exitStatus() == ExitStatus.FAULT ? Tone.BAD : Tone.CAUTION;
    return new Document("Bisection", tone, verdict(), sections);
  }

  ObjectNode json() {
    List<Commit> candidates = result.candidates();
    Change followed = result.followed();
    ObjectNode root = JsonNodeFactory.instance.objectNode();
    root.put("good", good.hash()).put("bad", bad.hash());
    root.put("commit", candidates.size() == 1 ? candidates.get(0).hash() : null);
    addHashes(root.putArray("candidates"), candidates);
    root.put("benchmark", followed == null ? null : followed.id().label());
    root.put("metric", followed == null ? null : followed.metric().label());
    ArrayNode steps = root.putArray("steps");
    for (SlowdownStep step : result.steps()) {
      ObjectNode row = steps.addObject().put("slowdown", step.slowdown().estimate());
      row.put("low", step.slowdown().low()).put("high", step.slowdown().high());
      addHashes(row.putArray("commits"), step.commits());
    }
    ArrayNode skipped = root.putArray("skipped");
    result
        .skipped()
        .forEach(
            (commit, why) -> skipped.addObject().put("commit", commit.hash()).put("reason", why));
    root.put("forksRun", result.forks() - result.reusedForks())
        .put("forksReused", result.reusedForks());
    root.put("ending", Constants.word(result.ending())).set("ends", ends.json());
    return root;
  }

  private Section steps() {
    Table.Builder table =
        Table.builder().text("Commit", "Author", "Subject").numbers("Cost (95% interval)");
    List<String> notes = new ArrayList<>();
    for (SlowdownStep step : result.steps()) {
      String cost = BenchmarkLabels.change(step.slowdown());
      for (Commit commit : step.commits()) {
        table.row(
            commit.shortHash(),
            commit.author(),
            commit.subject(),
            step.commits().size() == 1 ? cost : "together " + cost);
        if (step.commits().size() == 1 && commit.parents().size() > 1) {
          notes.add(
              commit.shortHash()
                  + " is a merge. To look inside, bisect from the branch's start to "
                  + commit.shortHash()
                  + "^2.");
        }
      }
    }
    result.skipped().values().forEach(why -> notes.add("Skipped: " + why));
    Change followed = requireNonNull(result.followed());
    if (result.ends().comparison().changes().stream()
        .anyMatch(
            other ->
                !other.id().equals(followed.id()) && other.verdict() != BenchmarkVerdict.SAME)) {
      notes.add(
          "Only this benchmark was followed. To follow another, give its name as the pattern.");
    }
    return Section.builder("Where it came in")
        .add(table.terminalRows(20).build())
        .bullets(notes)
        .paragraph(
            "From "
                + good.shortHash()
                + " to "
                + bad.shortHash()
                + " the cost changed by "
                + BenchmarkLabels.change(followed.slowdown())
                + ". "
                + Numbers.count(result.forks(), "fork")
                + " ran in turns."
                + AbReport.resumed(result.reusedForks()))
        .build();
  }

  private static String describe(SlowdownStep step) {
    List<Commit> commits = step.commits();
    Commit last = commits.get(commits.size() - 1);
    return "by "
        + BenchmarkLabels.change(step.slowdown().estimate())
        + (commits.size() == 1
            ? " at " + last.label()
            : " within the "
                + commits.size()
                + " commits from "
                + commits.get(0).shortHash()
                + " to "
                + last.shortHash());
  }

  private static void addHashes(ArrayNode list, List<Commit> commits) {
    commits.forEach(commit -> list.add(commit.hash()));
  }
}
