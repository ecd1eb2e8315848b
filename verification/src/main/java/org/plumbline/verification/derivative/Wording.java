package org.plumbline.verification.derivative;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import org.plumbline.verification.Verdict;

/** The sentences of a report: its verdict, what limits it, and what would decide it. */
final class Wording {
  private final Evidence evidence;
  private final PointCheck point;
  private final Labels labels;
  private final OptionStyle style;
  private final BitSet wrong;
  private final BitSet undecided;
  private final BitSet kinks;
  private final List<String> notes = new ArrayList<>();

  Wording(Evidence evidence, BitSet wrong, BitSet undecided, BitSet kinks) {
    this.evidence = evidence;
    this.wrong = wrong;
    this.undecided = undecided;
    this.kinks = kinks;
    point = evidence.point;
    labels = evidence.labels;
    style = point.options.style;
  }

  String headline(Verdict verdict, double resolution) {
    String subject = "The " + labels.derivative + " is ";
    if (verdict == Verdict.WRONG) {
      return subject + whereWrong() + ".";
    }
    if (verdict == Verdict.INCONCLUSIVE) {
      String reason =
          undecided.isEmpty()
              ? "the budget ran out before the end"
              : "a fault could hide in " + share(undecided) + " (" + labels.names(undecided) + ")";
      return "The check of the " + labels.derivative + " is inconclusive: " + reason + ".";
    }
    int size = point.base.claims.length;
    String correct = subject + "correct in " + (size == 1 ? "its " : "all ") + count(size) + ".";
    if (point.options.absolute > 0 && resolution > Agreement.COARSEST) {
      return correct + " Some pass only by the absolute tolerance.";
    }
    String least = String.format(Locale.ROOT, "%.1e", resolution).replace("e-0", "e-");
    String where = labels.rowsAreSummed() ? " in any column" : " in any entry";
    return kinks.cardinality() == size
        ? correct
        : correct + " A relative fault of " + least + where + " would have been caught.";
  }

  List<String> notes(Verdict verdict, OptionalDouble tolerance, OptionalDouble absolute) {
    if (!evidence.consistency.valuesRepeat()) {
      notes.add(
          "The value does not repeat: two calls at the point gave different numbers. If the"
              + " function draws random numbers, as dropout does, fix their seed in each call.");
    }
    if (evidence.budgetSpent()) {
      long budget = point.base.function.counter().budget();
      notes.add(
          String.format(Locale.ROOT, "The budget of %,d calls ran out. ", budget)
              + ("To go further, use " + style.option("budget", 4 * budget) + "."));
    }
    if (!kinks.isEmpty()) {
      notes.add(
          "The function has a kink in "
              + labels.names(kinks)
              + ". The claim is valid there: it is an average of the derivatives nearby.");
    }
    if (verdict == Verdict.WRONG) {
      explainWrong(tolerance);
    } else if (evidence.fault().isEmpty() && !evidence.budgetSpent()) {
      explainUndecided(absolute);
    }
    if (labels.rowsAreSummed()) {
      notes.add(
          "The matrix is large, so a random sum of its rows was checked. A fault is measured"
              + " against the typical entry of its column.");
    }
    return notes;
  }

  private String whereWrong() {
    if (evidence.fault().isPresent()) {
      return evidence.fault().get().diagnosis().kind() == Diagnosis.Kind.NOT_LINEAR
          ? "wrong: its products contradict each other"
          : "wrong: it does not repeat";
    }
    String where =
        wrong.isEmpty()
            ? "along a random direction"
            : "in " + (stoppedEarly() ? "at least " : "") + share(wrong);
    if (point.isWrong()) {
      return "wrong " + where;
    }
    boolean confirmed = undecided.isEmpty();
    return (confirmed ? "right" : "not contradicted") + " at the point, but wrong nearby " + where;
  }

  private boolean stoppedEarly() {
    return evidence.budgetSpent() || point.base.function.columns() > point.options.entryLimit;
  }

  private void explainWrong(OptionalDouble tolerance) {
    if (evidence.failed().isEmpty()) {
      return;
    }
    if (!point.isWrong()) {
      notes.add(
          "Special values such as 0, 1 and ties can hide a fault that shows beside them. If the"
              + (" derivative is meant for this point alone, use " + style.pointOnly() + "."));
    }
    if (wrong.isEmpty()) {
      notes.add("No single entry is wrong enough to show: the fault is spread over many.");
    } else if (stoppedEarly()) {
      notes.add("The search stops after a few wrong entries, so there may be more.");
    }
    tolerance.ifPresent(
        value ->
            notes.add(
                "The errors are small, but may well be a real fault, such as a dropped term. Only if"
                    + " you know that low precision or a truncated iteration explains them, use "
                    + (style.option("tolerance", power(value)) + ".")));
  }

  private void explainUndecided(OptionalDouble absolute) {
    BitSet atKink = new BitSet();
    BitSet unreached = new BitSet();
    BitSet slopeless = new BitSet();
    BitSet lost = new BitSet();
    BitSet dropped = new BitSet();
    BitSet onlyHere = new BitSet();
    for (int k = undecided.nextSetBit(0); k >= 0; k = undecided.nextSetBit(k + 1)) {
      Agreement single = point.singles.get(k);
      if (point.verdict(k) != Verdict.INCONCLUSIVE) {
        onlyHere.set(k);
      } else if (point.isAtKink(k)) {
        atKink.set(k);
      } else if (single != null && single.doubtful() && single.claim() == 0) {
        dropped.set(k);
      } else if (single == null) {
        (point.isHopeless(k) && Double.isFinite(point.error(k)) ? lost : unreached).set(k);
      } else {
        boolean oneSided = single.slope().source().side() != Side.BOTH;
        (oneSided || Double.isInfinite(point.error(k)) ? slopeless : lost).set(k);
      }
    }
    note(
        atKink,
        "the function has a kink, and the claim could not be matched to an average of the"
            + " derivatives nearby. Check at a point with no ties or zeros");
    note(
        dropped,
        "the claim is 0, but the value moves at long steps. A term may be missing that is too small"
            + " to show here. Check at another point");
    note(
        slopeless,
        "the slope does not settle as the step shrinks. It may have no bound, as at the"
            + " edge of a domain. Check at another point");
    note(
        lost,
        "the rounding or noise of the value would hide a fault of 1%"
            + (point.base.function.counter().isSingle()
                ? ". The function computes in float32, and float64 would show far more"
                : ". If any part of the function computes in float32, use float64"));
    note(
        onlyHere,
        (evidence.nearby().isEmpty()
                ? "right at the point, but no point nearby was found in the function's domain"
                : "right at the point, but too small or too irregular to confirm nearby")
            + (". To keep to the point, use " + style.pointOnly()));
    String more = style.option("entries", point.base.function.columns());
    note(
        unreached, "too small a share of the random directions. To check them singly, use " + more);
    if (slopeless.isEmpty() && absolute.isPresent()) {
      String value = power(absolute.getAsDouble());
      notes.add(
          ("No undecided claim can be off by more than " + value + ". If a fault of that size does")
              + (" not matter to you, use " + style.option("absolute", value) + "."));
    }
  }

  private void note(BitSet entries, String text) {
    if (!entries.isEmpty()) {
      notes.add(labels.sentence(labels.names(entries) + ": " + text));
    }
  }

  private String share(BitSet entries) {
    return String.format(Locale.ROOT, "%,d of ", entries.cardinality())
        + count(point.base.claims.length);
  }

  private String count(int entries) {
    String noun = labels.rowsAreSummed() ? "column" : "entry";
    String plural = labels.rowsAreSummed() ? "columns" : "entries";
    return String.format(Locale.ROOT, "%,d %s", entries, entries == 1 ? noun : plural);
  }

  private static String power(double powerOfTen) {
    return "1e" + Math.round(Math.log10(powerOfTen));
  }
}
