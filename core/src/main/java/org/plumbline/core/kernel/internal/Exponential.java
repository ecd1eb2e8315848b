package org.plumbline.core.kernel.internal;

/**
 * The constants from which both kernels build tanh and the logistic with a single division.
 *
 * <p>Write x = k (ln 2) / 2 + h with a whole k and |h| ≤ (ln 2) / 4, and s = 2^k. Lambert's
 * continued fraction gives tanh h = odd / even, with a relative error below 1e-18 on that range:
 *
 * <pre>
 * odd = h (10395 + 1260 h² + 21 h⁴)        even = 10395 + 4725 h² + 210 h⁴ + h⁶
 * tanh x       = ((s - 1) even + (s + 1) odd) / ((s + 1) even + (s - 1) odd)
 * logistic 2x  = s (even + odd) / (s (even + odd) + (even - odd))
 * </pre>
 *
 * <p>Near 0, k = 0 and nothing cancels, so tiny arguments keep their relative accuracy.
 */
final class Exponential {
  static final double CONSTANT = 10395;
  static final double ODD_1 = 1260;
  static final double ODD_2 = 21;
  static final double EVEN_1 = 4725;
  static final double EVEN_2 = 210;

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

  static final int EXPONENT_SHIFT = 52;

  /** Beyond this x, both functions round to 1. */
  static final double SATURATION = 20;

  /** At this x, k = -1023 makes s zero: the logistic has left the normal doubles. */
  static final double UNDERFLOW = -354.5;

  private Exponential() {}
}
