package org.plumbline.reports.tracking;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.StringJoiner;
import org.plumbline.benchmarks.tracking.compare.Verdict;
import org.plumbline.reports.cli.ExitStatus;
import org.plumbline.reports.document.Cell;
import org.plumbline.reports.document.Numbers;
import org.plumbline.reports.document.Tone;

/** A count of each verdict, and the first line, the colour and the exit status that follow. */
record VerdictCounts(List<Verdict> all) {
  long count(Verdict verdict) {
    return all.stream().filter(verdict::equals).count();
  }

  boolean hasFault() {
    return all.stream().anyMatch(Verdict::isFault);
  }

  boolean anyDecided() {
    return count(Verdict.REGRESSED) + count(Verdict.IMPROVED) + count(Verdict.SAME) > 0;
  }

  /** Always counts the undecided, so that green never passes for proof. */
  String headline() {
    StringJoiner counts = new StringJoiner(", ");
    for (Verdict verdict : List.of(Verdict.REGRESSED, Verdict.IMPROVED, Verdict.SAME)) {
      counts.add(Numbers.count(count(verdict)) + " " + verdict.label());
    }
    counts.add(Numbers.count(count(Verdict.INCONCLUSIVE)) + " undecided (inconclusive)");
    for (Verdict verdict : List.of(Verdict.MISSING, Verdict.ADDED)) {
      if (count(verdict) > 0) {
        counts.add(Numbers.count(count(verdict)) + " " + verdict.label());
      }
    }
    String lead = hasFault() ? "Failed" : anyDecided() ? "No regression found" : "No verdict";
    return lead + ": " + counts + ".";
  }

  Tone tone() {
    if (hasFault()) {
      return Tone.BAD;
    }
    return anyDecided() && count(Verdict.INCONCLUSIVE) == 0 ? Tone.GOOD : Tone.CAUTION;
  }

  /** {@code passedPlainly} tells that a plain limit has answered where the tests could not. */
  int exitStatus(boolean strict, boolean passedPlainly) {
    if (hasFault()) {
      return ExitStatus.FAULT;
    }
    boolean undecided =
        !(anyDecided() || passedPlainly) || (strict && count(Verdict.INCONCLUSIVE) > 0);
    return undecided ? ExitStatus.UNDECIDED : ExitStatus.OK;
  }

  ObjectNode json() {
    ObjectNode counts = JsonNodeFactory.instance.objectNode();
    for (Verdict verdict : Verdict.values()) {
      counts.put(verdict.label(), count(verdict));
    }
    return counts;
  }

  static Tone toneOf(Verdict verdict) {
    return switch (verdict) {
      case REGRESSED, MISSING -> Tone.BAD;
      case IMPROVED -> Tone.GOOD;
      case INCONCLUSIVE -> Tone.CAUTION;
      case ADDED, SAME -> Tone.NEUTRAL;
    };
  }

  static Cell cell(Verdict verdict) {
    return Cell.of(verdict.label(), toneOf(verdict));
  }
}
