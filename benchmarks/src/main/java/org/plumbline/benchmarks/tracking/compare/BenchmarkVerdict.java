package org.plumbline.benchmarks.tracking.compare;

import java.util.Locale;

/** What became of a benchmark, the most urgent first. */
public enum BenchmarkVerdict {
  REGRESSED,
  MISSING,
  IMPROVED,
  INCONCLUSIVE,
  ADDED,
  SAME;

  /** Returns the verdict on a cost that is shown to have risen, or else fallen. */
  static BenchmarkVerdict ofChange(double rise) {
    return rise > 0 ? REGRESSED : IMPROVED;
  }

  /** Returns the word used in reports and JSON. */
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Tells whether it fails the gate. */
  public boolean isFault() {
    return this == REGRESSED || this == MISSING;
  }
}
