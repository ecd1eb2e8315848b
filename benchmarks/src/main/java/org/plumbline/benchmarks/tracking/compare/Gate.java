package org.plumbline.benchmarks.tracking.compare;

import java.util.List;
import java.util.OptionalDouble;

/**
 * The one rule that turns verdicts into a pass or a failure, for every command that gates.
 *
 * @param commonMove the slowdown that nearly all timings share, if the machine may be its cause
 * @param plainLimit whether a limit on the plain ratios has answered where no test could
 */
public record Gate(List<Judgement> rows, OptionalDouble commonMove, boolean plainLimit) {
  /** An undecided row is suspect from this slowdown on, unless its own interval doubts it. */
  public static final double SUSPECT_SLOWDOWN = 1.5;

  /** What the rows come to, the gravest first. */
  public enum Outcome {
    /** A benchmark regressed, crashed or is missing. */
    FAULT,
    /** Nearly all timings moved together. */
    COMMON_MOVE,
    /** An undecided row looks too bad to pass. */
    SUSPECT,
    /** No timing is decided; where no timing is gated, no row is. */
    NOTHING_DECIDED,
    /** None of the above. */
    PASS
  }

  /** Copies the rows. */
  public Gate {
    rows = List.copyOf(rows);
  }

  /** Returns the gravest outcome that holds. */
  public Outcome outcome() {
    if (rows.stream().anyMatch(row -> row.verdict().isFault())) {
      return Outcome.FAULT;
    }
    if (commonMove.isPresent()) {
      return Outcome.COMMON_MOVE;
    }
    if (rows.stream().anyMatch(Judgement::suspect)) {
      return Outcome.SUSPECT;
    }
    boolean timed = rows.stream().anyMatch(Gate::isTiming);
    boolean decided =
        rows.stream()
            .filter(row -> !timed || isTiming(row))
            .anyMatch(
                row ->
                    row.verdict() == BenchmarkVerdict.SAME
                        || row.verdict() == BenchmarkVerdict.IMPROVED
                        || (plainLimit
                            && row.problems().isEmpty()
                            && !Double.isNaN(row.slowdown().estimate())));
    return decided ? Outcome.PASS : Outcome.NOTHING_DECIDED;
  }

  /** Returns the number of rows with this verdict. */
  public int count(BenchmarkVerdict verdict) {
    return (int) rows.stream().filter(row -> row.verdict() == verdict).count();
  }

  private static boolean isTiming(Judgement row) {
    return row.metric().kind() == Metric.Kind.TIMING;
  }
}
