package org.plumbline.verification.derivative;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Optional;
import java.util.function.IntPredicate;
import org.plumbline.verification.derivative.Diagnosis.Kind;

/** Finds the faults that need no slope: claims that contradict other claims of the same code. */
final class Consistency {
  /** Entries whose claims are not a function of the point, and why. */
  record Fault(BitSet entries, Diagnosis diagnosis) {}

  /** What the user's code gives for the sum of a matrix's rows with some weights. */
  record Product(double[] weights, double[] result) {}

  private final BasePoint base;
  private final DerivativeOptions options;
  private final double[] largest;
  private boolean valuesRepeat = true;
  private boolean valuesAreRandom;

  Consistency(BasePoint base, DerivativeOptions options) {
    this.base = base;
    this.options = options;
    largest = base.largestEffects(base.claims);
  }

  /** Returns whether two calls at the point gave the same values, bit for bit. */
  boolean valuesRepeat() {
    return valuesRepeat;
  }

  /** Returns whether they differ by more than rounding, which excuses claims that differ too. */
  boolean valuesAreRandom() {
    return valuesAreRandom;
  }

  /** Asks for the claims twice in a row, and again after another point. */
  Optional<Fault> repeat(double[] other) {
    double[] second = base.function.claims(base.point.clone());
    double[] otherValues = base.function.values(other.clone());
    double[] otherEffects = base.largestEffects(base.function.claims(other));
    Arrays.setAll(largest, row -> Math.max(largest[row], otherEffects[row]));
    double[] third = base.function.claims(base.point.clone());
    double[] values = base.function.values(base.point.clone());
    for (int row = 0; row < values.length; row++) {
      double change = Math.abs(values[row] - base.values[row]);
      double size = Math.abs(otherValues[row] - base.values[row]) + Math.abs(base.values[row]);
      valuesRepeat &= change == 0;
      valuesAreRandom |= change > ClaimRounding.explained(0, size, epsilon());
    }
    BitSet atOnce = differing(second);
    if (atOnce.isEmpty()) {
      return stale(third);
    }
    boolean doubled = atOnce.stream().allMatch(k -> !differs(k, second[k] / 2));
    return fault(
        atOnce,
        doubled
            ? "the claim does not repeat: it doubles when asked for twice, so it accumulates"
            : "the claim does not repeat: two calls in a row differ, as from a data race, a random"
                + " draw or memory that is not cleared");
  }

  /** Asks for the claims once more, right after those at another point. */
  Optional<Fault> repeatAfter(double[] other) {
    base.function.claims(other);
    return stale(base.function.claims(base.point.clone()));
  }

  /**
   * Compares a product with the same sum of the matrix's rows.
   *
   * @param precise whether an entry's value is good to float64; if not, it may pass through float32
   */
  Optional<Fault> linearity(Product given, IntPredicate precise) {
    double[] weights = given.weights();
    double[] product = given.result();
    int columns = base.function.columns();
    BitSet entries = new BitSet();
    for (int column = 0; column < columns; column++) {
      double sum = 0;
      double allowed = 0;
      for (int row = 0; row < weights.length; row++) {
        int index = row * columns + column;
        sum += weights[row] * base.claims[index];
        allowed +=
            Math.abs(weights[row]) * allowed(index, precise.test(index) ? epsilon() : Math.ulp(1f));
      }
      entries.set(column, Double.isFinite(sum) && !(Math.abs(product[column] - sum) <= allowed));
    }
    String text = "the product is not linear in the vector that it is given";
    return Optional.of(new Fault(entries, new Diagnosis(Kind.NOT_LINEAR, text)))
        .filter(fault -> !entries.isEmpty());
  }

  private Optional<Fault> stale(double[] claims) {
    return fault(
        differing(claims),
        "the claim does not repeat: it depends on the request before, as from a stale cache");
  }

  private static Optional<Fault> fault(BitSet entries, String text) {
    return entries.isEmpty()
        ? Optional.empty()
        : Optional.of(new Fault(entries, new Diagnosis(Kind.NOT_REPEATABLE, text)));
  }

  private BitSet differing(double[] claims) {
    BitSet entries = new BitSet();
    for (int k = 0; k < claims.length; k++) {
      if (differs(k, claims[k])) {
        entries.set(k);
      }
    }
    return entries;
  }

  private boolean differs(int index, double claim) {
    double first = base.claims[index];
    return Double.compare(first, claim) != 0
        && !(Math.abs(claim - first) <= allowed(index, epsilon()));
  }

  /** Sums in parallel may round differently each time. */
  private double allowed(int index, double epsilon) {
    double claim = base.claims[index];
    double inRow = base.slopeFor(largest[index / base.function.columns()], index);
    return ClaimRounding.explained(Math.abs(claim), inRow, epsilon) + options.allowance(claim);
  }

  private double epsilon() {
    return base.function.counter().epsilon();
  }
}
