package org.plumbline.verification.derivative;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import org.apache.commons.rng.UniformRandomProvider;
import org.plumbline.core.Seeds;

/** Ways in which real programs spoil a function's values while its gradient stays right. */
enum Blemish {
  /** Inputs, value and gradient pass through single precision. */
  FLOAT32,
  /** The value is printed with 6 to 12 significant digits. */
  PRINTED,
  /** The value has noise of 1e-13 to 1e-6 of its size. */
  NOISY,
  /** A value in single precision plus weight decay in double, so that no stair is flat. */
  MIXED_PRECISION;

  GradientCase apply(GradientCase clean, UniformRandomProvider r) {
    return switch (this) {
      case FLOAT32 ->
          new GradientCase(
              x -> (float) clean.function().applyAsDouble(floats(x)),
              x -> floats(clean.gradient().apply(floats(x))),
              floats(clean.point()));
      case PRINTED -> {
        MathContext digits = new MathContext(r.nextInt(6, 13));
        yield values(
            clean, v -> Double.isFinite(v) ? new BigDecimal(v).round(digits).doubleValue() : v);
      }
      case NOISY -> {
        double size = Math.abs(clean.function().applyAsDouble(clean.point()));
        double noise = size * Family.power(r, -13, -6);
        yield new GradientCase(
            x -> clean.function().applyAsDouble(x) + noise * hash(x),
            clean.gradient(),
            clean.point());
      }
      case MIXED_PRECISION -> withDecay(values(clean, v -> (float) v), Family.power(r, -6, 0));
    };
  }

  static double[] floats(double[] values) {
    return Arrays.stream(values).map(v -> (float) v).toArray();
  }

  /** Returns a number in [-1, 1) that depends on every bit of the point. */
  static double hash(double[] x) {
    long[] bits = Arrays.stream(x).mapToLong(Double::doubleToLongBits).toArray();
    return Seeds.derive(1, bits) / 0x1p63;
  }

  private static GradientCase values(GradientCase clean, DoubleUnaryOperator spoil) {
    return new GradientCase(
        x -> spoil.applyAsDouble(clean.function().applyAsDouble(x)),
        clean.gradient(),
        clean.point());
  }

  private static GradientCase withDecay(GradientCase sample, double share) {
    double size = Math.abs(sample.function().applyAsDouble(sample.point()));
    double mu = share * size / Arrays.stream(sample.point()).map(v -> v * v).sum();
    return new GradientCase(
        x -> sample.function().applyAsDouble(x) + mu * Arrays.stream(x).map(v -> v * v).sum(),
        x -> {
          double[] gradient = sample.gradient().apply(x);
          Arrays.setAll(gradient, k -> gradient[k] + 2 * mu * x[k]);
          return gradient;
        },
        sample.point());
  }
}
