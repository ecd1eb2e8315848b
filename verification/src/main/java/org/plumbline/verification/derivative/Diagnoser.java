package org.plumbline.verification.derivative;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import org.plumbline.verification.Verdict;
import org.plumbline.verification.derivative.Diagnosis.Kind;

/** Names the pattern that the wrong claims at one point fit: groups first, and then the rest. */
final class Diagnoser {
  /** Relative errors up to this are what single precision leaves after some cancellation. */
  private static final double LOW_PRECISION = 1e-5;

  /** The most entries that are measured again at a second point. */
  private static final int SECOND_POINTS = 4;

  /** The most wrong entries that are searched for a partner, which takes quadratic time. */
  private static final int PARTNERS = 2000;

  private static final int MOST_FINDINGS = 10;

  /** Entries with one ratio of claim to slope. */
  private record Group(Agreement example, BitSet entries) {}

  private final PointCheck check;
  private final Labels labels;
  private final IntFunction<Optional<Agreement>> elsewhere;
  private final NavigableMap<Integer, Agreement> wrong = new TreeMap<>();
  private final Map<Integer, Diagnosis> diagnoses = new HashMap<>();
  private final List<String> findings = new ArrayList<>();
  private int secondPoints;

  /**
   * Diagnoses every claim that was measured by itself and is wrong.
   *
   * @param elsewhere measures an entry at a second point
   */
  Diagnoser(PointCheck check, Labels labels, IntFunction<Optional<Agreement>> elsewhere) {
    this.check = check;
    this.labels = labels;
    this.elsewhere = elsewhere;
    wrong.putAll(check.singles);
    wrong.keySet().removeIf(index -> check.verdict(index) != Verdict.WRONG);
    wrong.forEach((index, claim) -> special(index, claim).ifPresent(d -> diagnoses.put(index, d)));
    BitSet told = new BitSet();
    for (Group group : groups()) {
      if (group.entries().cardinality() > 1) {
        report(group);
        told.or(group.entries());
      }
    }
    wrong.forEach((index, claim) -> diagnoses.computeIfAbsent(index, k -> alone(k, claim)));
    Map<String, BitSet> alike = new HashMap<>();
    wrong.keySet().stream()
        .filter(index -> !told.get(index))
        .forEach(
            k ->
                alike
                    .computeIfAbsent(of(k).orElseThrow().description(), text -> new BitSet())
                    .set(k));
    alike.entrySet().stream()
        .sorted(Map.Entry.comparingByValue((a, b) -> a.nextSetBit(0) - b.nextSetBit(0)))
        .limit(MOST_FINDINGS)
        .forEach(
            e -> findings.add(labels.sentence(labels.names(e.getValue()) + ": " + e.getKey())));
  }

  List<String> findings() {
    return findings;
  }

  Optional<Diagnosis> of(int index) {
    return Optional.ofNullable(diagnoses.get(index));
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

  /** Returns the causes that go before any factor that the entry may share with others. */
  private Optional<Diagnosis> special(int index, Agreement claim) {
    if (!Double.isFinite(claim.claim())) {
      return Optional.of(new Diagnosis(Kind.NOT_FINITE, "the claim is not a finite number"));
    }
    if (check.isAtKink(index)) {
      String text = "the function has a kink here, and no derivatives nearby average to the claim";
      return Optional.of(new Diagnosis(Kind.OUTSIDE_SLOPES, text));
    }
    if (check.rounding.isUnstable(index)) {
      String text = "the claim scatters by more than rounding explains, as when a formula cancels";
      return Optional.of(new Diagnosis(Kind.UNSTABLE, text));
    }
    String mirrored =
        " has the right sum, as for a symmetric matrix: the function and the claim share it out"
            + " differently between the two triangles";
    return partner(other -> fits(claim.claim(), other) && fits(other.claim(), claim))
        .filter(k -> !fits(-claim.claim(), claim))
        .map(k -> new Diagnosis(Kind.SWAPPED, "swapped with " + labels.name(k)))
        .or(
            () ->
                partner(other -> isMirrored(claim, other))
                    .map(
                        k ->
                            new Diagnosis(
                                Kind.SYMMETRIC, "its pair with " + labels.name(k) + mirrored)));
  }

  private Optional<Integer> partner(Predicate<Agreement> test) {
    return wrong.size() > PARTNERS
        ? Optional.empty()
        : wrong.entrySet().stream()
            .filter(other -> test.test(other.getValue()))
            .map(Map.Entry::getKey)
            .findFirst();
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

  private List<Group> groups() {
    List<Group> groups = new ArrayList<>();
    for (DirectionCheck.Scaled scaled : check.directions.scaled) {
      Arrays.stream(scaled.columns()).forEach(groupOf(scaled.agreement(), groups)::set);
    }
    wrong.forEach(
        (index, claim) -> {
          if (!diagnoses.containsKey(index) && hasClearRatio(claim)) {
            groupOf(claim, groups).set(index);
          }
        });
    return groups;
  }

  private static BitSet groupOf(Agreement claim, List<Group> groups) {
    Optional<Group> known = groups.stream().filter(g -> sameRatio(g.example(), claim)).findFirst();
    Group group = known.orElseGet(() -> new Group(claim, new BitSet()));
    if (known.isEmpty() && groups.size() < PARTNERS) {
      groups.add(group);
    }
    return group.entries();
  }

  private void report(Group group) {
    Diagnosis diagnosis = factor(group.example());
    group.entries().stream().filter(wrong::containsKey).forEach(k -> diagnoses.put(k, diagnosis));
    String fault =
        switch (diagnosis.kind()) {
          case FLIPPED_SIGN -> " have a flipped sign";
          case MISSING_TERM -> " are claimed to be 0, but have a slope";
          default -> " are " + factorText(group.example()) + " times the slope";
        };
    if (findings.size() < MOST_FINDINGS) {
      findings.add(labels.sentence(labels.names(group.entries()) + fault));
    }
  }

  private Diagnosis alone(int index, Agreement claim) {
    double share = claim.gap() / claim.size();
    if (share <= LOW_PRECISION) {
      return new Diagnosis(
          Kind.LOW_PRECISION,
          String.format(
              Locale.ROOT, "off by %.1e of its size: low precision, or a small term", share));
    }
    boolean constant =
        claim.claim() != 0
            && hasClearRatio(claim)
            && !fits(-claim.claim(), claim)
            && secondPoints++ < SECOND_POINTS
            && elsewhere.apply(index).filter(other -> sameRatio(claim, other)).isPresent();
    return constant || fits(-claim.claim(), claim) ? factor(claim) : missingTerm(claim);
  }

  private static Diagnosis factor(Agreement claim) {
    if (claim.claim() == 0) {
      return new Diagnosis(Kind.MISSING_TERM, "a missing term: the claim is 0");
    }
    return fits(-claim.claim(), claim)
        ? new Diagnosis(Kind.FLIPPED_SIGN, "a flipped sign")
        : new Diagnosis(
            Kind.CONSTANT_FACTOR,
            "a constant factor: the claim is " + factorText(claim) + " times the slope");
  }

  private static Diagnosis missingTerm(Agreement claim) {
    double lack = claim.slope().middle() - claim.claim();
    return new Diagnosis(
        Kind.MISSING_TERM,
        String.format(Locale.ROOT, "a missing or extra term: the claim lacks %.7g", lack));
  }

  /** Gives the digits that were measured, and at most six. */
  private static String factorText(Agreement claim) {
    int digits = (int) Math.max(2, Math.min(6, -Math.log10(relativeBound(claim))));
    BigDecimal factor = new BigDecimal(ratio(claim), new MathContext(digits)).stripTrailingZeros();
    return Math.abs(factor.scale()) < 10 ? factor.toPlainString() : factor.toString();
  }

  private static double ratio(Agreement claim) {
    return claim.claim() / claim.slope().middle();
  }

  private static double relativeBound(Agreement claim) {
    return (claim.errorBound() + claim.allowance()) / Math.abs(claim.slope().middle());
  }

  private static boolean fits(double value, Agreement claim) {
    return Math.abs(value - claim.slope().middle()) <= claim.errorBound() + claim.allowance();
  }
}
