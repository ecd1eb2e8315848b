package org.plumbline.verification.audit;

import org.plumbline.verification.Verdict;

/**
 * The outcome of one check, shown by the trial that came nearest to failing or went furthest past.
 *
 * @param formula the closed form under test
 * @param oracle what it was compared with
 * @param error that trial's distance from the oracle
 * @param tolerance the largest error that a right formula can show in that trial
 * @param seed replays that trial, through {@link Audit#replay}
 * @param where that trial's case
 * @param trials how many trials reached a verdict
 */
public record CheckResult(
    String name,
    Verdict verdict,
    String formula,
    String oracle,
    double error,
    double tolerance,
    long seed,
    String where,
    int trials) {
  /** Returns error / tolerance, which is above 1 exactly when the verdict is wrong. */
  public double margin() {
    return error == 0 ? 0 : error / tolerance;
  }
}
