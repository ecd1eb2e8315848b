package org.plumbline.benchmarks.tracking.compare;

import java.util.Locale;

/** A reason why a benchmark's scores cannot be taken at face value. */
public enum BenchmarkProblem {
  /** It threw, or its forks ended early. */
  CRASHED,
  /** Its iterations were still getting faster. */
  UNWARMED,
  /** Its forks fall into two groups. */
  BIMODAL,
  /** It is faster than any real work, so the compiler has probably removed that. */
  ELIMINATED,
  /** A few of its forks are far slower than the rest. */
  OUTLIERS;

  /** Returns the word used in reports and JSON. */
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
