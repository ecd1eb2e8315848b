package org.plumbline.verification.audit.checks;

import java.util.Locale;
import java.util.function.Function;
import java.util.function.LongFunction;

/**
 * One claim, stated once for the audit and for the properties. The audit draws its cases from
 * consecutive seeds; a property generates them within the same limits, and shrinks one that fails.
 *
 * @param <T> the type of its cases
 * @param name unique, in lower case, as "group/what"
 * @param formula the closed form under test
 * @param oracle what the formula is compared with
 * @param trials how many cases the audit tries
 * @param claim measures the formula's error on a case, on any thread
 */
public record Check<T>(
    String name,
    String formula,
    String oracle,
    int trials,
    LongFunction<T> cases,
    Function<T, Discrepancy> claim) {
  /** Measures the formula's error on the case of a seed. */
  public Discrepancy trial(long seed) {
    return claim.apply(cases.apply(seed));
  }

  static String label(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
