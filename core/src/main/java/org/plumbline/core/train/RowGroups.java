package org.plumbline.core.train;

import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.plumbline.core.Seeds;
import org.plumbline.core.network.Patterns;

/**
 * Groups of equal rows, numbered in random order. Rows are ranked by a seeded hash of their values,
 * which groups and shuffles them at once, and does not depend on the order they came in.
 */
final class RowGroups {
  private final int[] groupOfRow;
  private final int[] sizes;

  private RowGroups(int[] groupOfRow, int[] sizes) {
    this.groupOfRow = groupOfRow;
    this.sizes = sizes;
  }

  static RowGroups of(Patterns patterns, long seed) {
    int n = patterns.inputs();
    return of(
        patterns.count(),
        n + patterns.outputs(),
        (p, c) -> c < n ? patterns.input(p, c) : patterns.target(p, c - n),
        seed);
  }

  static RowGroups of(int rows, int columns, Patterns.Source cells, long seed) {
    long[] hashes = new long[rows];
    Arrays.fill(hashes, seed);
    for (int c = 0; c < columns; c++) {
      for (int r = 0; r < rows; r++) {
        // Adding zero makes -0 and 0 one value.
        hashes[r] = Seeds.derive(hashes[r], Double.doubleToLongBits(cells.at(r, c) + 0.0));
      }
    }
    long[] ranked = Arrays.stream(hashes).sorted().distinct().toArray();
    int[] groupOfRow = new int[rows];
    int[] sizes = new int[ranked.length];
    for (int r = 0; r < rows; r++) {
      groupOfRow[r] = Arrays.binarySearch(ranked, hashes[r]);
      sizes[groupOfRow[r]]++;
    }
    return new RowGroups(groupOfRow, sizes);
  }

  int count() {
    return sizes.length;
  }

  /** Returns how many groups, from the first on, it takes to hold this many rows. */
  int countCovering(long rows) {
    int groups = 0;
    for (long covered = 0; covered < rows; groups++) {
      covered += sizes[groups];
    }
    return groups;
  }

  /** Returns the rows of the chosen groups, ascending. */
  int[] rows(IntPredicate chosenGroup) {
    return IntStream.range(0, groupOfRow.length)
        .filter(r -> chosenGroup.test(groupOfRow[r]))
        .toArray();
  }
}
