package org.plumbline.core.train;

import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.plumbline.core.Seeds;
import org.plumbline.core.internal.Require;
import org.plumbline.core.network.Patterns;

/** A partition of the patterns for cross-validation, which keeps repeated rows in one fold. */
record Folds(Patterns all, int[] groups, int count) {
  /** Asks for as many folds as there are different rows. */
  static final int LEAVE_ONE_OUT = Integer.MAX_VALUE;

  static Folds of(Patterns all, int wanted, long seed) {
    int n = all.inputs();
    Patterns.Source cells = (p, c) -> c < n ? all.input(p, c) : all.target(p, c - n);
    int[] groups = groups(all.count(), n + all.outputs(), cells, seed);
    int different = Arrays.stream(groups).max().orElseThrow() + 1;
    Require.that(different > 1, "cross-validation needs two different rows; add rows, or give mu");
    return new Folds(all, groups, Math.min(wanted, different));
  }

  /**
   * Ranks the rows by a seeded hash of their values. That groups equal rows and shuffles the groups
   * at once, and does not depend on the order that they came in.
   */
  static int[] groups(int rows, int columns, Patterns.Source cells, long seed) {
    long[] hashes = new long[rows];
    Arrays.fill(hashes, seed);
    for (int c = 0; c < columns; c++) {
      for (int r = 0; r < rows; r++) {
        // Adding zero makes -0 and 0 one value.
        hashes[r] = Seeds.derive(hashes[r], Double.doubleToLongBits(cells.at(r, c) + 0.0));
      }
    }
    long[] ranked = Arrays.stream(hashes).sorted().distinct().toArray();
    return Arrays.stream(hashes).mapToInt(hash -> Arrays.binarySearch(ranked, hash)).toArray();
  }

  static int[] rows(int[] groups, IntPredicate chosen) {
    return IntStream.range(0, groups.length).filter(r -> chosen.test(groups[r])).toArray();
  }

  Patterns training(int fold) {
    return all.select(rows(groups, group -> group % count != fold));
  }

  Patterns heldOut(int fold) {
    return all.select(rows(groups, group -> group % count == fold));
  }
}
