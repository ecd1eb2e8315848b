package org.plumbline.core.kernel.internal;

import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromArray;
import static org.plumbline.core.kernel.internal.Exponential.CONSTANT;
import static org.plumbline.core.kernel.internal.Exponential.EVEN_1;
import static org.plumbline.core.kernel.internal.Exponential.EVEN_2;
import static org.plumbline.core.kernel.internal.Exponential.EXPONENT_SHIFT;
import static org.plumbline.core.kernel.internal.Exponential.HALF_ROUNDER;
import static org.plumbline.core.kernel.internal.Exponential.ODD_1;
import static org.plumbline.core.kernel.internal.Exponential.ROUNDER;
import static org.plumbline.core.kernel.internal.Exponential.SATURATION;
import static org.plumbline.core.kernel.internal.Exponential.STEP;
import static org.plumbline.core.kernel.internal.Exponential.STEPS_PER_UNIT;
import static org.plumbline.core.kernel.internal.Exponential.STEP_HIGH;
import static org.plumbline.core.kernel.internal.Exponential.STEP_LOW;
import static org.plumbline.core.kernel.internal.Exponential.UNDERFLOW;
import static org.plumbline.core.kernel.internal.Lanes.FUSED;
import static org.plumbline.core.kernel.internal.Lanes.LANES;
import static org.plumbline.core.kernel.internal.Lanes.SPECIES;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.LongVector;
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
    DoubleVector zero = DoubleVector.zero(SPECIES);
    LongVector most = broadcast(SPECIES, SATURATION).reinterpretAsLongs();
    DoubleVector stepsPerUnit = broadcast(SPECIES, STEPS_PER_UNIT);
    DoubleVector rounder = broadcast(SPECIES, HALF_ROUNDER);
    DoubleVector stepBack = broadcast(SPECIES, -STEP);
    DoubleVector constant = broadcast(SPECIES, CONSTANT);
    DoubleVector odd1 = broadcast(SPECIES, ODD_1);
    DoubleVector even1 = broadcast(SPECIES, EVEN_1);
    DoubleVector even2 = broadcast(SPECIES, EVEN_2);
    DoubleVector half = broadcast(SPECIES, 0.5);
    for (int p = 0; p < width; p += LANES) {
      DoubleVector u = fromArray(SPECIES, row, p);
      // Sizes order as their bits do, and the minimum of integers is one instruction.
      DoubleVector x = u.abs().reinterpretAsLongs().min(most).reinterpretAsDoubles();
      DoubleVector rounded =
          FUSED ? x.fma(stepsPerUnit, rounder) : x.mul(stepsPerUnit).add(rounder);
      DoubleVector k = rounded.sub(rounder);
      DoubleVector h = FUSED ? k.fma(stepBack, x) : k.mul(stepBack).add(x);
      DoubleVector z = h.mul(h);
      DoubleVector oddInner = z.add(odd1);
      DoubleVector odd = (FUSED ? oddInner.fma(z, constant) : oddInner.mul(z).add(constant)).mul(h);
      DoubleVector evenInner = FUSED ? z.fma(even2, even1) : z.mul(even2).add(even1);
      DoubleVector even = FUSED ? evenInner.fma(z, constant) : evenInner.mul(z).add(constant);
      LongVector bits = rounded.reinterpretAsLongs().lanewise(VectorOperators.LSHL, EXPONENT_SHIFT);
      DoubleVector m = even.add(odd).mul(bits.reinterpretAsDoubles().sub(half));
      LongVector size = m.add(odd).div(m.add(even)).reinterpretAsLongs();
      // The bits of 0 u restore the sign, or the NaN that the minimum dropped.
      size.or(u.mul(zero).reinterpretAsLongs()).reinterpretAsDoubles().intoArray(row, p);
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

    DoubleVector even1 = broadcast(SPECIES, EVEN_1);
    DoubleVector even2 = broadcast(SPECIES, EVEN_2);
    for (int p = 0; p < width; p += LANES) {
      DoubleVector u = fromArray(SPECIES, row, p).mul(half);
      DoubleVector x = u.blend(most, most.lt(u)).blend(least, u.lt(least));
      DoubleVector rounded =
          FUSED ? x.fma(stepsPerUnit, rounder) : x.mul(stepsPerUnit).add(rounder);
      DoubleVector k = rounded.sub(rounder);
      DoubleVector rough = FUSED ? k.fma(highBack, x) : k.mul(highBack).add(x);
      DoubleVector h = FUSED ? k.fma(lowBack, rough) : k.mul(lowBack).add(rough);
      DoubleVector z = h.mul(h);
      DoubleVector oddInner = z.add(odd1);
      DoubleVector odd = (FUSED ? oddInner.fma(z, constant) : oddInner.mul(z).add(constant)).mul(h);
      DoubleVector evenInner = FUSED ? z.fma(even2, even1) : z.mul(even2).add(even1);
      DoubleVector even = FUSED ? evenInner.fma(z, constant) : evenInner.mul(z).add(constant);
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
