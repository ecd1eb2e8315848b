package org.plumbline.reports.tracking;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.plumbline.benchmarks.tracking.compare.BenchmarkProblem;
import org.plumbline.benchmarks.tracking.compare.BenchmarkVerdict;
import org.plumbline.benchmarks.tracking.compare.Gate;
import org.plumbline.benchmarks.tracking.compare.Judgement;
import org.plumbline.benchmarks.tracking.compare.Metric;
import org.plumbline.reports.cli.ExitStatus;
import org.plumbline.reports.document.Cell;
import org.plumbline.reports.document.Numbers;
import org.plumbline.reports.document.Section;
import org.plumbline.reports.document.Table;
import org.plumbline.reports.document.TestCase;
import org.plumbline.reports.document.Tone;

/** The first line, the colour and the exit status of every command that gates timings. */
record GateReport(Gate gate, BenchmarkLabels labels) {
  private static final int NAMED = 3;

  /** Up to so many rows are all shown; beyond, those that need no action are folded away. */
  private static final int FEW_ROWS = 12;

  private static final int MOST_OPEN_ROWS = 60;

  static GateReport of(Gate gate) {
    return new GateReport(
        gate, new BenchmarkLabels(gate.rows().stream().map(Judgement::id).toList()));
  }

  /** Counts the verdicts, names the worst benchmarks, and says what the undecided could hide. */
  String headline() {
    Gate.Outcome outcome = gate.outcome();
    StringJoiner line = new StringJoiner(" ");
    String lead =
        switch (outcome) {
          case FAULT -> "Failed";
          case PASS -> "No regression found";
          case COMMON_MOVE, SUSPECT, NOTHING_DECIDED -> "No verdict";
        };
    line.add(lead + ": " + counts() + ".");
    name(line, "Worst", row -> row.verdict().isFault());
    gate.commonMove()
        .ifPresent(
            move ->
                line.add(
                    "Nearly all moved together, by "
                        + BenchmarkLabels.change(move)
                        + ": the machine or a shared cause."));
    name(line, gate.commonMove().isPresent() ? "Standing out" : "Suspect", Judgement::suspect);
    if (outcome == Gate.Outcome.NOTHING_DECIDED
        && gate.count(BenchmarkVerdict.SAME) + gate.count(BenchmarkVerdict.IMPROVED) > 0) {
      line.add("No timing is decided.");
    }
    if (gate.commonMove().isEmpty()) {
      hidden().ifPresent(line::add);
    }
    return line.toString();
  }

  Tone tone() {
    if (gate.outcome() == Gate.Outcome.FAULT) {
      return Tone.BAD;
    }
    return exitStatus(true) == ExitStatus.OK ? Tone.GOOD : Tone.CAUTION;
  }

  int exitStatus(boolean strict) {
    return switch (gate.outcome()) {
      case FAULT -> ExitStatus.FAULT;
      case COMMON_MOVE, SUSPECT, NOTHING_DECIDED -> ExitStatus.UNDECIDED;
      case PASS ->
          strict && gate.count(BenchmarkVerdict.INCONCLUSIVE) > 0
              ? ExitStatus.UNDECIDED
              : ExitStatus.OK;
    };
  }

  /** Adds a table of the rows that matter to a section, and returns one for the rest, if any. */
  <T extends Judgement> List<Section> tabulate(
      Section.Builder main, List<T> rows, Function<List<T>, Table> table) {
    List<T> open = new ArrayList<>();
    List<T> rest = new ArrayList<>();
    for (T row : rows) {
      boolean matters =
          row.verdict().isFault()
              || row.verdict() == BenchmarkVerdict.IMPROVED
              || row.suspect()
              || !row.problems().isEmpty();
      boolean fits =
          open.size() < FEW_ROWS
              && (rows.size() <= FEW_ROWS || row.verdict() != BenchmarkVerdict.SAME);
      (fits || (matters && open.size() < MOST_OPEN_ROWS) ? open : rest).add(row);
    }
    if (!open.isEmpty()) {
      main.add(table.apply(open));
    }
    if (rest.isEmpty()) {
      return List.of();
    }
    String counts =
        new GateReport(new Gate(List.copyOf(rest), OptionalDouble.empty(), false), labels).counts();
    main.paragraph("Not shown here: " + counts + ". --html, --markdown and --json list every row.");
    return List.of(Section.builder("The other rows").detail().add(table.apply(rest)).build());
  }

  TestCase testCase(Judgement row, String note) {
    String message = String.join(" ", word(row), BenchmarkLabels.cost(row), note).strip();
    return new TestCase(labels.of(row), toneOf(row.verdict()), message);
  }

  ObjectNode json() {
    ObjectNode counts = JsonNodeFactory.instance.objectNode();
    for (BenchmarkVerdict verdict : BenchmarkVerdict.values()) {
      counts.put(verdict.label(), gate.count(verdict));
    }
    return counts;
  }

  static Tone toneOf(BenchmarkVerdict verdict) {
    return switch (verdict) {
      case REGRESSED, MISSING -> Tone.BAD;
      case IMPROVED -> Tone.GOOD;
      case INCONCLUSIVE -> Tone.CAUTION;
      case ADDED, SAME -> Tone.NEUTRAL;
    };
  }

  static Cell cell(Judgement row) {
    return Cell.of(word(row), toneOf(row.verdict()));
  }

  private static String word(Judgement row) {
    return row.verdict().isFault() && row.problems().containsKey(BenchmarkProblem.CRASHED)
        ? BenchmarkProblem.CRASHED.label()
        : row.verdict().label();
  }

  private String counts() {
    Map<String, Long> counts =
        gate.rows().stream()
            .sorted(Comparator.comparing(Judgement::verdict))
            .collect(
                Collectors.groupingBy(GateReport::word, LinkedHashMap::new, Collectors.counting()));
    StringJoiner text = new StringJoiner(", ").setEmptyValue("no benchmarks");
    counts.forEach((word, count) -> text.add(Numbers.count(count) + " " + word));
    return text.toString();
  }

  private void name(StringJoiner line, String title, Predicate<Judgement> picks) {
    List<Judgement> rows = gate.rows().stream().filter(picks).toList();
    if (!rows.isEmpty()) {
      String names =
          rows.stream()
              // A row without a ratio sorts as the worst: it has crashed or is missing.
              .sorted(
                  Comparator.comparingDouble((Judgement row) -> row.slowdown().estimate())
                      .reversed())
              .limit(NAMED)
              .map(row -> labels.of(row) + " " + state(row))
              .collect(Collectors.joining(", "));
      line.add(
          title
              + ": "
              + names
              + (rows.size() > NAMED
                  ? " and " + Numbers.count(rows.size() - NAMED) + " more."
                  : "."));
    }
  }

  private String state(Judgement row) {
    if (row.problems().containsKey(BenchmarkProblem.ELIMINATED) && row.suspect()) {
      return "looks eliminated";
    }
    if (Double.isNaN(row.slowdown().estimate())) {
      return row.suspect() ? "has no usable score" : word(row);
    }
    if (row.suspect()
        && gate.commonMove().isPresent()
        && row.metric().kind() == Metric.Kind.TIMING) {
      return BenchmarkLabels.change(row.slowdown().estimate() / gate.commonMove().orElseThrow())
          + " against the rest";
    }
    if (row.involvesNone()) {
      return BenchmarkLabels.cost(row);
    }
    // Where the fastest forks make a row suspect, disturbed ones may have turned its ratio.
    return row.suspect() && row.slowdown().estimate() < 1 && row.slowdown().high() > 1
        ? "up to " + BenchmarkLabels.change(row.slowdown().high())
        : BenchmarkLabels.change(row.slowdown().estimate());
  }

  private Optional<String> hidden() {
    List<Judgement> open =
        gate.rows().stream().filter(row -> row.verdict() == BenchmarkVerdict.INCONCLUSIVE).toList();
    Optional<Judgement> unbounded =
        open.stream()
            .filter(row -> !row.slowdown().isBounded())
            .max(Comparator.comparingDouble(row -> row.slowdown().estimate()));
    if (unbounded.isPresent()) {
      return Optional.of(
          "The undecided could hide a slowdown of any size, as in "
              + labels.of(unbounded.get())
              + ".");
    }
    return open.stream()
        .filter(row -> row.slowdown().high() > 1)
        .max(Comparator.comparingDouble(row -> row.slowdown().high()))
        .map(
            row ->
                "The undecided could hide up to "
                    + BenchmarkLabels.change(row.slowdown().high())
                    + ", in "
                    + labels.of(row)
                    + ".");
  }
}
