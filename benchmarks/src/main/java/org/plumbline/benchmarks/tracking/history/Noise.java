package org.plumbline.benchmarks.tracking.history;

import org.plumbline.benchmarks.tracking.internal.StudentT;

/**
 * The noise between runs, from the residuals of a fit.
 *
 * @param deviation that of one run
 * @param inflation √((1 + ρ) / (1 − ρ)), by which a lag-one correlation ρ widens a mean's error
 */
record Noise(double deviation, double inflation, int degrees) {
  /** Runs that agree to every digit must not make a last-digit change certain. */
  private static final double LEAST_DEVIATION = 1e-4;

  /** A higher correlation is more likely a change that the fit has missed. */
  private static final double MOST_CORRELATION = 0.5;

  static Noise of(double[] residuals, int parameters) {
    double squares = 0;
    double products = 0;
    for (int k = 0; k < residuals.length; k++) {
      squares += residuals[k] * residuals[k];
      products += k == 0 ? 0 : residuals[k] * residuals[k - 1];
    }
    int degrees = residuals.length - parameters;
    double correlation =
        squares > 0 ? Math.max(0, Math.min(products / squares, MOST_CORRELATION)) : 0;
    return new Noise(
        Math.max(LEAST_DEVIATION, Math.sqrt(squares / degrees)),
        Math.sqrt((1 + correlation) / (1 - correlation)),
        degrees);
  }

  /** Returns the standard error of a contrast whose variance is {@code weight} times a run's. */
  double error(double weight) {
    return deviation * inflation * Math.sqrt(weight);
  }

  /** Returns the one-sided p-value of such a contrast. */
  double pValue(double contrast, double weight) {
    return StudentT.tail(degrees, contrast / error(weight));
  }

  /** Returns the least such contrast whose p-value is {@code tail}. */
  double critical(double tail, double weight) {
    return StudentT.critical(degrees, tail) * error(weight);
  }
}
