package org.plumbline.verification.derivative;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.plumbline.verification.Verdict;

/**
 * The outcome of a {@link DerivativeCheck}.
 *
 * @param size how many numbers the derivative has
 * @param entries the claims checked singly, in order: all of them unless directions were used
 * @param directions the random directions, and parts of them, along which many claims were checked
 *     at once
 * @param unseen how many claims were checked only along directions, and have so small a share in
 *     them that a fault of 1% would not show
 * @param nearbyPoint the point that decided where the derivative vanishes; empty if none did
 * @param evaluations the calls of the function and of the derivative together
 */
public record DerivativeReport(
    int size,
    List<Entry> entries,
    List<Entry> directions,
    int unseen,
    List<Double> nearbyPoint,
    long evaluations) {
  /** Larger relative errors are not put down to precision. */
  private static final double MOST_SUGGESTED = 0.05;

  private static final int MOST_DESCRIBED = 10;

  /** Copies the lists, of which one must hold something. */
  public DerivativeReport {
    entries = List.copyOf(entries);
    directions = List.copyOf(directions);
    nearbyPoint = List.copyOf(nearbyPoint);
    if (entries.isEmpty() && directions.isEmpty()) {
      throw new IllegalArgumentException("a report needs an entry or a direction");
    }
  }

  /** Returns wrong if anything is, else correct if anything is, else inconclusive. */
  public Verdict verdict() {
    if (all().anyMatch(entry -> entry.verdict() == Verdict.WRONG)) {
      return Verdict.WRONG;
    }
    return all().anyMatch(entry -> entry.verdict() == Verdict.CORRECT)
        ? Verdict.CORRECT
        : Verdict.INCONCLUSIVE;
  }

  /**
   * Returns the least relative fault that would have been caught in whichever entry or direction it
   * lay. Inconclusive ones count, so it can be large or infinite; kinks do not.
   */
  public double resolution() {
    return coarsest(all().filter(entry -> entry.verdict() != Verdict.KINK));
  }

  /** Returns the resolution among the entries and directions that are correct or wrong. */
  public double decidedResolution() {
    return coarsest(
        all().filter(e -> e.verdict() == Verdict.CORRECT || e.verdict() == Verdict.WRONG));
  }

  /**
   * Returns the entry or direction whose error is largest against its tolerance: a wrong one if
   * there is any, and otherwise a correct one if there is any.
   */
  public Entry worst() {
    Verdict verdict = verdict();
    return all()
        .filter(entry -> verdict == Verdict.INCONCLUSIVE || entry.verdict() == verdict)
        .max(Comparator.comparingDouble(Entry::excess))
        .orElseThrow();
  }

  /** Returns the entries that have a verdict. */
  public List<Entry> entries(Verdict verdict) {
    return entries.stream().filter(entry -> entry.verdict() == verdict).toList();
  }

  /**
   * Returns a power of ten that, as a tolerance, would pass the wrong entries, if they are all near
   * enough for low precision or a truncated iteration to be the cause.
   */
  public OptionalDouble suggestedTolerance() {
    double largest = largestRelativeError();
    return largest > 0 && largest <= MOST_SUGGESTED
        ? OptionalDouble.of(Double.parseDouble("1e" + (int) Math.ceil(Math.log10(2 * largest))))
        : OptionalDouble.empty();
  }

  /** Returns the largest relative error of anything wrong, or 0 if nothing is. */
  public double largestRelativeError() {
    return (entries(Verdict.WRONG).isEmpty() ? directions : entries)
        .stream()
            .filter(entry -> entry.verdict() == Verdict.WRONG)
            .mapToDouble(Entry::relativeError)
            .max()
            .orElse(0);
  }

  /** Returns sentences on what limits the verdict: kinks, undecided entries, the method used. */
  public List<String> notes() {
    List<String> notes = new ArrayList<>();
    if (!nearbyPoint.isEmpty()) {
      notes.add(
          "The derivative vanishes at the point, wholly or in part, and a wrong factor cannot be"
              + " seen in a zero. A point nearby decided those entries.");
    }
    if (!directions.isEmpty()) {
      notes.add(
          String.format(Locale.ROOT, "The %,d", size)
              + " entries were checked together along random directions. The resolution is"
              + " relative to a direction's slope, in which one entry has only a share.");
      if (verdict() == Verdict.WRONG) {
        notes.add(
            entries(Verdict.WRONG).isEmpty()
                ? "Halving found no single wrong entry: the fault is small and spread over many."
                : "Halving stops after a few wrong entries, so there may be more.");
      } else if (unseen > 0) {
        notes.add("A fault of 1% would not have shown in " + unseen + " of the entries.");
      }
    }
    int kinks = entries(Verdict.KINK).size();
    if (kinks > 0) {
      notes.add(
          count(kinks)
              + " at a kink, where any claim between the one-sided slopes is accepted. The"
              + " resolution leaves kinks out.");
    }
    int undecided = entries(Verdict.INCONCLUSIVE).size();
    if (undecided > 0) {
      notes.add(
          count(undecided)
              + " inconclusive: the function's rounding, noise or domain would hide a fault of 1%"
              + " there.");
    }
    return List.copyOf(notes);
  }

  /** Returns the verdict, the first entries that are not correct, and the notes. */
  public String summary() {
    List<String> lines = new ArrayList<>();
    lines.add(
        String.format(
            Locale.ROOT,
            "The derivative is %s (resolution %.1e, %d evaluations).",
            verdict().name().toLowerCase(Locale.ROOT),
            resolution(),
            evaluations));
    Stream.of(Verdict.WRONG, Verdict.INCONCLUSIVE, Verdict.KINK)
        .flatMap(verdict -> entries(verdict).stream())
        .limit(MOST_DESCRIBED)
        .forEach(entry -> lines.add("  entry " + entry.index() + " is " + entry.describe()));
    lines.addAll(notes());
    suggestedTolerance()
        .ifPresent(
            tolerance ->
                lines.add(
                    String.format(
                        Locale.ROOT,
                        "The largest relative error is %.1e. If low precision or a truncated"
                            + " iteration explains it, use withTolerance(%.0e).",
                        largestRelativeError(),
                        tolerance)));
    return String.join("\n", lines);
  }

  /** Throws an {@link AssertionError} with the summary unless the verdict is correct. */
  public DerivativeReport assertCorrect() {
    if (verdict() != Verdict.CORRECT) {
      throw new AssertionError(summary());
    }
    return this;
  }

  /**
   * Throws an {@link AssertionError} with the summary if the verdict is wrong. This suits
   * properties, whose generators like to land on kinks.
   */
  public DerivativeReport assertNotWrong() {
    if (verdict() == Verdict.WRONG) {
      throw new AssertionError(summary());
    }
    return this;
  }

  private Stream<Entry> all() {
    return Stream.concat(entries.stream(), directions.stream());
  }

  private static double coarsest(Stream<Entry> entries) {
    return entries.mapToDouble(Entry::resolution).max().orElse(Double.POSITIVE_INFINITY);
  }

  private static String count(int entries) {
    return entries == 1 ? "1 entry is" : entries + " entries are";
  }
}
