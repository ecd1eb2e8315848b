package org.plumbline.verification.derivative;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.plumbline.verification.Verdict;

/**
 * The outcome of a {@link DerivativeCheck}.
 *
 * @param derivative what was checked, such as "gradient" or "Jacobian"
 * @param verdict wrong if any entry is, correct if every entry is correct or valid at a kink, and
 *     otherwise inconclusive
 * @param headline the verdict in words
 * @param findings what the faults look like, groups of entries first
 * @param notes what limits the verdict, and what would decide it
 * @param size how many numbers the derivative has
 * @param entries single claims, in order: all of them unless directions were used
 * @param directions the random directions along which many claims were checked at once
 * @param tensors the verdict for each named input
 * @param unseen how many claims are undecided
 * @param resolution the least relative fault that would have been caught in whichever entry it lay.
 *     Undecided entries count, so it can be large or infinite; kinks do not
 * @param suggestedTolerance a tolerance that would pass the wrong entries, if they are near enough
 *     for low precision to be the cause. They may still be a real fault
 * @param suggestedAbsolute an absolute tolerance that would pass the undecided entries
 * @param nearbyPoint the point nearby that was checked too; empty if it has over 1,000 coordinates
 * @param evaluations the calls of the function and of the derivative together
 */
public record DerivativeReport(
    String derivative,
    Verdict verdict,
    String headline,
    List<String> findings,
    List<String> notes,
    int size,
    List<Entry> entries,
    List<Entry> directions,
    List<TensorSummary> tensors,
    int unseen,
    double resolution,
    OptionalDouble suggestedTolerance,
    OptionalDouble suggestedAbsolute,
    List<Double> nearbyPoint,
    long evaluations) {
  private static final int MOST_DESCRIBED = 10;

  /** Returns the entry or direction furthest off in tolerances, of those with this verdict. */
  public Entry worst() {
    return Stream.concat(entries.stream(), directions.stream())
        .max(
            Comparator.comparing((Entry e) -> e.verdict() == verdict)
                .thenComparingDouble(Entry::excess))
        .orElseThrow();
  }

  public List<Entry> entries(Verdict wanted) {
    return entries.stream().filter(entry -> entry.verdict() == wanted).toList();
  }

  /** Returns the headline, the findings, each tensor, the first bad entries and the notes. */
  public String summary() {
    List<String> lines = new ArrayList<>(List.of(headline));
    lines.addAll(findings);
    tensors.forEach(tensor -> lines.add("  " + tensor.describe()));
    entries.stream()
        .filter(entry -> verdict != Verdict.CORRECT && entry.verdict() == verdict)
        .filter(entry -> !Double.isNaN(entry.estimate()))
        .limit(MOST_DESCRIBED)
        .forEach(entry -> lines.add("  " + entry.name() + " is " + entry.describe()));
    lines.addAll(notes);
    return String.join("\n", lines);
  }

  /** Throws an {@link AssertionError} with the summary unless the verdict is correct. */
  public DerivativeReport assertCorrect() {
    if (verdict != Verdict.CORRECT) {
      throw new AssertionError(summary());
    }
    return this;
  }

  /**
   * Throws an {@link AssertionError} with the summary if the verdict is wrong. This suits
   * properties, whose generators like to land on points that cannot be decided.
   */
  public DerivativeReport assertNotWrong() {
    if (verdict == Verdict.WRONG) {
      throw new AssertionError(summary());
    }
    return this;
  }
}
