package org.plumbline.verification.audit.internal;

import java.math.BigDecimal;
import java.math.MathContext;
import org.plumbline.core.network.Activation;

/** tanh and the logistic function in decimal arithmetic, good to 30 digits. */
final class ExactActivations {
  private static final MathContext DIGITS = new MathContext(36);
  private static final BigDecimal TWO = BigDecimal.valueOf(2);

  /** Beyond this, both functions are nearer to their limits than any double is. */
  private static final double FAR = 800;

  /** Below 2^-10, this many terms of the series leave less than 1e-36 of the sum. */
  private static final int TERMS = 10;

  private ExactActivations() {}

  /** Returns s(u) for any u but NaN. */
  static BigDecimal value(Activation activation, double u) {
    double size = Math.min(Math.abs(u), FAR);
    BigDecimal grown = expm1(activation == Activation.TANH ? 2 * size : size);
    BigDecimal numerator;
    if (activation == Activation.TANH) {
      numerator = u < 0 ? grown.negate() : grown;
    } else {
      numerator = u < 0 ? BigDecimal.ONE : grown.add(BigDecimal.ONE, DIGITS);
    }
    return numerator.divide(grown.add(TWO, DIGITS), DIGITS);
  }

  /** Halves x until the series is short, then doubles back by f(2x) = f(x) (f(x) + 2). */
  private static BigDecimal expm1(double x) {
    int halvings = Math.max(0, Math.getExponent(x) + 11);
    BigDecimal small = new BigDecimal(Math.scalb(x, -halvings), DIGITS);
    BigDecimal sum = BigDecimal.ZERO;
    for (int k = TERMS; k >= 1; k--) {
      sum = sum.add(BigDecimal.ONE, DIGITS).multiply(small).divide(BigDecimal.valueOf(k), DIGITS);
    }
    for (int k = 0; k < halvings; k++) {
      sum = sum.multiply(sum.add(TWO, DIGITS), DIGITS);
    }
    return sum;
  }
}
