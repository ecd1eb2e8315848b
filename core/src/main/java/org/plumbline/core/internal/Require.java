package org.plumbline.core.internal;

import static java.lang.Double.isFinite;

import java.util.Locale;

/** Argument checks. Each accepts the good case only, so NaN fails, and names the bad value. */
public final class Require {
  private Require() {}

  /** Refuses with a formatted message. It boxes the values, so it is not for a hot path. */
  public static void that(boolean holds, String message, Object... values) {
    if (!holds) {
      throw new IllegalArgumentException(String.format(Locale.ROOT, message, values));
    }
  }

  public static int atLeast(String name, int value, int least) {
    that(value >= least, "%s must be at least %s, but is %s", name, least, value);
    return value;
  }

  public static double nonNegative(String name, double value) {
    that(value >= 0 && isFinite(value), "%s must be finite and at least 0, but is %s", name, value);
    return value;
  }

  public static double positive(String name, double value) {
    that(value > 0 && isFinite(value), "%s must be finite and above 0, but is %s", name, value);
    return value;
  }

  public static double[] length(String name, double[] values, int expected) {
    if (values.length == expected) {
      return values;
    }
    throw new IllegalArgumentException(
        name + " must have length " + expected + ", but has length " + values.length);
  }

  public static double[] finite(String name, double[] values) {
    // A sum is finite only if its terms are, and one test for eight entries is the quicker.
    int k = 0;
    while (k < values.length - 7 && isFinite(sumOfFour(values, k) + sumOfFour(values, k + 4))) {
      k += 8;
    }
    for (; k < values.length; k++) {
      if (!isFinite(values[k])) {
        throw new IllegalArgumentException(
            name + "[" + k + "] must be finite, but is " + values[k]);
      }
    }
    return values;
  }

  private static double sumOfFour(double[] values, int k) {
    return (values[k] + values[k + 1]) + (values[k + 2] + values[k + 3]);
  }

  public static double[] finite(String name, double[] values, int expectedLength) {
    return finite(name, length(name, values, expectedLength));
  }
}
