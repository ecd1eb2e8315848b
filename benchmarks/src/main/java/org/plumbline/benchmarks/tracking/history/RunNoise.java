package org.plumbline.benchmarks.tracking.history;

import java.util.Arrays;
import org.plumbline.benchmarks.tracking.internal.StudentT;
import org.plumbline.benchmarks.tracking.results.Interval;

/**
 * The noise between runs, as a first-order autoregression: a machine's state outlasts a run.
 *
 * @param deviation that of one run
 * @param correlation ρ, between successive runs
 */
record RunNoise(double deviation, double correlation, int degrees) {
  /** The number of runs that the prior correlation counts as. */
  private static final int PRIOR_RUNS = 40;

  /** A higher correlation is more likely a change that the fit has missed. */
  private static final double MOST_CORRELATION = 0.6;

  /** The mean square of the smallest 80% of standard normal values. */
  private static final double TRIMMED_SQUARE = 0.4377;

  /** Estimates it from the residuals of a fit, of which the first few count in full. */
  static RunNoise of(double[] residuals, int parameters, NoisePrior prior) {
    double squares = 0;
    double products = 0;
    for (int k = 0; k < residuals.length; k++) {
      squares += residuals[k] * residuals[k];
      products += k == 0 ? 0 : residuals[k] * residuals[k - 1];
    }
    int degrees = Math.max(1, residuals.length - parameters);
    double seen = squares > 0 ? products / squares : 0;
    double correlation =
        (degrees * seen + PRIOR_RUNS * prior.correlation()) / (degrees + PRIOR_RUNS);
    return new RunNoise(
        Math.max(prior.least(), Math.sqrt(squares / degrees)),
        Math.max(0, Math.min(correlation, MOST_CORRELATION)),
        Math.min(degrees, 4 + (int) (degrees * prior.worth() + 1e-9)));
  }

  /** Estimates it from the smaller differences of successive runs, which a step barely moves. */
  static RunNoise ofDifferences(double[] values, NoisePrior prior) {
    double[] squares = new double[values.length - 1];
    Arrays.setAll(squares, k -> Math.pow(values[k + 1] - values[k], 2) / 2);
    Arrays.sort(squares);
    int kept = Math.max(1, (int) (0.8 * squares.length));
    double deviation = Math.sqrt(Arrays.stream(squares, 0, kept).sum() / kept / TRIMMED_SQUARE);
    return new RunNoise(Math.max(prior.least(), deviation), prior.correlation(), kept);
  }

  /** Returns the standard error of the difference between the means of two stretches of runs. */
  double error(int oneLength, int otherLength) {
    return deviation * Math.sqrt(varianceOfMean(oneLength) + varianceOfMean(otherLength));
  }

  /** Returns the standard error of a smooth contrast that has this variance in white noise of 1. */
  double error(double weight) {
    return deviation * Math.sqrt(weight * (1 + correlation) / (1 - correlation));
  }

  /** Returns a contrast with its 95% interval. */
  Interval interval(double contrast, double error) {
    double halfWidth = StudentT.critical(degrees, 0.025) * error;
    return new Interval(contrast, contrast - halfWidth, contrast + halfWidth);
  }

  /** Returns ((1 + ρ) / (1 − ρ) − 2ρ (1 − ρⁿ) / (n (1 − ρ)²)) / n, for a run's variance of 1. */
  private double varianceOfMean(int length) {
    double rest = 1 - correlation;
    double ends = 2 * correlation * (1 - Math.pow(correlation, length)) / (length * rest * rest);
    return ((1 + correlation) / rest - ends) / length;
  }
}
