package org.plumbline.core.kernel.internal;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;

/** The vector shape in use. Its fields are constants to the JIT, which vector code depends on. */
final class Lanes {
  /**
   * The processor's widest shape, up to the 8 lanes that rows are padded for. The test property
   * asks for 8 on any processor, which the JDK then imitates slowly.
   */
  static final VectorSpecies<Double> SPECIES =
      DoubleVector.SPECIES_PREFERRED.length() > 8 || Boolean.getBoolean("plumbline.eightLanes")
          ? DoubleVector.SPECIES_512
          : DoubleVector.SPECIES_PREFERRED;

  static final int LANES = SPECIES.length();

  /**
   * Whether {@code fma} may be used: without the instruction, the JDK imitates it with BigDecimal.
   * The test stands at each use, since the JIT stops inlining helpers once a compilation has grown
   * large, and then boxes every vector passed to them.
   */
  static final boolean FUSED = JvmFlags.hasFusedMultiplyAdd();

  /**
   * Whether the largest tiles pay: 8 lanes come with 32 registers, fewer maybe with 16. The test
   * property reaches them on any processor.
   */
  static final boolean MANY_REGISTERS =
      FUSED && (LANES == 8 || Boolean.getBoolean("plumbline.largeTiles"));

  /**
   * A mask that changes no index into a block, but makes the JIT check each. It then leaves a tile
   * as it is written; unrolled and reordered, the tile would spill and take twice as long.
   */
  static final int OPAQUE = 0xffff;

  private Lanes() {}

  /** Returns the whole vectors' worth of entries that cover {@code count}. */
  static int width(int count) {
    return (count + LANES - 1) & -LANES;
  }

  /** Adds up one slot's lanes, in a fixed order. */
  static double sum(double[] sums, int slot) {
    int at = slot * LANES;
    double sum = sums[at];
    for (int lane = 1; lane < LANES; lane++) {
      sum += sums[at + lane];
    }
    return sum;
  }
}
