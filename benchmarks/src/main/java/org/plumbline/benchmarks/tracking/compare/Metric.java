package org.plumbline.benchmarks.tracking.compare;

import org.plumbline.benchmarks.tracking.results.BenchmarkResult;

/** The quantities that are gated. */
public enum Metric {
  /** Time or throughput. */
  PRIMARY("primary"),
  /** Bytes allocated per operation. */
  ALLOCATION(BenchmarkResult.ALLOCATION);

  private final String label;

  Metric(String label) {
    this.label = label;
  }

  /** Returns "primary", or JMH's name for the secondary metric. */
  public String label() {
    return label;
  }
}
