package org.plumbline.core.kernel.internal;

/**
 * tanh and the logistic with a single division, as both kernels compute them.
 *
 * <p>Write x = k (ln 2) / 2 + h with a whole k and |h| ≤ (ln 2) / 4, and s = 2^k. On that range
 * tanh h = odd / even with a relative error below 7e-18: the coefficients make the ratio exact at 0
 * and at four more Chebyshev nodes in h². Then exp 2x = s (even + odd) / (even - odd), so:
 *
 * <pre>
 * odd = h (CONSTANT + ODD_1 h² + h⁴)          even = CONSTANT + EVEN_1 h² + EVEN_2 h⁴
 * tanh x      = (m + odd) / (m + even)        m = (even + odd) (s - 1) / 2,  for x ≥ 0
 * logistic 2x = t / (t + even - odd)          t = (even + odd) s
 * </pre>
 *
 * <p>Near 0, k = 0 and m vanishes, so tiny arguments keep their relative accuracy.
 */
final class Exponential {
  static final double CONSTANT = 945.6989022148819;
  static final double ODD_1 = 105.06655411461371;
  static final double EVEN_1 = 420.2995215195688;
  static final double EVEN_2 = 15.006653546307046;

  /** (ln 2) / 2. Its rounding error, times k, is damped by the slope of tanh. */
  static final double STEP = 0x1.62e42fefa39efp-2;

  /**
   * The leading bits of (ln 2) / 2, so that k times it is exact: the logistic's tail needs that.
   */
  static final double STEP_HIGH = 0x1.62e42feep-2;

  static final double STEP_LOW = 0x1.a39ef35793c76p-34;
  static final double STEPS_PER_UNIT = 1 / STEP;

  /** Adding this rounds to a whole k, and leaves the exponent field of 2^k in the lowest bits. */
  static final double ROUNDER = 0x1.8p52 + Double.MAX_EXPONENT;

  /** The same for 2^k / 2. */
  static final double HALF_ROUNDER = ROUNDER - 1;

  static final int EXPONENT_SHIFT = 52;

  /** Beyond this x, both functions round to 1. */
  static final double SATURATION = 20;

  /** At this x, k = -1023 makes s zero: the logistic has left the normal doubles. */
  static final double UNDERFLOW = -354.5;

  private Exponential() {}

  static double tanh(double u) {
    double size = Math.abs(u);
    double x = size > SATURATION ? SATURATION : size;
    double rounded = x * STEPS_PER_UNIT + HALF_ROUNDER;
    double h = x - (rounded - HALF_ROUNDER) * STEP;
    double odd = odd(h);
    double even = even(h);
    double m = (even + odd) * (powerOfTwo(rounded) - 0.5);
    return Math.copySign((m + odd) / (m + even), u);
  }

  static double logistic(double u) {
    double half = u / 2;
    double x = half > SATURATION ? SATURATION : half < UNDERFLOW ? UNDERFLOW : half;
    double rounded = x * STEPS_PER_UNIT + ROUNDER;
    double k = rounded - ROUNDER;
    double h = x - k * STEP_HIGH - k * STEP_LOW;
    double odd = odd(h);
    double even = even(h);
    double top = powerOfTwo(rounded) * (even + odd);
    return top / (top + (even - odd));
  }

  private static double powerOfTwo(double rounded) {
    return Double.longBitsToDouble(Double.doubleToRawLongBits(rounded) << EXPONENT_SHIFT);
  }

  private static double odd(double h) {
    double z = h * h;
    return h * ((z + ODD_1) * z + CONSTANT);
  }

  private static double even(double h) {
    double z = h * h;
    return (EVEN_2 * z + EVEN_1) * z + CONSTANT;
  }
}
