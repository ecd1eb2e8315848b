package org.plumbline.verification.montecarlo;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.plumbline.verification.Verdict;

/**
 * The outcome of a {@link MonteCarloCheck}.
 *
 * @param falseAlarmRate the chance that any entry is called wrong when all are right
 */
public record MonteCarloReport(List<MeanEntry> entries, int draws, double falseAlarmRate) {
  /** Returns wrong if any entry is, else correct if all are, else inconclusive. */
  public Verdict verdict() {
    if (entries.stream().anyMatch(entry -> entry.verdict() == Verdict.WRONG)) {
      return Verdict.WRONG;
    }
    return entries.stream().allMatch(entry -> entry.verdict() == Verdict.CORRECT)
        ? Verdict.CORRECT
        : Verdict.INCONCLUSIVE;
  }

  /** Returns the least relative fault that would have been caught in whichever entry it lay. */
  public double resolution() {
    return entries.stream().mapToDouble(MeanEntry::resolution).max().orElseThrow();
  }

  /** Returns, of the entries that share the verdict, the one furthest off in tolerances. */
  public MeanEntry worst() {
    Verdict verdict = verdict();
    return entries.stream()
        .filter(entry -> entry.verdict() == verdict)
        .max(Comparator.comparingDouble(MeanEntry::excess))
        .orElseThrow();
  }

  public String summary() {
    MeanEntry worst = worst();
    return String.format(
        Locale.ROOT,
        "The closed form is %s (resolution %.1e, %d draws, false-alarm rate %.1e). Entry %d:"
            + " claimed %.9g, mean %.9g +/- %.1e.",
        verdict().name().toLowerCase(Locale.ROOT),
        resolution(),
        draws,
        falseAlarmRate,
        worst.index(),
        worst.claimed(),
        worst.mean(),
        worst.tolerance());
  }

  /** Throws an {@link AssertionError} with the summary unless the verdict is correct. */
  public MonteCarloReport assertCorrect() {
    if (verdict() != Verdict.CORRECT) {
      throw new AssertionError(summary());
    }
    return this;
  }
}
