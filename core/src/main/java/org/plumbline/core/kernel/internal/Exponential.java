package org.plumbline.core.kernel.internal;

/**
 * The constants from which both kernels build tanh and the logistic with a single division.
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
}
