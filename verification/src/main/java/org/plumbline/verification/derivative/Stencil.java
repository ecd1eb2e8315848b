package org.plumbline.verification.derivative;

import java.util.Arrays;

/**
 * Weights of Richardson's extrapolation on steps that grow by the factor e from the innermost.
 *
 * <p>A difference quotient q(h) = v(h) / h^s of a smooth function is a polynomial in z = h^p, up to
 * truncation. From m steps, Lagrange's weights at z = 0 give its limit. The highest divided
 * difference gives a residual, which is scaled so that independent noise of deviation σ in the
 * function's values gives a residual of deviation σ.
 */
enum Stencil {
  /** v = (f(h) − f(−h)) / 2. */
  ODD(1, 2, 0.5, 0),
  /** v = (f(h) + f(−h)) / 2 − f(0). It holds no slope, but shows kinks and narrow features. */
  EVEN(2, 2, 0.5, 1),
  /** v = f(h) − f(0). */
  ONE_SIDED(1, 1, 1, 1);

  /** The most steps in one extrapolation. A seventh would get a weight under 1e-9. */
  static final int WIDEST = 6;

  /** By width, the weight in the limit of the quotient k steps out from the innermost. */
  final double[][] limits = new double[WIDEST + 1][];

  /** That quotient's weight in the residual, in units of the innermost step. */
  final double[][] residuals = new double[WIDEST + 1][];

  Stencil(int divisorPower, int nodePower, double stepVariance, double centreVariance) {
    for (int width = 2; width <= WIDEST; width++) {
      double[] limit = new double[width];
      double[] residual = new double[width];
      double variance = 0;
      double centre = 0;
      for (int k = 0; k < width; k++) {
        limit[k] = 1;
        residual[k] = 1;
        for (int j = 0; j < width; j++) {
          if (j != k) {
            double gap = StrictMath.exp(nodePower * j) - StrictMath.exp(nodePower * k);
            limit[k] *= StrictMath.exp(nodePower * j) / gap;
            residual[k] /= gap;
          }
        }
        double onValue = residual[k] * StrictMath.exp(-divisorPower * k);
        variance += stepVariance * onValue * onValue;
        centre += onValue;
      }
      double deviation = Math.sqrt(variance + centreVariance * centre * centre);
      limits[width] = limit;
      residuals[width] = Arrays.stream(residual).map(weight -> weight / deviation).toArray();
    }
  }
}
