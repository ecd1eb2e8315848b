package org.plumbline.benchmarks.tracking.compare;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.plumbline.benchmarks.tracking.results.BenchmarkId;
import org.plumbline.benchmarks.tracking.results.BenchmarkResult;
import org.plumbline.benchmarks.tracking.results.Measurement;
import org.plumbline.benchmarks.tracking.results.Units;

/**
 * One of the quantities that a benchmark measures.
 *
 * @param label "primary", or the harness's name for a secondary metric
 */
public record Metric(String label, Kind kind) {
  /** Time or throughput. */
  public static final Metric PRIMARY = new Metric("primary", Kind.TIMING);

  /** Bytes allocated per operation. */
  public static final Metric ALLOCATION = new Metric(BenchmarkResult.ALLOCATION, Kind.ALLOCATION);

  private static final Pattern PERCENTILE = Pattern.compile("(.*:)?p[01]\\.\\d+");

  /** How a metric is judged. */
  public enum Kind {
    /** The primary score, a member of a group or a percentile: what a slower machine moves. */
    TIMING,
    /** Bytes per operation. */
    ALLOCATION,
    /** Anything else, such as a profiler's count. */
    COUNTER
  }

  /** Returns every metric of a result, the primary first. */
  public static Map<Metric, Measurement> all(BenchmarkResult result) {
    Map<Metric, Measurement> all = new LinkedHashMap<>();
    all.put(PRIMARY, result.primary());
    // JMH marks no result as a group's. Its members are the secondaries in the group's own unit.
    Predicate<String> timed =
        name ->
            requireNonNull(result.secondaries().get(name)).unit().equals(result.primary().unit());
    boolean group =
        result.secondaries().keySet().stream()
                .filter(timed.and(name -> !isPercentile(name)))
                .count()
            > 1;
    result
        .secondaries()
        .forEach(
            (name, measurement) -> {
              boolean timing = timed.test(name) && (group || isPercentile(name));
              all.put(
                  name.equals(ALLOCATION.label)
                      ? ALLOCATION
                      : new Metric(name, timing ? Kind.TIMING : Kind.COUNTER),
                  measurement);
            });
    return all;
  }

  /** Tells whether a higher score is the better one. */
  public boolean higherIsBetter(BenchmarkId id, String unit) {
    return switch (kind) {
      case TIMING -> id.mode().higherIsBetter();
      case ALLOCATION -> false;
      case COUNTER -> !isCollectorRate() && (Units.isRate(unit) || label.equals("IPC"));
    };
  }

  /**
   * Tells whether it is gated when none is asked for: not counters, and of percentiles the 99th.
   */
  boolean isGatedByDefault() {
    return kind != Kind.COUNTER && (!isPercentile(label) || label.endsWith("p0.99"));
  }

  /** Tells whether a pattern picks it. "p0.99" does not pick p0.999, nor "alloc" a rate. */
  public boolean matches(Pattern pattern) {
    Matcher found = pattern.matcher(label);
    return isCollectorRate()
        ? found.matches()
        : found
            .results()
            .anyMatch(
                match ->
                    match.end() == label.length() || !Character.isDigit(label.charAt(match.end())));
  }

  /** Tells whether it is JMH's megabytes a second, which rise when the code only gets faster. */
  boolean isCollectorRate() {
    return label.equals("gc.alloc.rate") || label.startsWith("gc.churn.");
  }

  private static boolean isPercentile(String name) {
    return PERCENTILE.matcher(name).matches();
  }
}
