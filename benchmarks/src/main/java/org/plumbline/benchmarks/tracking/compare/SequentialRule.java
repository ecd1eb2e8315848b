package org.plumbline.benchmarks.tracking.compare;

import java.util.List;

/** Judges the forks of a run that stopped by what it saw. */
final class SequentialRule {
  private SequentialRule() {}

  static List<Change> judge(List<Sides> rows, CompareOptions options) {
    return TimingRule.judge(rows, options);
  }
}
