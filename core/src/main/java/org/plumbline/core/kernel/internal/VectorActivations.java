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
 * <p>Each takes two loops over a row: one reduces x to h and s, and one evaluates the ratio. As one
 * loop, the chain of dependent steps is longer than the processor can overlap. The polynomials are
 * repeated on purpose: a shared method that the JIT declined to inline would box its vectors.
 */
final class VectorActivations {
  private static final OutOfLineCall TANH = step("tanh");
  private static final OutOfLineCall LOGISTIC = step("logistic");
  private static final OutOfLineCall FINISH_REDUCED_ROW = step("finishReducedRow");

  /** The row of h. */
  private final double[] remainders;

  /** The row of (s - 1) / 2 for tanh, or of s for the logistic. */
  private final double[] powers;

  private double[][] rows = {};
  private double[] reducedRow = {};
  private int width;

  VectorActivations(int rowLength) {
    remainders = new double[rowLength];
    powers = new double[rowLength];
  }

  private static OutOfLineCall step(String method) {
    return new OutOfLineCall(VectorActivations.class, method);
  }

  /**
   * Compiles the two apart, since Java 17 boxes vectors in a compilation of about 50 operations.
   */
  void apply(Sigmoid sigmoid, double[][] rows, int width) {
    this.rows = rows;
    this.width = width;
    OutOfLineCall call =
        switch (sigmoid) {
          case TANH -> TANH;
          case LOGISTIC -> LOGISTIC;
        };
    call.on(this);
  }

  void tanh() {
    for (double[] row : rows) {
      reduceForTanh(row, width);
      if (FUSED) {
        finishTanh(row, width);
      } else {
        // With separate multiplications, the two loops reach that size by themselves.
        reducedRow = row;
        FINISH_REDUCED_ROW.on(this);
      }
    }
  }

  void finishReducedRow() {
    finishTanh(reducedRow, width);
  }

  void logistic() {
    for (double[] row : rows) {
      reduceForLogistic(row, width);
      finishLogistic(row, width);
    }
  }

  private void reduceForTanh(double[] row, int width) {
    LongVector most = broadcast(SPECIES, SATURATION).reinterpretAsLongs();
    DoubleVector stepsPerUnit = broadcast(SPECIES, STEPS_PER_UNIT);
    DoubleVector rounder = broadcast(SPECIES, HALF_ROUNDER);
    DoubleVector stepBack = broadcast(SPECIES, -STEP);
    DoubleVector half = broadcast(SPECIES, 0.5);
    double[] remainder = remainders;
    double[] power = powers;
    for (int p = 0; p < width; p += LANES) {
      // Sizes order as their bits do, and a minimum of integers is cheaper than one of doubles.
      DoubleVector x =
          fromArray(SPECIES, row, p).abs().reinterpretAsLongs().min(most).reinterpretAsDoubles();
      DoubleVector rounded =
          FUSED ? x.fma(stepsPerUnit, rounder) : x.mul(stepsPerUnit).add(rounder);
      DoubleVector k = rounded.sub(rounder);
      DoubleVector h = FUSED ? k.fma(stepBack, x) : k.mul(stepBack).add(x);
      h.intoArray(remainder, p);
      LongVector bits = rounded.reinterpretAsLongs().lanewise(VectorOperators.LSHL, EXPONENT_SHIFT);
      bits.reinterpretAsDoubles().sub(half).intoArray(power, p);
    }
  }

  private void finishTanh(double[] row, int width) {
    DoubleVector zero = DoubleVector.zero(SPECIES);
    DoubleVector constant = broadcast(SPECIES, CONSTANT);
    DoubleVector odd1 = broadcast(SPECIES, ODD_1);
    DoubleVector even1 = broadcast(SPECIES, EVEN_1);
    DoubleVector even2 = broadcast(SPECIES, EVEN_2);
    double[] remainder = remainders;
    double[] power = powers;
    for (int p = 0; p < width; p += LANES) {
      DoubleVector h = fromArray(SPECIES, remainder, p);
      DoubleVector z = h.mul(h);
      DoubleVector oddInner = z.add(odd1);
      DoubleVector odd = (FUSED ? oddInner.fma(z, constant) : oddInner.mul(z).add(constant)).mul(h);
      DoubleVector evenInner = FUSED ? z.fma(even2, even1) : z.mul(even2).add(even1);
      DoubleVector even = FUSED ? evenInner.fma(z, constant) : evenInner.mul(z).add(constant);
      DoubleVector m = even.add(odd).mul(fromArray(SPECIES, power, p));
      LongVector size = m.add(odd).div(m.add(even)).reinterpretAsLongs();
      // The bits of 0 u restore the sign, or the NaN that the minimum dropped.
      LongVector sign = fromArray(SPECIES, row, p).mul(zero).reinterpretAsLongs();
      size.or(sign).reinterpretAsDoubles().intoArray(row, p);
    }
  }

  private void reduceForLogistic(double[] row, int width) {
    DoubleVector half = broadcast(SPECIES, 0.5);
    DoubleVector most = broadcast(SPECIES, SATURATION);
    DoubleVector least = broadcast(SPECIES, UNDERFLOW);
    DoubleVector stepsPerUnit = broadcast(SPECIES, STEPS_PER_UNIT);
    DoubleVector rounder = broadcast(SPECIES, ROUNDER);
    DoubleVector highBack = broadcast(SPECIES, -STEP_HIGH);
    DoubleVector lowBack = broadcast(SPECIES, -STEP_LOW);
    double[] remainder = remainders;
    double[] power = powers;
    for (int p = 0; p < width; p += LANES) {
      DoubleVector u = fromArray(SPECIES, row, p).mul(half);
      // Masks are cheaper, but Java 17 boxes those of two lanes.
      DoubleVector x =
          LANES == 2 ? u.min(most).max(least) : u.blend(most, most.lt(u)).blend(least, u.lt(least));
      DoubleVector rounded =
          FUSED ? x.fma(stepsPerUnit, rounder) : x.mul(stepsPerUnit).add(rounder);
      DoubleVector k = rounded.sub(rounder);
      DoubleVector rough = FUSED ? k.fma(highBack, x) : k.mul(highBack).add(x);
      DoubleVector h = FUSED ? k.fma(lowBack, rough) : k.mul(lowBack).add(rough);
      h.intoArray(remainder, p);
      LongVector bits = rounded.reinterpretAsLongs().lanewise(VectorOperators.LSHL, EXPONENT_SHIFT);
      bits.reinterpretAsDoubles().intoArray(power, p);
    }
  }

  private void finishLogistic(double[] row, int width) {
    DoubleVector constant = broadcast(SPECIES, CONSTANT);
    DoubleVector odd1 = broadcast(SPECIES, ODD_1);
    DoubleVector even1 = broadcast(SPECIES, EVEN_1);
    DoubleVector even2 = broadcast(SPECIES, EVEN_2);
    double[] remainder = remainders;
    double[] power = powers;
    for (int p = 0; p < width; p += LANES) {
      DoubleVector h = fromArray(SPECIES, remainder, p);
      DoubleVector z = h.mul(h);
      DoubleVector oddInner = z.add(odd1);
      DoubleVector odd = (FUSED ? oddInner.fma(z, constant) : oddInner.mul(z).add(constant)).mul(h);
      DoubleVector evenInner = FUSED ? z.fma(even2, even1) : z.mul(even2).add(even1);
      DoubleVector even = FUSED ? evenInner.fma(z, constant) : evenInner.mul(z).add(constant);
      DoubleVector top = even.add(odd).mul(fromArray(SPECIES, power, p));
      top.div(top.add(even.sub(odd))).intoArray(row, p);
    }
  }
}
