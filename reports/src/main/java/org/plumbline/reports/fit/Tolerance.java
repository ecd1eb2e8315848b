package org.plumbline.reports.fit;

import java.util.List;

/**
 * How one model's error grows with noise and rounding. Every list of errors has one entry for each
 * target, in its units.
 *
 * @param rmse with the weights as they are
 * @param units by falling importance
 */
record Tolerance(
    String model,
    int rows,
    List<String> targets,
    List<Double> rmse,
    List<Level> levels,
    List<Rounding> rounding,
    List<Unit> units) {
  /**
   * The error at one level of noise.
   *
   * @param rmse the root of the squared error's mean over rows and draws
   * @param low the lower end of its 95% interval
   * @param high the upper end
   * @param predictedRmse the closed form
   * @param percentile95 the RMSE that 95% of the draws do not exceed
   */
  record Level(
      double sigma,
      List<Double> rmse,
      List<Double> low,
      List<Double> high,
      List<Double> predictedRmse,
      List<Double> percentile95) {}

  record Rounding(int bits, List<Double> rmse) {}

  /**
   * A hidden unit, counted from 1.
   *
   * @param share of the outputs' variance under noise that the weights into and out of it cause
   * @param rmseWithout the error with its output stuck at 0
   */
  record Unit(int unit, double share, List<Double> rmseWithout) {}
}
