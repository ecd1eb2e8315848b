package org.plumbline.benchmarks.tracking.compare;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.regex.Pattern;
import org.plumbline.core.internal.Require;

/**
 * What a comparison counts as a change, and which benchmarks it pairs up.
 *
 * @param threshold the least change that is reported, as a share: 0.03 is 3%
 * @param failAbove a share above which any slowdown fails, without a test
 * @param ignored benchmarks are left out if one of these is found in their name or label
 * @param renames for an old name without a match, text to replace and its replacement
 * @param metrics the metrics in whose name one of these is found are gated; if none, the usual ones
 */
public record CompareOptions(
    double threshold,
    OptionalDouble failAbove,
    List<Pattern> ignored,
    Map<String, String> renames,
    List<Pattern> metrics) {
  /** Changes of 3% or more count, and nothing is ignored. */
  public static final CompareOptions DEFAULT =
      new CompareOptions(0.03, OptionalDouble.empty(), List.of(), Map.of(), List.of());

  /** Checks the shares and copies the rest. */
  public CompareOptions {
    Require.nonNegative("the threshold", threshold);
    failAbove.ifPresent(limit -> Require.nonNegative("the plain limit", limit));
    ignored = List.copyOf(ignored);
    metrics = List.copyOf(metrics);
    renames = Collections.unmodifiableMap(new LinkedHashMap<>(renames));
  }

  /** Returns the share within which a benchmark is the same: the threshold and two points more. */
  public double margin() {
    return threshold + 0.02;
  }

  /** Returns these options with another threshold. */
  public CompareOptions withThreshold(double share) {
    return new CompareOptions(share, failAbove, ignored, renames, metrics);
  }

  /** Returns these options with a plain limit. */
  public CompareOptions withFailAbove(double share) {
    return new CompareOptions(threshold, OptionalDouble.of(share), ignored, renames, metrics);
  }

  /** Returns these options with other patterns to ignore. */
  public CompareOptions withIgnored(List<Pattern> patterns) {
    return new CompareOptions(threshold, failAbove, patterns, renames, metrics);
  }

  /** Returns these options gating the metrics that match, instead of the usual ones. */
  public CompareOptions withMetrics(List<Pattern> patterns) {
    return new CompareOptions(threshold, failAbove, ignored, renames, patterns);
  }

  /** Tells whether a metric is gated. */
  public boolean gates(Metric metric) {
    return metrics.isEmpty()
        ? metric.isGatedByDefault()
        : metrics.stream().anyMatch(metric::matches);
  }

  /** Returns these options with other renames. */
  public CompareOptions withRenames(Map<String, String> oldToNew) {
    return new CompareOptions(threshold, failAbove, ignored, oldToNew, metrics);
  }
}
