package org.plumbline.verification.derivative;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.plumbline.verification.Verdict;
import org.plumbline.verification.derivative.Diagnosis.Symptom;

/** Names the pattern that each wrong claim at one point fits. */
final class Diagnoser {
  /** Relative errors up to this are what single precision leaves after some cancellation. */
  private static final double LOW_PRECISION = 1e-5;

  /** The most entries that are measured again at a second point. */
  private static final int SECOND_POINTS = 4;

  /** The most wrong entries that each is compared with. */
  private static final int PARTNERS = 1000;

  static final String FACTOR = "a constant factor: the claim is ";

  private static final String PAIR =
      " has the right sum, as for a symmetric matrix: the function and the claim share it out"
          + " differently between the two triangles";

  private final Evidence evidence;
  private final PointCheck check;
  private final @Nullable Diagnosis[] diagnoses;
  private final Map<Integer, Agreement> wrong;

  /** Groups and claims whose ratio to the slope is clear. */
  private final List<Agreement> ratios = new ArrayList<>();

  private int secondPoints;

  Diagnoser(Evidence evidence, PointCheck check) {
    this.evidence = evidence;
    this.check = check;
    diagnoses = new Diagnosis[check.errors.length];
    for (DirectionCheck.Scaled group : check.directions.scaled) {
      ratios.add(group.agreement());
      Diagnosis diagnosis = factor(alike(group.agreement()).get(0));
      Arrays.stream(group.columns()).forEach(k -> diagnoses[k] = diagnosis);
    }
    wrong = new LinkedHashMap<>(check.singles);
    wrong.keySet().removeIf(k -> check.verdict(k) != Verdict.WRONG || check.isAtKink(k));
    wrong.values().stream().filter(Diagnoser::hasClearRatio).limit(PARTNERS).forEach(ratios::add);
    wrong.forEach((index, claim) -> diagnoses[index] = diagnose(index, claim));
  }

  /** Returns the diagnosis of a wrong claim, which has none of its own at a kink. */
  Diagnosis of(int index) {
    Diagnosis diagnosis = diagnoses[index];
    String text = "the function has a kink here, and no derivatives nearby average to the claim";
    return diagnosis == null ? new Diagnosis(Symptom.OUTSIDE_SLOPES, text) : diagnosis;
  }

  /** Returns whether the ratio of claim to slope is well measured, and far from 1. */
  static boolean hasClearRatio(Agreement claim) {
    double miss = Math.abs(ratio(claim) - 1);
    return miss > LOW_PRECISION && relativeBound(claim) < Agreement.COARSEST * Math.min(1, miss);
  }

  static boolean sameRatio(Agreement one, Agreement other) {
    double slack = relativeBound(one) + relativeBound(other);
    return slack < 2 * Agreement.COARSEST
        && Math.abs(ratio(other) - ratio(one)) <= slack * Math.abs(ratio(one));
  }

  private Diagnosis diagnose(int index, Agreement claim) {
    if (!Double.isFinite(claim.claim())) {
      return new Diagnosis(Symptom.NOT_FINITE, "the claim is not a finite number");
    }
    if (check.rounding.unstable.get(index)) {
      String text = "the claim scatters by more than rounding explains, as when a formula cancels";
      return new Diagnosis(Symptom.UNSTABLE, text);
    }
    if (claim.fits(-claim.claim())) {
      return factor(claim);
    }
    for (int k : wrong.keySet().stream().limit(PARTNERS).toList()) {
      Agreement other = wrong.getOrDefault(k, claim);
      if (other.fits(claim.claim()) && claim.fits(other.claim())) {
        return new Diagnosis(Symptom.SWAPPED, "swapped with " + evidence.labels.name(k));
      }
      if (isMirrored(claim, other)) {
        return new Diagnosis(Symptom.SYMMETRIC, "its pair with " + evidence.labels.name(k) + PAIR);
      }
    }
    return byRatio(index, claim);
  }

  /** A ratio is a constant factor if another entry has it too, or this one at a second point. */
  private Diagnosis byRatio(int index, Agreement claim) {
    List<Agreement> alike = hasClearRatio(claim) ? alike(claim) : List.of();
    if (alike.size() > 1) {
      return factor(alike.get(0));
    }
    boolean again = !alike.isEmpty() && claim.claim() != 0 && secondPoints++ < SECOND_POINTS;
    if (again && sameRatio(claim, evidence.elsewhere(index))) {
      return factor(claim);
    }
    double share = claim.gap() / claim.size();
    double lack = claim.slope().middle() - claim.claim();
    if (share <= LOW_PRECISION) {
      String size = String.format(Locale.ROOT, "off by %.1e of its size", share);
      return new Diagnosis(Symptom.LOW_PRECISION, size + ": low precision, or a small term");
    }
    String text = String.format(Locale.ROOT, "a missing or extra term: the claim lacks %.7g", lack);
    return new Diagnosis(Symptom.MISSING_TERM, text);
  }

  private List<Agreement> alike(Agreement claim) {
    return ratios.stream().filter(other -> sameRatio(other, claim)).limit(2).toList();
  }

  /** One of claim and slope is equal in both entries, and the other has it all in one of them. */
  private static boolean isMirrored(Agreement one, Agreement other) {
    double bound = one.errorBound() + other.errorBound() + one.allowance() + other.allowance();
    double slope = one.slope().middle();
    double otherSlope = other.slope().middle();
    return Math.abs(one.claim() + other.claim() - slope - otherSlope) <= bound
        && Math.abs(one.claim() + other.claim()) > bound
        && (one.claim() - slope) * (other.claim() - otherSlope) < 0
        && Math.min(Math.abs(one.claim() - other.claim()), Math.abs(slope - otherSlope)) <= bound;
  }

  /** Gives the digits of the factor that were measured, and at most six. */
  private static Diagnosis factor(Agreement claim) {
    if (claim.claim() == 0) {
      return new Diagnosis(Symptom.MISSING_TERM, "a missing term: the claim is 0");
    }
    if (claim.fits(-claim.claim())) {
      return new Diagnosis(Symptom.FLIPPED_SIGN, "a flipped sign");
    }
    int digits = (int) Math.max(2, Math.min(6, -Math.log10(relativeBound(claim))));
    BigDecimal factor = new BigDecimal(ratio(claim), new MathContext(digits)).stripTrailingZeros();
    String text = Math.abs(factor.scale()) < 10 ? factor.toPlainString() : factor.toString();
    return new Diagnosis(Symptom.CONSTANT_FACTOR, FACTOR + text + " times the slope");
  }

  private static double ratio(Agreement claim) {
    return claim.claim() / claim.slope().middle();
  }

  private static double relativeBound(Agreement claim) {
    return (claim.errorBound() + claim.allowance()) / Math.abs(claim.slope().middle());
  }
}
