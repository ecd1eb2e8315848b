package org.plumbline.verification.derivative;

import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.plumbline.verification.derivative.Diagnosis.Symptom;

/** Finds the faults that need no slope: claims that contradict other claims of the same code. */
final class Consistency {
  private static final String STALE = "it depends on the request before, as from a stale cache";

  /** The entries whose claims are not a function of the point. */
  final BitSet entries = new BitSet();

  /** Why not, if there are any. */
  @Nullable Diagnosis fault;

  /** Whether two calls at the point gave the same values, bit for bit. */
  boolean valuesRepeat = true;

  /** Whether they differ by more than rounding, which excuses claims that differ too. */
  boolean valuesAreRandom;

  private final BasePoint base;
  private final double[] largest;

  Consistency(BasePoint base) {
    this.base = base;
    largest = base.largestEffects(base.claims);
  }

  /** Asks for the claims twice in a row, and again after another point. */
  void repeat(double[] other) {
    double[] second = base.claimsAt(base.point.clone());
    double[] otherValues = base.valuesAt(other.clone());
    double[] otherEffects = base.largestEffects(base.claimsAt(other));
    Arrays.setAll(largest, row -> Math.max(largest[row], otherEffects[row]));
    double[] third = base.claimsAt(base.point.clone());
    double[] values = base.valuesAt(base.point.clone());
    for (int row = 0; row < values.length; row++) {
      double change = Math.abs(values[row] - base.values[row]);
      double size = Math.abs(otherValues[row] - base.values[row]) + Math.abs(base.values[row]);
      valuesRepeat &= change == 0;
      valuesAreRandom |= change > ClaimRounding.explained(0, size, base.function.epsilon());
    }
    compare(
        second,
        differing(second).allMatch(k -> !differs(k, second[k] / 2))
            ? "it doubles when asked for twice, so it accumulates"
            : "two calls in a row differ, as from a data race, a random draw or memory that is not"
                + " cleared");
    compare(third, STALE);
  }

  /** Asks for the claims once more, right after those at a multiple of the point. */
  void repeatAfter(double factor) {
    if (fault == null) {
      base.claimsAt(Arrays.stream(base.point).map(x -> factor * x).toArray());
      compare(base.claimsAt(base.point.clone()), STALE);
    }
  }

  /** Compares one more product with the rows, which came from products with unit vectors. */
  void compareProduct(Products products, SlopeMeter meter) {
    double[] miss = products.weighted(base.point.clone());
    double[] allowed = new double[miss.length];
    for (int k = 0; k < base.claims.length; k++) {
      double weight = products.summed ? 1 : products.weights[products.factor(k)];
      // A value with more noise than doubles have may pass through float32.
      boolean precise = base.point.length > 1 && meter.isPrecise(k / base.columns);
      double epsilon = precise ? base.function.epsilon() : Math.ulp(1f);
      double size = Math.max(Math.abs(base.claims[k]), base.sizes[k]);
      double dust = ClaimRounding.PASSED_ON * epsilon * Math.abs(base.values[k / base.columns]);
      miss[products.place(k)] -= weight * base.sums[k];
      allowed[products.place(k)] +=
          Math.abs(weight) * (allowed(k, size, epsilon) + base.slopeFor(dust, k));
    }
    for (int k = 0; k < base.claims.length; k++) {
      double most = allowed[products.place(k)];
      entries.set(k, Double.isFinite(most) && !(Math.abs(miss[products.place(k)]) <= most));
    }
    String text = "the product is not linear in the vector that it is given";
    fault = entries.isEmpty() ? null : new Diagnosis(Symptom.NOT_LINEAR, text);
  }

  private void compare(double[] claims, String cause) {
    if (fault == null) {
      differing(claims).forEach(entries::set);
      String text = "the claim does not repeat: " + cause;
      fault = entries.isEmpty() ? null : new Diagnosis(Symptom.NOT_REPEATABLE, text);
    }
  }

  private IntStream differing(double[] claims) {
    return IntStream.range(0, claims.length).filter(k -> differs(k, claims[k]));
  }

  private boolean differs(int index, double claim) {
    double most = allowed(index, Math.abs(base.claims[index]), base.function.epsilon());
    return Double.compare(base.claims[index], claim) != 0
        && !(Math.abs(claim - base.claims[index]) <= most);
  }

  /** Sums in parallel may round differently each time. */
  private double allowed(int index, double size, double epsilon) {
    double inRow = base.slopeFor(largest[index / base.columns], index);
    return ClaimRounding.explained(size, inRow, epsilon) + base.options.allowance(size);
  }
}
