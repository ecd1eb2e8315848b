package org.plumbline.verification.audit.internal;

import org.plumbline.verification.Verdict;
import org.plumbline.verification.derivative.DerivativeReport;
import org.plumbline.verification.derivative.Entry;
import org.plumbline.verification.montecarlo.MeanEntry;
import org.plumbline.verification.montecarlo.MonteCarloReport;

/**
 * What one trial of a {@link Check} found.
 *
 * @param error the distance from the oracle; NaN counts as infinite
 * @param tolerance the largest error that a right formula can show, in the same unit; infinite when
 *     the trial could not tell
 * @param where the case, in a few words
 */
public record Measurement(double error, double tolerance, String where) {
  /** Turns a NaN error into an infinite one, so that it cannot pass. */
  public Measurement {
    error = Double.isNaN(error) ? Double.POSITIVE_INFINITY : error;
  }

  /** Returns the measurement of a trial that could not tell right from wrong. */
  public static Measurement undecided(String where) {
    return new Measurement(0, Double.POSITIVE_INFINITY, where);
  }

  /** Returns the entry that is furthest from its differences, in tolerances. */
  public static Measurement of(DerivativeReport report, String where) {
    Entry worst = report.worst();
    return of(report.verdict(), worst.error(), worst.tolerance(), where);
  }

  /** Returns the entry that is furthest from its mean, in tolerances. */
  public static Measurement of(MonteCarloReport report, String where) {
    MeanEntry worst = report.worst();
    return of(report.verdict(), worst.error(), worst.tolerance(), where);
  }

  private static Measurement of(Verdict verdict, double error, double tolerance, String where) {
    if (verdict == Verdict.INCONCLUSIVE) {
      return undecided(where);
    }
    // A claim that is not finite is wrong even where there is no estimate to bound.
    return new Measurement(error, Double.isFinite(tolerance) ? tolerance : 0, where);
  }

  /**
   * Measures ‖claimed − expected‖ / max(‖expected‖, floor) in the 2-norm, or ‖claimed‖ when that
   * divisor is 0.
   *
   * @param floor the size of the terms that may have cancelled in the expected value, or 0
   */
  public static Measurement relative(
      double[] claimed, double[] expected, double floor, double tolerance, String where) {
    if (claimed.length != expected.length) {
      return new Measurement(Double.POSITIVE_INFINITY, tolerance, where);
    }
    double distance = 0;
    double size = 0;
    for (int k = 0; k < expected.length; k++) {
      distance = Math.hypot(distance, claimed[k] - expected[k]);
      size = Math.hypot(size, expected[k]);
    }
    size = Math.max(size, floor);
    return new Measurement(size == 0 ? distance : distance / size, tolerance, where);
  }

  /** Returns whether the trial could tell right from wrong. */
  public boolean decided() {
    return tolerance < Double.POSITIVE_INFINITY;
  }

  /** Returns whether the error exceeds the tolerance. */
  public boolean failed() {
    return error > tolerance;
  }

  /** Returns error / tolerance, which is above 1 exactly when the trial failed. */
  public double margin() {
    return error == 0 || !decided() ? 0 : error / tolerance;
  }

  /** Returns whichever is nearer to failing, or further past it. A decided one comes first. */
  public Measurement worse(Measurement other) {
    return !decided() || other.margin() > margin() ? other : this;
  }
}
