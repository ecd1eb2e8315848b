package org.plumbline.verification.papers.experiments;

import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.commons.statistics.descriptive.Quantile;
import org.apache.commons.statistics.distribution.BetaDistribution;

/**
 * A figure measured over runs: a median with its 10th and 90th percentiles, or a share with its 80%
 * Clopper-Pearson interval. Without runs, all three are NaN.
 */
public record Spread(double value, double low, double high, int runs) {
  private static final double TAIL = 0.1;

  /** Returns the median of the values. One value gives a figure that does not vary. */
  static Spread of(double... values) {
    Quantile linear = Quantile.withDefaults().with(Quantile.EstimationMethod.HF7).withCopy(true);
    double[] quantiles = linear.evaluate(values, 0.5, TAIL, 1 - TAIL);
    return new Spread(quantiles[0], quantiles[1], quantiles[2], values.length);
  }

  public static <T> Spread median(List<T> runs, ToDoubleFunction<T> figure) {
    return of(runs.stream().mapToDouble(figure).toArray());
  }

  /** Returns a figure's ratios between the runs at equal places in two lists. */
  static <T> List<Double> ratios(List<T> above, List<T> below, ToDoubleFunction<T> figure) {
    return IntStream.range(0, above.size())
        .mapToObj(k -> figure.applyAsDouble(above.get(k)) / figure.applyAsDouble(below.get(k)))
        .toList();
  }

  static <T> Spread ratio(List<T> above, List<T> below, ToDoubleFunction<T> figure) {
    return median(ratios(above, below, figure), Double::doubleValue);
  }

  /** Returns the share of runs that pass a test. */
  public static <T> Spread share(List<T> runs, Predicate<T> test) {
    int count = runs.size();
    int hits = (int) runs.stream().filter(test).count();
    double low = hits == 0 ? 0 : betaQuantile(hits, count - hits + 1, TAIL);
    double high = hits == count ? 1 : betaQuantile(hits + 1, count - hits, 1 - TAIL);
    return count == 0 ? of() : new Spread((double) hits / count, low, high, count);
  }

  private static double betaQuantile(int alpha, int beta, double probability) {
    return BetaDistribution.of(alpha, beta).inverseCumulativeProbability(probability);
  }
}
