package org.plumbline.benchmarks.tracking.results;

/** An estimate with the ends of its confidence interval, which are NaN when there is none. */
public record Interval(double estimate, double low, double high) {
  /** Returns an estimate without an interval. */
  public static Interval point(double estimate) {
    return new Interval(estimate, Double.NaN, Double.NaN);
  }

  /** Returns the ratios of which these are the logarithms. */
  public Interval exp() {
    return new Interval(Math.exp(estimate), Math.exp(low), Math.exp(high));
  }

  /** Tells whether the ends are known. */
  public boolean isBounded() {
    return Double.isFinite(low) && Double.isFinite(high);
  }
}
