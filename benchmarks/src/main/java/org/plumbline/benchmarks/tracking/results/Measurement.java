package org.plumbline.benchmarks.tracking.results;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.statistics.descriptive.Mean;
import org.apache.commons.statistics.descriptive.Variance;
import org.apache.commons.statistics.distribution.TDistribution;

/**
 * One metric of one benchmark.
 *
 * @param score the harness's own score, which may be NaN or infinite
 * @param unit the unit of the score and of every fork, such as {@code ns/op}
 * @param forks the raw data; empty for CSV and text, which have none
 * @param rounding how far the logarithm of the score may be off because it was printed short
 */
public record Measurement(double score, String unit, List<Fork> forks, double rounding) {
  /** Copies the forks. */
  public Measurement {
    forks = List.copyOf(forks);
  }

  /** Returns a measurement whose score is the mean of the forks' means. */
  public static Measurement of(String unit, List<Fork> forks) {
    double score = forks.stream().mapToDouble(Fork::mean).average().orElse(Double.NaN);
    return new Measurement(score, unit, forks, 0);
  }

  /** Returns a measurement with a fork for each sample. */
  public static Measurement ofSamples(String unit, double... samples) {
    return of(unit, Arrays.stream(samples).mapToObj(Fork::of).toList());
  }

  /**
   * Returns the mean m of the n forks' means with its 95% interval, m exp(± t(0.975, n − 1) s / (m
   * √n)). That is Student's interval on a logarithmic scale, so a cost's never reaches below 0.
   * JMH's own error pools the iterations and so understates the noise. With fewer than two forks
   * this is the score, without an interval.
   */
  public Interval mean() {
    int count = forks.size();
    if (count < 2) {
      return Interval.point(score);
    }
    double[] means = forks.stream().mapToDouble(Fork::mean).toArray();
    double mean = Mean.of(means).getAsDouble();
    double halfWidth =
        TDistribution.of(count - 1).inverseSurvivalProbability(0.025)
            * Math.sqrt(Variance.of(means).getAsDouble() / count);
    double factor = halfWidth == 0 ? 1 : Math.exp(halfWidth / mean);
    return new Interval(mean, mean / factor, mean * factor);
  }

  /**
   * Returns this measurement in another unit of the same kind: {@code us/op} in {@code ns/op}, or
   * {@code ops/min} in {@code ops/s}.
   */
  public Measurement in(String otherUnit) {
    if (otherUnit.equals(unit)) {
      return this;
    }
    double factor = Units.factor(unit, otherUnit);
    List<Fork> scaled = forks.stream().map(fork -> fork.times(factor)).toList();
    return new Measurement(score * factor, otherUnit, scaled, rounding);
  }

  /** Returns this with the forks' mean as its score: JMH's score of some counters is their sum. */
  public Measurement perIteration() {
    return forks.isEmpty() ? this : of(unit, forks);
  }

  Measurement asOneFork() {
    if (forks.size() == 1) {
      return this;
    }
    double[] means =
        forks.isEmpty() ? new double[] {score} : forks.stream().mapToDouble(Fork::mean).toArray();
    return new Measurement(score, unit, List.of(Fork.of(means)), rounding);
  }

  /** Joins the forks, in the first unit. The scores are averaged, each fork counting once. */
  static Measurement merge(List<Measurement> parts) {
    String unit = parts.get(0).unit;
    List<Fork> forks = new ArrayList<>();
    double sum = 0;
    double weights = 0;
    double rounding = 0;
    for (Measurement part : parts) {
      Measurement converted = part.in(unit);
      int weight = Math.max(1, part.forks.size());
      forks.addAll(converted.forks);
      sum += weight * converted.score;
      weights += weight;
      rounding = Math.max(rounding, part.rounding);
    }
    return new Measurement(sum / weights, unit, forks, rounding);
  }
}
