package org.plumbline.benchmarks.tracking.history;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.statistics.descriptive.Median;

/**
 * What is known of a series' noise before it is fitted. A short series cannot show the correlation
 * between its runs, and a step that is fitted by mistake hides it. It comes from the machine, so a
 * suite shows it better than any one benchmark.
 *
 * @param least the least deviation, such as that of scores that were printed short
 */
record NoisePrior(double least, double correlation) {
  /** The correlation that is assumed until a suite shows a lower one. */
  private static final double CORRELATION = 0.3;

  /** Runs that agree to every digit must not make a last-digit change certain. */
  private static final double LEAST_DEVIATION = 1e-4;

  private static final int FEWEST_SERIES = 5;

  /** The prior of a series that has no suite to learn from. */
  static final NoisePrior ALONE = new NoisePrior(LEAST_DEVIATION, CORRELATION);

  /**
   * Learns from the log costs of a suite's timings. In a first-order autoregression, differences
   * over two runs have 1 + ρ times the variance of those over one. That needs no fit, a step can
   * only raise it, and it is worth about a quarter as many runs as an estimate from residuals.
   */
  static NoisePrior of(List<double[]> suite) {
    List<double[]> usable =
        suite.stream()
            .filter(costs -> costs.length >= SeriesFit.FEWEST_RUNS)
            .filter(costs -> meanDistance(costs, 1) > LEAST_DEVIATION)
            .toList();
    if (usable.size() < FEWEST_SERIES) {
      return ALONE;
    }
    double[] correlations =
        usable.stream()
            .mapToDouble(costs -> Math.pow(meanDistance(costs, 2) / meanDistance(costs, 1), 2) - 1)
            .toArray();
    double runs = usable.stream().mapToInt(costs -> costs.length).sum() / 4.0;
    // An estimate that is too low raises false alarms, so it is taken two standard errors higher.
    double seen = Median.withDefaults().evaluate(correlations) + 2 / Math.sqrt(runs);
    return new NoisePrior(LEAST_DEVIATION, Math.max(0, Math.min(CORRELATION, seen)));
  }

  /** Returns this without what the suite showed. */
  NoisePrior alone() {
    return ALONE.atLeast(least);
  }

  NoisePrior atLeast(double deviation) {
    return new NoisePrior(Math.max(least, deviation), correlation);
  }

  /**
   * Returns the share of a degree of freedom that a residual is worth: a third while the
   * correlation is as uncertain as the deviation, and more as the suite rules it out.
   */
  double worth() {
    return 1 - 2.0 / 3 * correlation / CORRELATION;
  }

  private static double meanDistance(double[] costs, int lag) {
    return IntStream.range(lag, costs.length)
        .mapToDouble(k -> Math.abs(costs[k] - costs[k - lag]))
        .average()
        .orElseThrow();
  }
}
