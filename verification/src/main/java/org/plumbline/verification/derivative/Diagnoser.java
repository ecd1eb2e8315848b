package org.plumbline.verification.derivative;

import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import org.plumbline.verification.derivative.Diagnosis.Kind;

/** Names the pattern that a wrong claim fits. */
final class Diagnoser {
  /** Relative errors up to this are what single precision leaves after some cancellation. */
  private static final double LOW_PRECISION = 1e-5;

  /** The most entries that are measured again at a second point. */
  private static final int SECOND_POINTS = 8;

  /** The most wrong entries that are searched for a partner, which takes quadratic time. */
  private static final int PARTNERS = 2000;

  private final Map<Integer, Finding> wrong;
  private final IntFunction<Optional<Finding>> elsewhere;
  private int secondPoints;

  /**
   * Takes the wrong claims by index.
   *
   * @param elsewhere measures an entry at a second point
   */
  Diagnoser(Map<Integer, Finding> wrong, IntFunction<Optional<Finding>> elsewhere) {
    this.wrong = wrong;
    this.elsewhere = elsewhere;
  }

  Diagnosis diagnose(int index, Finding finding) {
    double claim = finding.claim();
    double truth = finding.slope().middle();
    if (!Double.isFinite(claim)) {
      return new Diagnosis(Kind.NOT_FINITE, "the claim is not a finite number");
    }
    if (finding.slope().isKink()) {
      return new Diagnosis(Kind.OUTSIDE_SLOPES, "outside the one-sided slopes of a kink");
    }
    if (fits(-claim, finding)) {
      return new Diagnosis(Kind.FLIPPED_SIGN, "a flipped sign");
    }
    Optional<Integer> partner =
        wrong.entrySet().stream()
            .limit(PARTNERS)
            .filter(e -> fits(claim, e.getValue()) && fits(e.getValue().claim(), finding))
            .map(Map.Entry::getKey)
            .findFirst();
    if (partner.isPresent()) {
      return new Diagnosis(Kind.SWAPPED, "swapped with entry " + partner.get());
    }
    double share = finding.gap() / finding.size();
    if (share <= LOW_PRECISION) {
      return new Diagnosis(
          Kind.LOW_PRECISION,
          String.format(
              Locale.ROOT, "off by %.1e of its size: low precision, or a small term", share));
    }
    if (claim != 0 && finding.resolves(Math.abs(truth)) && isConstantFactor(index, finding)) {
      return new Diagnosis(
          Kind.CONSTANT_FACTOR,
          String.format(
              Locale.ROOT, "a constant factor: the claim is %.6g times the slope", claim / truth));
    }
    return new Diagnosis(
        Kind.MISSING_TERM,
        String.format(Locale.ROOT, "a missing or extra term: the claim lacks %.7g", truth - claim));
  }

  private boolean isConstantFactor(int index, Finding finding) {
    boolean shared =
        wrong.values().stream()
            .limit(PARTNERS)
            .anyMatch(other -> !fits(other.slope().middle(), finding) && sameRatio(finding, other));
    return shared
        || (secondPoints++ < SECOND_POINTS
            && elsewhere.apply(index).filter(other -> sameRatio(finding, other)).isPresent());
  }

  private static boolean sameRatio(Finding one, Finding other) {
    double ratio = one.claim() / one.slope().middle();
    double slack = relativeBound(one) + relativeBound(other);
    return slack < Finding.COARSEST
        && Math.abs(other.claim() / other.slope().middle() - ratio) <= slack * Math.abs(ratio);
  }

  private static double relativeBound(Finding finding) {
    return (finding.errorBound() + finding.allowance()) / Math.abs(finding.slope().middle());
  }

  private static boolean fits(double value, Finding finding) {
    return Math.abs(value - finding.slope().middle()) <= finding.errorBound() + finding.allowance();
  }
}
