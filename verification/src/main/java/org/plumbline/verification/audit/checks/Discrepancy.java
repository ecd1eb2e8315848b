package org.plumbline.verification.audit.checks;

import java.util.stream.Stream;
import org.plumbline.verification.audit.oracle.AuditCase;
import org.plumbline.verification.audit.oracle.Implementation;
import org.plumbline.verification.audit.oracle.NetworkQuantity;

/**
 * What one trial of a {@link Check} found.
 *
 * @param error the distance from the oracle; NaN counts as infinite
 * @param tolerance the largest error that a right formula can show, in the same unit; infinite when
 *     the trial could not tell
 * @param where the case, in a few words
 */
public record Discrepancy(double error, double tolerance, String where) {
  /**
   * Two right float64 programs differ by the rounding of each term, 1e-16, times what saturation
   * and cancellation add, which stays below 1e5 on the audit's cases.
   */
  public static final double ROUNDING = 1e-11;

  /** Turns a NaN error into an infinite one, so that it cannot pass. */
  public Discrepancy {
    error = Double.isNaN(error) ? Double.POSITIVE_INFINITY : error;
  }

  /** Returns the result of a trial that could not tell right from wrong. */
  public static Discrepancy undecided(String where) {
    return new Discrepancy(0, Double.POSITIVE_INFINITY, where);
  }

  /**
   * Returns ‖claimed − expected‖ / max(‖expected‖, floor) in the 2-norm, or ‖claimed‖ when that
   * divisor is 0.
   *
   * @param floor the size of the terms that may have cancelled in the expected value, or 0
   */
  public static double distance(double[] claimed, double[] expected, double floor) {
    if (claimed.length != expected.length) {
      return Double.POSITIVE_INFINITY;
    }
    double distance = 0;
    double size = 0;
    for (int k = 0; k < expected.length; k++) {
      distance = Math.hypot(distance, claimed[k] - expected[k]);
      size = Math.hypot(size, expected[k]);
    }
    size = Math.max(size, floor);
    double relative = size == 0 ? distance : distance / size;
    return Double.isNaN(relative) ? Double.POSITIVE_INFINITY : relative;
  }

  /** Compares up to rounding. Inputs are of size 1, so a smaller result may have cancelled. */
  static Discrepancy of(double[] claimed, double[] expected, String where) {
    return of(claimed, expected, 1, where);
  }

  private static Discrepancy of(double[] claimed, double[] expected, double floor, String where) {
    int worst = 0;
    for (int k = 0; k < expected.length; k++) {
      boolean further =
          Math.abs(claimed[k] - expected[k]) > Math.abs(claimed[worst] - expected[worst]);
      worst = further || Double.isNaN(claimed[k]) ? k : worst;
    }
    Discrepancy found = new Discrepancy(distance(claimed, expected, floor), ROUNDING, where);
    return found.showing(worst, claimed[worst], expected[worst]);
  }

  static Discrepancy of(double claimed, double expected, String where) {
    return of(new double[] {claimed}, new double[] {expected}, where);
  }

  /** Returns the worst distance between two implementations, over the quantities offered. */
  static Discrepancy between(
      Implementation subject, Implementation oracle, AuditCase at, NetworkQuantity... asked) {
    Discrepancy worst = undecided(at.name());
    for (NetworkQuantity q : Stream.of(asked).filter(each -> each.isOffered(at)).toList()) {
      String where = at.name() + ", " + Check.label(q);
      // A curvature may cancel, and patterns that repeat multiply its terms and their rounding.
      int repeats = Math.max(1, at.patterns().size() / CaseSpace.PERIOD);
      double floor = q == NetworkQuantity.CURVATURE ? repeats : 1;
      worst = worst.worse(of(subject.compute(q, at), oracle.compute(q, at), floor, where));
    }
    return worst;
  }

  /** Adds to a failure the entry that is furthest off, with both its values. */
  Discrepancy showing(int entry, double claimed, double expected) {
    if (!failed()) {
      return this;
    }
    String values = ": entry " + entry + " is " + claimed + ", but should be " + expected;
    return new Discrepancy(error, tolerance, where + values);
  }

  /** Returns whether the trial could tell right from wrong. */
  public boolean decided() {
    return tolerance < Double.POSITIVE_INFINITY;
  }

  public boolean failed() {
    return error > tolerance;
  }

  double margin() {
    return error == 0 || !decided() ? 0 : error / tolerance;
  }

  /** Returns whichever is nearer to failing, or further past it. A decided one comes first. */
  public Discrepancy worse(Discrepancy other) {
    return !decided() || other.margin() > margin() ? other : this;
  }
}
