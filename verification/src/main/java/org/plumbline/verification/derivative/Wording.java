package org.plumbline.verification.derivative;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import org.plumbline.verification.Verdict;

/** The sentences of a report: its verdict, what limits it, and what would decide it. */
record Wording(Evidence evidence, Labels labels, BitSet wrong, BitSet undecided, BitSet kinks) {
  private static final String NO_SLOPE =
      "the slope does not settle as the step shrinks. It may have no bound, as at the edge of a"
          + " domain. Check at another point";
  private static final String NOISY = "the rounding or noise of the value would hide a fault of 1%";
  private static final String SMALL_TERM = "the sum is not confirmed to 1% of its smallest term";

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
    String correct =
        subject + "correct in " + (base().claims.length == 1 ? "its " : "all ") + all() + ".";
    if (base().options.absolute > 0 && resolution > Agreement.COARSEST) {
      return correct + " Some pass only by the absolute tolerance.";
    }
    String least = String.format(Locale.ROOT, "%.1e", resolution).replace("e-0", "e-");
    return kinks.cardinality() == base().claims.length
        ? correct
        : correct + " A relative fault of " + least + " in any entry would have been caught.";
  }

  /** Returns the notes, given whether the check ran to its end and found nothing wrong. */
  List<String> notes(boolean finished, OptionalDouble tolerance, OptionalDouble absolute) {
    List<String> notes = new ArrayList<>();
    OptionStyle style = base().options.style;
    if (!evidence.consistency.valuesRepeat) {
      notes.add(
          "The value does not repeat: two calls at the point gave different numbers. If the"
              + " function draws random numbers, as dropout does, fix their seed in each call.");
    }
    if (evidence.budgetSpent) {
      long budget = base().function.budget;
      String spent = "The budget of " + Labels.count(budget) + " calls ran out.";
      notes.add(spent + " To go further, use " + style.option("budget", 4 * budget) + ".");
    }
    if (!kinks.isEmpty()) {
      String valid = ". The claim is valid there: it is an average of the derivatives nearby.";
      notes.add("The function has a kink in " + labels.names(kinks) + valid);
    }
    if (evidence.failed != null) {
      if (evidence.failed != evidence.point) {
        notes.add(
            "Special values such as 0, 1 and ties can hide a fault that shows beside them. If the"
                + (" derivative is meant for this point alone, use " + style.pointOnly() + "."));
      }
      if (wrong.isEmpty()) {
        notes.add("No single entry is wrong enough to show: the fault is spread over many.");
      } else if (stoppedEarly()) {
        notes.add("The search stops after a few wrong entries, so there may be more.");
      }
      if (tolerance.isPresent()) {
        notes.add(
            "The errors are small, but may well be a real fault, such as a dropped term. Only if"
                + " you know that low precision or a truncated iteration explains them, use "
                + (style.option("tolerance", power(tolerance)) + "."));
      }
    } else if (finished) {
      notes.addAll(labels.sentences(undecided, this::whyUndecided));
    }
    if (absolute.isPresent() && notes.stream().noneMatch(note -> note.contains(NO_SLOPE))) {
      notes.add(
          ("No undecided claim can be off by more than " + power(absolute) + ". If a fault of that")
              + (" size does not matter to you, use "
                  + style.option("absolute", power(absolute))
                  + "."));
    }
    return List.copyOf(notes);
  }

  private String whereWrong() {
    Diagnosis fault = evidence.consistency.fault;
    if (fault != null) {
      return fault.kind() == Diagnosis.Symptom.NOT_LINEAR
          ? "wrong: its products contradict each other"
          : "wrong: it does not repeat";
    }
    String some = (stoppedEarly() ? "in at least " : "in ") + share(wrong);
    String where = wrong.isEmpty() ? "along a random direction" : some;
    String here = undecided.isEmpty() ? "right" : "not contradicted";
    return evidence.failed == evidence.point
        ? "wrong " + where
        : here + " at the point, but wrong nearby " + where;
  }

  private String whyUndecided(int index) {
    PointCheck point = evidence.point;
    OptionStyle style = base().options.style;
    Agreement single = point.singles.get(index);
    Products products = base().subject.products();
    boolean bounded = Double.isFinite(point.errors[index]);
    if (products != null && products.isUnread()) {
      long budget = Products.CALLS_PER_ROW * products.weights.length + base().function.budget;
      return "only a sum of the entries was checked, since each row of the matrix takes calls of"
          + (" its own. To check every entry, use " + style.option("budget", budget));
    }
    if (point.verdict(index) != Verdict.INCONCLUSIVE) {
      return (evidence.nearby == null
              ? "right at the point, but no point nearby was found in the function's domain"
              : "right at the point, but too small or too irregular to confirm nearby")
          + (". To keep to the point, use " + style.pointOnly());
    }
    if (point.isAtKink(index)) {
      return "the function has a kink, and the claim could not be matched to an average of the"
          + " derivatives nearby. Check at a point with no ties or zeros";
    }
    if (single != null && single.doubtful() && single.claim() == 0) {
      return "the claim is 0, but the value moves at long steps. A term may be missing that is too"
          + " small to show here. Check at another point";
    }
    if (single != null && !(bounded && single.slope().side() == Side.BOTH)) {
      return NO_SLOPE;
    }
    if (single == null && !(bounded && point.isHopeless(index))) {
      String more = style.option("entries", base().columns);
      return "too small a share of the random directions. To check them singly, use " + more;
    }
    return (point.share.applyAsDouble(index) < 1 ? SMALL_TERM : NOISY)
        + (base().function.single
            ? ". The function computes in float32, and float64 would show far more"
            : ". If any part of the function computes in float32, use float64");
  }

  private boolean stoppedEarly() {
    return evidence.budgetSpent || base().isLong();
  }

  private String share(BitSet entries) {
    return Labels.count(entries.cardinality()) + " of " + all();
  }

  private String all() {
    int size = base().claims.length;
    return Labels.count(size) + " " + (size == 1 ? labels.noun : labels.plural);
  }

  private BasePoint base() {
    return evidence.point.base;
  }

  private static String power(OptionalDouble powerOfTen) {
    return "1e" + Math.round(Math.log10(powerOfTen.orElseThrow()));
  }
}
