package org.plumbline.benchmarks.tracking.history;

import java.math.BigDecimal;
import java.nio.DoubleBuffer;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.plumbline.benchmarks.tracking.results.BenchmarkId;
import org.plumbline.benchmarks.tracking.results.BenchmarkResult;
import org.plumbline.benchmarks.tracking.results.Measurement;

/**
 * One run of a suite, as a history keeps it.
 *
 * @param date orders the runs
 * @param added when it was recorded, which orders runs of one date
 * @param machine a label; only runs with the same one are compared
 * @param results their scores count, since the noise that matters is that between runs
 */
public record HistoryRun(
    String commit,
    Instant date,
    Instant added,
    String machine,
    String jdk,
    List<BenchmarkResult> results) {
  /** Stands for a commit or a JDK that is not known. */
  public static final String UNKNOWN = "unknown";

  static final Comparator<HistoryRun> ORDER =
      Comparator.comparing(HistoryRun::date).thenComparing(HistoryRun::added);

  private static final Instant END = Instant.parse("+10000-01-01T00:00:00Z");

  /** Checks that the date can name a file, and copies the results. */
  public HistoryRun {
    if (date.isBefore(Instant.EPOCH) || !date.isBefore(END)) {
      throw new IllegalArgumentException("the date " + date + " is not from 1970 to 9999");
    }
    results = List.copyOf(results);
  }

  /**
   * Returns what two records of one measurement share. Counts repeat by nature, and so does a lone
   * time of three digits or fewer, so those are one measurement only under one commit.
   */
  Object measurement() {
    double possible =
        results.stream()
            .map(BenchmarkResult::primary)
            .filter(each -> ScoreSeries.isTime(each.unit()))
            .mapToDouble(each -> digits(each.score()))
            .reduce(1, (one, other) -> one * other);
    return List.of(scores(), possible < 1000 ? commit : "");
  }

  /** Tells whether another run has the same benchmarks with the same scores. */
  public boolean hasScoresOf(HistoryRun other) {
    return scores().equals(other.scores());
  }

  private Object scores() {
    double[] scores =
        results.stream()
            .flatMap(
                each ->
                    Stream.concat(Stream.of(each.primary()), Stream.ofNullable(each.allocation())))
            .mapToDouble(Measurement::score)
            .toArray();
    List<BenchmarkId> names =
        results.stream().filter(each -> !each.hasCrashed()).map(BenchmarkResult::id).toList();
    return List.of(DoubleBuffer.wrap(scores), names);
  }

  /** Returns the digits of a score as a whole number: 125 for 12.5, and 1 if it has none. */
  static long digits(double score) {
    if (!(score > 0 && score < 1e15)) {
      return 1;
    }
    BigDecimal number = BigDecimal.valueOf(score).stripTrailingZeros();
    return number.setScale(Math.max(0, number.scale())).unscaledValue().longValue();
  }

  /** Returns the commit, cut to ten characters if it is a full hash. */
  public String shortCommit() {
    return commit.matches("\\p{XDigit}{40,}") ? commit.substring(0, 10) : commit;
  }
}
