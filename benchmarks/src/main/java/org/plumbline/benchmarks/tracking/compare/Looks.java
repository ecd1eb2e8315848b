package org.plumbline.benchmarks.tracking.compare;

import java.util.Arrays;

/**
 * When a sequential test looks at its data, and what share of its level each look may spend. The
 * shares sum to 1, so by Bonferroni's inequality p / share is a valid p-value at whichever look the
 * measuring stops, and for whatever reason.
 */
public final class Looks {
  /** Each look has about half as many pairs again as the one before. */
  private static final int[] PAIRS = {2, 3, 5, 8, 12, 18, 27, 40, 60, 90, 135, 200, 300, 450};

  private static final double[] SHARES = {
    0.02, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.02, 0.02, 0.02, 0.02
  };

  private Looks() {}

  /** Tells whether a look falls at so many pairs. */
  public static boolean isLook(int pairs) {
    return Arrays.binarySearch(PAIRS, pairs) >= 0;
  }

  /** Returns the pairs of the next look, or those of the last if none is left. */
  public static int after(int pairs) {
    return PAIRS[index(pairs + 1)];
  }

  /** Returns the share of the look at so many pairs. One that was cut short keeps its share. */
  public static double share(int pairs) {
    return SHARES[index(pairs)];
  }

  private static int index(int pairs) {
    int found = Arrays.binarySearch(PAIRS, pairs);
    return Math.min(found < 0 ? -found - 1 : found, PAIRS.length - 1);
  }
}
