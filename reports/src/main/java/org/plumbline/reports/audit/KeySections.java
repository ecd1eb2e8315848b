package org.plumbline.reports.audit;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.plumbline.reports.check.Verdicts;
import org.plumbline.reports.document.Column;
import org.plumbline.reports.document.Numbers;
import org.plumbline.reports.document.Section;
import org.plumbline.reports.document.Table;
import org.plumbline.reports.document.TestCase;
import org.plumbline.reports.document.Tone;
import org.plumbline.verification.Verdict;
import org.plumbline.verification.audit.port.Key;
import org.plumbline.verification.audit.port.KeyResult;
import org.plumbline.verification.audit.port.PortAudit;

/**
 * The parts of a report that compares keys with reference values, for core or for a port.
 *
 * @param unchecked what was not compared
 */
record KeySections(List<KeyResult> results, List<Unchecked> unchecked) {
  private static final int WRONG_ON_TERMINAL = 20;

  KeySections {
    unchecked =
        Unchecked.merged(unchecked, results.stream().map(r -> r.key().label()).distinct().toList());
  }

  /** Returns wrong if a value is, and inconclusive if one that was given went unjudged. */
  Verdict verdict() {
    Verdict compared = verdict(results);
    return compared == Verdict.CORRECT && !undecided().isEmpty() ? Verdict.INCONCLUSIVE : compared;
  }

  static Verdict verdict(List<KeyResult> results) {
    if (results.isEmpty()) {
      return Verdict.INCONCLUSIVE;
    }
    return results.stream().anyMatch(KeyResult::wrong) ? Verdict.WRONG : Verdict.CORRECT;
  }

  /** Returns the verdict as a sentence about {@code subject}, such as "The port". */
  String sentence(String subject) {
    List<String> open =
        undecided().stream().map(each -> each.key() + " is " + each.omission().reason).toList();
    return comparison(subject)
        + (open.isEmpty() ? "" : " The audit cannot judge all of it: " + AuditWords.some(open));
  }

  private List<Unchecked> undecided() {
    return unchecked.stream().filter(each -> each.omission().undecided).toList();
  }

  private String comparison(String subject) {
    if (results.isEmpty()) {
      return "There were no values to compare.";
    }
    List<String> wrong = labels(results.stream().filter(KeyResult::wrong).toList());
    if (wrong.isEmpty()) {
      return subject
          + " agrees with the reference in "
          + Numbers.count(results.size(), "value")
          + " of "
          + Numbers.count(labels(results).size(), "key")
          + ".";
    }
    return subject
        + " differs from the reference in "
        + results.stream().filter(KeyResult::wrong).count()
        + " of "
        + Numbers.count(results.size(), "value")
        + ": "
        + AuditWords.some(wrong);
  }

  /** Returns a section with a row for each key and each wrong value, and what was left out. */
  Section keys(String measure) {
    Table.Builder table =
        Table.builder(
            Column.text("Key"),
            Column.text("Verdict"),
            Column.number("Right"),
            Column.number("Error"),
            Column.number("Tolerance"),
            Column.text("Worst case"));
    for (Key key : Key.ALL) {
      List<KeyResult> own = results.stream().filter(result -> result.key().equals(key)).toList();
      List<Unchecked> left =
          unchecked.stream().filter(each -> each.key().equals(key.label())).toList();
      own.stream()
          .max(Comparator.comparingDouble(result -> result.error() / result.tolerance()))
          .ifPresent(
              worst ->
                  table.row(
                      key.label(),
                      Verdicts.cell(new KeySections(own, left).verdict()),
                      own.stream().filter(result -> !result.wrong()).count() + " of " + own.size(),
                      AuditWords.error(worst.error()),
                      AuditWords.error(worst.tolerance()),
                      worst.caseName()));
    }
    Section.Builder section = Section.builder("Keys").paragraph(measure).add(table.build());
    if (verdict() == Verdict.WRONG) {
      section.heading("Wrong values").add(wrongValues(results));
    }
    if (!unchecked.isEmpty()) {
      section.heading("Not checked").bullets(Unchecked.sentences(unchecked));
    }
    return section.build();
  }

  /** Returns each value, and each key that was left out, as a CI server lists them. */
  List<TestCase> tests() {
    Stream<TestCase> values =
        results.stream()
            .map(
                result ->
                    new TestCase(
                        result.caseName() + "/" + result.key().label(),
                        result.wrong() ? Tone.BAD : Tone.GOOD,
                        AuditWords.against(result.error(), result.tolerance(), result.caseName())));
    return Stream.concat(values, unchecked.stream().map(Unchecked::test)).toList();
  }

  /** Returns what the port's wrong answers look like, as sentences that follow the verdict. */
  static String likeness(PortAudit audit) {
    if (verdict(audit.results()) != Verdict.WRONG) {
      return "";
    }
    String faults =
        audit.diagnoses().isEmpty()
            ? " Its answers match no planted fault."
            : " Its answers match the planted fault "
                + audit.diagnoses().stream()
                    .map(found -> found.fault().label() + " (" + found.fault().description() + ")")
                    .collect(Collectors.joining(", and "))
                + ".";
    return audit.rightInFloat32()
        ? faults + " They are right to single precision: if that is meant, pass --float32."
        : faults;
  }

  static Section diagnoses(PortAudit audit) {
    Table.Builder table =
        Table.builder(
            Column.text("Planted fault"), Column.text("Mistake"), Column.text("Keys it explains"));
    for (PortAudit.FaultMatch found : audit.diagnoses()) {
      table.row(
          found.fault().label(),
          found.fault().description(),
          found.keys().stream().map(Key::label).collect(Collectors.joining(", ")));
    }
    return Section.builder("Likely cause")
        .paragraph(
            "With this fault, a copy of the formulas gives every wrong answer in those keys.")
        .add(table.build())
        .build();
  }

  private static Table wrongValues(List<KeyResult> results) {
    Table.Builder table =
        Table.builder(Column.text("Case"), Column.text("Key"), Column.number("Error"))
            .terminalRows(WRONG_ON_TERMINAL);
    results.stream()
        .filter(KeyResult::wrong)
        .forEach(r -> table.row(r.caseName(), r.key().label(), AuditWords.error(r.error())));
    return table.build();
  }

  private static List<String> labels(List<KeyResult> results) {
    return Key.ALL.stream()
        .filter(key -> results.stream().anyMatch(result -> result.key().equals(key)))
        .map(Key::label)
        .toList();
  }
}
