package org.plumbline.reports.fit;

import java.util.List;
import java.util.stream.DoubleStream;

/**
 * How one model's error grows with noise and rounding. Every list of errors has one entry for each
 * target, in its units. A list of accuracies is empty if no target has classes.
 *
 * @param rmse with the weights as they are
 * @param layers from the inputs to the outputs
 * @param units by falling importance
 */
record Tolerance(
    String model,
    int rows,
    List<String> targets,
    List<Double> rmse,
    List<Double> testAccuracy,
    List<Level> levels,
    List<Rounding> rounding,
    List<LayerShare> layers,
    List<UnitShare> units) {
  /**
   * The error at one level of noise.
   *
   * @param rmse the root of the squared error's mean over rows and draws
   * @param low the lower end of its 95% interval
   * @param high the upper end
   * @param predictedRmse the closed form
   * @param percentile95 the RMSE that 95% of the draws do not exceed
   * @param accuracy the mean over draws, with its 95% interval in the next two
   * @param accuracyPercentile5 the accuracy that 95% of the draws reach
   */
  record Level(
      double sigma,
      List<Double> rmse,
      List<Double> low,
      List<Double> high,
      List<Double> predictedRmse,
      List<Double> percentile95,
      List<Double> accuracy,
      List<Double> accuracyLow,
      List<Double> accuracyHigh,
      List<Double> accuracyPercentile5) {}

  record Rounding(int bits, List<Double> rmse, List<Double> accuracy) {}

  /**
   * A layer of weights, counted from 1.
   *
   * @param share of the loss's expected rise under small noise, ½ Σ σₖ² Gₖₖ with G the Gauss-Newton
   *     matrix, that comes from its weights
   */
  record LayerShare(int layer, int weights, double share) {}

  /**
   * A hidden unit, counted from 1 in its layer.
   *
   * @param share of the outputs' variance under noise that the weights into and out of it cause
   * @param rmseWithout the error with its output stuck at 0
   */
  record UnitShare(int layer, int unit, double share, List<Double> rmseWithout) {}

  /** Lists a value for each target, or nothing if none was measured. */
  static List<Double> listed(DoubleStream values) {
    List<Double> all = values.boxed().toList();
    return all.stream().allMatch(value -> value.isNaN()) ? List.of() : all;
  }

  boolean hasClasses(int target) {
    return !testAccuracy.isEmpty() && !testAccuracy.get(target).isNaN();
  }
}
