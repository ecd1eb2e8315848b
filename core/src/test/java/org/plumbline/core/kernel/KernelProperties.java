package org.plumbline.core.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;
import org.apache.commons.rng.UniformRandomProvider;
import org.plumbline.core.Seeds;
import org.plumbline.core.kernel.internal.Kernel;
import org.plumbline.core.kernel.internal.Kernels;
import org.plumbline.core.network.internal.PatternBlock;

/**
 * The kernels' products against their definitions, in every mix of register tiles. Entries are
 * small whole numbers, so sums are exact in any order and need no tolerance.
 */
@PropertyDefaults(tries = 100, shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
class KernelProperties {
  /** Two of the tallest tiles, and each remainder after them. */
  private static final int MOST_ROWS = 23;

  private static final int MOST_COLUMNS = 11;
  private static final int MOST_PATTERNS = 20;
  private static final int SLOTS = 3400;

  @Property(seed = "31")
  void multiplyIsTheMatrixProduct(@ForAll KernelKind kind, @ForAll long seed) {
    Kernel kernel = Kernels.of(kind == KernelKind.VECTOR, MOST_PATTERNS, 0);
    UniformRandomProvider random = Seeds.stream(seed);
    kernel.cover(1 + random.nextInt(MOST_PATTERNS));
    int width = kernel.width;
    int offset = random.nextInt(5);
    double[][] rows = rows(random, 1, MOST_COLUMNS, width);
    double[][] out = rows(random, 1, MOST_ROWS, width);
    double[] matrix = entries(random, offset + out.length * rows.length);
    kernel.multiply(matrix, offset, rows, out);
    for (int r = 0; r < out.length; r++) {
      int start = offset + r * rows.length;
      double[] expected = new double[width];
      Arrays.setAll(expected, p -> sum(rows.length, k -> matrix[start + k] * rows[k][p]));
      // Adding 0 turns -0 into 0.
      assertThat(Arrays.stream(out[r], 0, width).map(v -> v + 0).toArray()).isEqualTo(expected);
    }
  }

  @Property(seed = "32")
  void productsAreAddedToTheirSlotsAlone(@ForAll KernelKind kind, @ForAll long seed) {
    assertProducts(Kernels.of(kind == KernelKind.VECTOR, 1, SLOTS), Seeds.stream(seed), 1);
  }

  /** From 32 rows and patterns and 16 columns on, the vector kernel transposes. */
  @Property(seed = "33")
  void wideProductsAreToo(@ForAll long seed) {
    Kernel kernel = Kernels.of(true, 1, SLOTS);
    // One kernel, so that its scratch space must grow and be reused.
    assertProducts(kernel, Seeds.stream(seed, 0), 30);
    assertProducts(kernel, Seeds.stream(seed, 1), 48);
    assertProducts(kernel, Seeds.stream(seed, 2), 32);
  }

  private static void assertProducts(Kernel kernel, UniformRandomProvider random, int least) {
    kernel.cover(least + random.nextInt(MOST_PATTERNS));
    int width = kernel.width;
    int slot = random.nextInt(5);
    double[][] left = rows(random, least, MOST_COLUMNS, width);
    double[][] right = rows(random, least, MOST_COLUMNS, width);
    int columns = right.length;
    int first = random.nextInt(2);
    double[] expected = entries(random, SLOTS);
    for (int k = 0; k < SLOTS; k++) {
      kernel.addTo(k, expected[k]);
    }
    for (int k = 0; k < left.length * columns; k++) {
      double[] row = left[k / columns];
      double[] column = right[k % columns];
      expected[slot + k] += k % columns < first ? 0 : 2 * sum(width, p -> row[p] * column[p]);
    }
    kernel.addProducts(slot, left, right, first, columns);
    kernel.addProducts(slot, left, right, first, columns);
    double[] totals = new double[SLOTS];
    kernel.fold(SLOTS, totals);
    // A fold clears the slots, so a second one adds nothing.
    kernel.fold(SLOTS, totals);
    assertThat(totals).isEqualTo(expected);
  }

  private static double sum(int count, IntToDoubleFunction term) {
    return IntStream.range(0, count).mapToDouble(term).reduce(0, Double::sum);
  }

  private static double[][] rows(UniformRandomProvider random, int least, int choices, int width) {
    double[][] rows = new double[least + random.nextInt(choices)][];
    Arrays.setAll(rows, r -> entries(random, PatternBlock.rowLength(width)));
    return rows;
  }

  private static double[] entries(UniformRandomProvider random, int count) {
    return random.ints(count, -99, 100).asDoubleStream().toArray();
  }
}
