package org.plumbline.benchmarks.tracking.history;

import java.util.Arrays;
import org.apache.commons.math3.stat.regression.SimpleRegression;

/**
 * A least-squares line through a series: the model of slow creep.
 *
 * @param rise from the first run to the last
 * @param weight the variance of the rise, as a multiple of a run's
 */
record Creep(double[] fitted, double rise, double weight, RunNoise noise) {
  static Creep through(double[] values, NoisePrior prior) {
    SimpleRegression line = new SimpleRegression();
    for (int k = 0; k < values.length; k++) {
      line.addData(k, values[k]);
    }
    double[] fitted = new double[values.length];
    double[] residuals = new double[values.length];
    Arrays.setAll(fitted, line::predict);
    Arrays.setAll(residuals, k -> values[k] - fitted[k]);
    double span = values.length - 1;
    return new Creep(
        fitted,
        line.getSlope() * span,
        span * span / line.getXSumSquares(),
        RunNoise.of(residuals, 2, prior));
  }
}
