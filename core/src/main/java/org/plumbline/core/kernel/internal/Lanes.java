package org.plumbline.core.kernel.internal;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;

/** The vector shape in use. Its fields are constants to the JIT, which vector code depends on. */
final class Lanes {
  /** The processor's widest shape, up to the 8 lanes that rows are padded for. */
  static final VectorSpecies<Double> SPECIES =
      DoubleVector.SPECIES_PREFERRED.length() > 8
          ? DoubleVector.SPECIES_512
          : DoubleVector.SPECIES_PREFERRED;

  static final int LANES = SPECIES.length();

  /** Without the instruction, the JDK imitates a fused multiply-add with BigDecimal. */
  private static final boolean FUSED = JvmFlags.hasFusedMultiplyAdd();

  private Lanes() {}

  /** Returns a b + c. */
  static DoubleVector fma(DoubleVector a, DoubleVector b, DoubleVector c) {
    return FUSED ? a.fma(b, c) : a.mul(b).add(c);
  }
}
