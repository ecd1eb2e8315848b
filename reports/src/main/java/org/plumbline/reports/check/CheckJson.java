package org.plumbline.reports.check;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.plumbline.verification.Verdict;
import org.plumbline.verification.derivative.DerivativeReport;
import org.plumbline.verification.derivative.Entry;

/** What {@code check --json} writes. Scripts rely on these names, and on those of {@link Entry}. */
record CheckJson(
    Verdict verdict,
    double resolution,
    double decidedResolution,
    @Nullable Double suggestedTolerance,
    List<String> notes,
    List<String> program,
    double value,
    double tolerance,
    long seed,
    long requests,
    int size,
    int unseen,
    List<Double> nearbyPoint,
    List<Entry> entries,
    List<Entry> directions) {
  static CheckJson of(CheckOutcome outcome) {
    DerivativeReport report = outcome.report();
    return new CheckJson(
        report.verdict(),
        report.resolution(),
        report.decidedResolution(),
        report.suggestedTolerance().stream().boxed().findAny().orElse(null),
        report.notes(),
        outcome.program(),
        outcome.value(),
        outcome.tolerance(),
        outcome.seed(),
        outcome.requests(),
        report.size(),
        report.unseen(),
        report.nearbyPoint(),
        report.entries(),
        report.directions());
  }
}
