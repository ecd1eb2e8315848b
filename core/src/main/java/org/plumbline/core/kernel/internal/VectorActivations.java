package org.plumbline.core.kernel.internal;

import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromArray;
import static org.plumbline.core.kernel.internal.Exponential.CONSTANT;
import static org.plumbline.core.kernel.internal.Exponential.EVEN_1;
import static org.plumbline.core.kernel.internal.Exponential.EVEN_2;
import static org.plumbline.core.kernel.internal.Exponential.EXPONENT_SHIFT;
import static org.plumbline.core.kernel.internal.Exponential.ODD_1;
import static org.plumbline.core.kernel.internal.Exponential.ODD_2;
import static org.plumbline.core.kernel.internal.Exponential.ROUNDER;
import static org.plumbline.core.kernel.internal.Exponential.SATURATION;
import static org.plumbline.core.kernel.internal.Exponential.STEP;
import static org.plumbline.core.kernel.internal.Exponential.STEPS_PER_UNIT;
import static org.plumbline.core.kernel.internal.Exponential.STEP_HIGH;
import static org.plumbline.core.kernel.internal.Exponential.STEP_LOW;
import static org.plumbline.core.kernel.internal.Exponential.UNDERFLOW;
import static org.plumbline.core.kernel.internal.Lanes.LANES;
import static org.plumbline.core.kernel.internal.Lanes.SPECIES;
import static org.plumbline.core.kernel.internal.Lanes.fma;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorOperators;

/**
 * tanh and the logistic on vectors, by the method of {@link Exponential}.
 *
 * <p>The two loops repeat the reduction and the polynomials on purpose: a shared method that the
 * JIT declined to inline would box every vector passed to it.
 */
final class VectorActivations {
  private VectorActivations() {}

  static void tanh(double[] row, int width) {
    DoubleVector most = broadcast(SPECIES, SATURATION);
    DoubleVector least = broadcast(SPECIES, -SATURATION);
    DoubleVector stepsPerUnit = broadcast(SPECIES, STEPS_PER_UNIT);
    DoubleVector rounder = broadcast(SPECIES, ROUNDER);
    DoubleVector stepBack = broadcast(SPECIES, -STEP);
    DoubleVector constant = broadcast(SPECIES, CONSTANT);
    DoubleVector odd1 = broadcast(SPECIES, ODD_1);
    DoubleVector odd2 = broadcast(SPECIES, ODD_2);
    DoubleVector even1 = broadcast(SPECIES, EVEN_1);
    DoubleVector even2 = broadcast(SPECIES, EVEN_2);
    DoubleVector one = broadcast(SPECIES, 1.0);
    for (int p = 0; p < width; p += LANES) {
      DoubleVector u = fromArray(SPECIES, row, p);
      DoubleVector x = u.blend(most, most.lt(u)).blend(least, u.lt(least));
      DoubleVector rounded = fma(x, stepsPerUnit, rounder);
      DoubleVector h = fma(rounded.sub(rounder), stepBack, x);
      DoubleVector z = h.mul(h);
      DoubleVector odd = fma(fma(z, odd2, odd1), z, constant).mul(h);
      DoubleVector even = fma(fma(z.add(even2), z, even1), z, constant);
      DoubleVector s =
          rounded
              .reinterpretAsLongs()
              .lanewise(VectorOperators.LSHL, EXPONENT_SHIFT)
              .reinterpretAsDoubles();
      DoubleVector below = s.sub(one);
      DoubleVector above = s.add(one);
      fma(below, even, above.mul(odd)).div(fma(above, even, below.mul(odd))).intoArray(row, p);
    }
  }

  static void logistic(double[] row, int width) {
    DoubleVector half = broadcast(SPECIES, 0.5);
    DoubleVector most = broadcast(SPECIES, SATURATION);
    DoubleVector least = broadcast(SPECIES, UNDERFLOW);
    DoubleVector stepsPerUnit = broadcast(SPECIES, STEPS_PER_UNIT);
    DoubleVector rounder = broadcast(SPECIES, ROUNDER);
    DoubleVector highBack = broadcast(SPECIES, -STEP_HIGH);
    DoubleVector lowBack = broadcast(SPECIES, -STEP_LOW);
    DoubleVector constant = broadcast(SPECIES, CONSTANT);
    DoubleVector odd1 = broadcast(SPECIES, ODD_1);
    DoubleVector odd2 = broadcast(SPECIES, ODD_2);
    DoubleVector even1 = broadcast(SPECIES, EVEN_1);
    DoubleVector even2 = broadcast(SPECIES, EVEN_2);
    for (int p = 0; p < width; p += LANES) {
      DoubleVector u = fromArray(SPECIES, row, p).mul(half);
      DoubleVector x = u.blend(most, most.lt(u)).blend(least, u.lt(least));
      DoubleVector rounded = fma(x, stepsPerUnit, rounder);
      DoubleVector k = rounded.sub(rounder);
      DoubleVector h = fma(k, lowBack, fma(k, highBack, x));
      DoubleVector z = h.mul(h);
      DoubleVector odd = fma(fma(z, odd2, odd1), z, constant).mul(h);
      DoubleVector even = fma(fma(z.add(even2), z, even1), z, constant);
      DoubleVector s =
          rounded
              .reinterpretAsLongs()
              .lanewise(VectorOperators.LSHL, EXPONENT_SHIFT)
              .reinterpretAsDoubles();
      DoubleVector top = even.add(odd).mul(s);
      top.div(top.add(even.sub(odd))).intoArray(row, p);
    }
  }
}
