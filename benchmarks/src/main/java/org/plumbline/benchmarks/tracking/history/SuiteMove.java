package org.plumbline.benchmarks.tracking.history;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.plumbline.benchmarks.tracking.compare.CommonMove;
import org.plumbline.benchmarks.tracking.compare.CompareOptions;
import org.plumbline.benchmarks.tracking.compare.Metric;
import org.plumbline.benchmarks.tracking.history.SeriesFit.Span;
import org.plumbline.benchmarks.tracking.results.Interval;

/** Sees whether what moved one benchmark between two stretches of runs moved nearly all of them. */
final class SuiteMove {
  /** So many benchmarks stand for a larger suite, which keeps the time linear in its size. */
  private static final int SAMPLE = 200;

  private final List<ScoreSeries> sample;
  private final CompareOptions options;
  private final Map<Span, OptionalDouble> known = new HashMap<>();

  SuiteMove(List<ScoreSeries> all, CompareOptions options) {
    List<ScoreSeries> primaries =
        all.stream().filter(series -> series.metric().equals(Metric.PRIMARY)).toList();
    int stride = 1 + primaries.size() / SAMPLE;
    sample =
        IntStream.range(0, primaries.size())
            .filter(k -> k % stride == 0)
            .mapToObj(primaries::get)
            .toList();
    this.options = options;
  }

  /** Returns a span of a series' own positions as one of the machine's runs. */
  static Span inRuns(ScoreSeries series, Span span) {
    int[] runs = series.runs();
    return new Span(
        runs[span.thenFirst()], runs[span.thenLast()], runs[span.nowFirst()], runs[span.nowLast()]);
  }

  /** Returns a series' slowdown over a span of runs; NaN if it lacks either stretch. */
  static Interval slowdown(ScoreSeries series, RunNoise noise, Span span) {
    int then = series.countBefore(span.thenLast() + 1) - series.countBefore(span.thenFirst());
    int now = series.countBefore(span.nowLast() + 1) - series.countBefore(span.nowFirst());
    return noise.interval(change(series, span), noise.error(then, now)).exp();
  }

  /** Returns the slowdown that nearly all benchmarks share over a span of runs. */
  OptionalDouble over(Span span) {
    return known.computeIfAbsent(
        span,
        key ->
            CommonMove.of(
                sample.stream().mapToDouble(series -> Math.exp(change(series, key))), options));
  }

  private static double change(ScoreSeries series, Span span) {
    return series.meanCost(span.nowFirst(), span.nowLast())
        - series.meanCost(span.thenFirst(), span.thenLast());
  }
}
