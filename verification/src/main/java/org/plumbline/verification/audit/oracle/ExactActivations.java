package org.plumbline.verification.audit.oracle;

import java.math.BigDecimal;
import java.math.MathContext;
import org.plumbline.core.network.Activation;

/** The activations in decimal arithmetic, good to 30 digits. */
public final class ExactActivations {
  private static final MathContext DIGITS = new MathContext(36);
  private static final BigDecimal TWO = BigDecimal.valueOf(2);

  /** Beyond this, both functions are nearer to their limits than any double is. */
  private static final double FAR = 800;

  /** Below 2^-10, this many terms of the series leave less than 1e-36 of the sum. */
  private static final int TERMS = 10;

  private ExactActivations() {}

  /** Returns s(u) for any u but NaN. An infinite u counts as the largest double. */
  public static BigDecimal value(Activation activation, double u) {
    double size = Math.min(Math.abs(u), FAR);
    return switch (activation) {
      case TANH -> {
        BigDecimal grown = expm1(2 * size);
        yield (u < 0 ? grown.negate() : grown).divide(grown.add(TWO, DIGITS), DIGITS);
      }
      case LOGISTIC -> {
        BigDecimal grown = expm1(size).add(BigDecimal.ONE, DIGITS);
        yield (u < 0 ? BigDecimal.ONE : grown).divide(grown.add(BigDecimal.ONE, DIGITS), DIGITS);
      }
      case RELU -> new BigDecimal(Math.min(Math.max(u, 0), Double.MAX_VALUE), DIGITS);
    };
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
