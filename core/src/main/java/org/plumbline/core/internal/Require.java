package org.plumbline.core.internal;

/** Argument checks. Each accepts the good case only, so NaN fails, and names the bad value. */
public final class Require {
  private Require() {}

  /** Returns the value if it is at least {@code least}. */
  public static int atLeast(String name, int value, int least) {
    if (value >= least) {
      return value;
    }
    throw new IllegalArgumentException(name + " must be at least " + least + ", but is " + value);
  }

  /** Returns the value if it is finite and not negative. */
  public static double nonNegative(String name, double value) {
    if (value >= 0 && Double.isFinite(value)) {
      return value;
    }
    throw new IllegalArgumentException(name + " must be finite and at least 0, but is " + value);
  }

  /** Returns the value if it is finite and above zero. */
  public static double positive(String name, double value) {
    if (value > 0 && Double.isFinite(value)) {
      return value;
    }
    throw new IllegalArgumentException(name + " must be finite and above 0, but is " + value);
  }

  /** Returns the array if it has the expected length. */
  public static double[] length(String name, double[] values, int expected) {
    if (values.length == expected) {
      return values;
    }
    throw new IllegalArgumentException(
        name + " must have length " + expected + ", but has length " + values.length);
  }

  /** Returns the array if every entry is finite. */
  public static double[] finite(String name, double[] values) {
    // A sum is finite only if its terms are, and one test for eight entries is the quicker.
    int k = 0;
    while (k < values.length - 7
        && Double.isFinite(sumOfFour(values, k) + sumOfFour(values, k + 4))) {
      k += 8;
    }
    for (; k < values.length; k++) {
      if (!Double.isFinite(values[k])) {
        throw new IllegalArgumentException(
            name + "[" + k + "] must be finite, but is " + values[k]);
      }
    }
    return values;
  }

  private static double sumOfFour(double[] values, int k) {
    return (values[k] + values[k + 1]) + (values[k + 2] + values[k + 3]);
  }

  /** Returns the array if it has the expected length and every entry is finite. */
  public static double[] finite(String name, double[] values, int expectedLength) {
    return finite(name, length(name, values, expectedLength));
  }
}
