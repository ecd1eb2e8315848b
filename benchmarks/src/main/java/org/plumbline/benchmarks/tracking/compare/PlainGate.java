package org.plumbline.benchmarks.tracking.compare;

import org.plumbline.benchmarks.tracking.compare.Change.Basis;
import org.plumbline.benchmarks.tracking.results.Measurement;

/** Fails any slowdown above a limit, with no test and so no known false-alarm rate. */
final class PlainGate {
  private PlainGate() {}

  static Change apply(Change change, double limit) {
    Measurement before = change.before();
    Measurement after = change.after();
    if (before == null || after == null || change.verdict() == Verdict.REGRESSED) {
      return change;
    }
    // 0.001 and 0.002 may be 0.00149 and 0.00151, so rounding gets the benefit of the doubt.
    double least = change.slowdown().estimate();
    if (change.metric() == Metric.PRIMARY) {
      least /= Math.exp(before.rounding() + after.rounding());
    } else if (after.score() - before.score() < AllocationRule.LEAST_BYTES) {
      return change;
    }
    return least > 1 + limit
        ? change.judged(Verdict.REGRESSED, Basis.PLAIN_LIMIT, change.slowdown())
        : change;
  }
}
