package org.plumbline.benchmarks.tracking.history;

import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.plumbline.benchmarks.tracking.compare.Verdict;
import org.plumbline.benchmarks.tracking.history.SeriesFit.Shift;
import org.plumbline.benchmarks.tracking.history.Trend.Finding;
import org.plumbline.benchmarks.tracking.results.Interval;

/** Puts a series and its fit into words that a gate can use. */
final class Trends {
  /** A series that could hide a step of this share is not called the same. */
  private static final double COARSEST = 0.25;

  private static final int MOST_MORE_RUNS = 200;

  private final Series series;
  private final SeriesFit fit;
  private final double level;

  /** {@code level} is the false-alarm rate that this series has to itself. */
  Trends(Series series, SeriesFit fit, double level) {
    this.series = series;
    this.fit = fit;
    this.level = level;
  }

  /** Returns a trend that rests on no fit. */
  static Trend unfitted(Series series, Verdict verdict, Finding finding) {
    int count = series.scores().length;
    List<Trend.Point> points =
        IntStream.range(0, count)
            .mapToObj(k -> new Trend.Point(series.runs()[k], series.scores()[k], Double.NaN, false))
            .toList();
    boolean few = finding == Finding.FEW_RUNS;
    double[] costs = series.costs();
    double before = Arrays.stream(costs).limit(Math.max(0, count - 1)).average().orElse(Double.NaN);
    return new Trend(
        series.id(),
        series.metric(),
        series.unit(),
        points,
        verdict,
        finding,
        Interval.point(few ? Math.exp(costs[count - 1] - before) : Double.NaN),
        OptionalInt.empty(),
        List.of(),
        Double.NaN,
        Double.NaN,
        few ? OptionalInt.of(SeriesFit.FEWEST_RUNS - count) : OptionalInt.empty());
  }

  Trend changed(Verdict verdict, Shift shift) {
    Finding finding = fit.creeps() ? Finding.CREEP : Finding.STEP;
    return trend(verdict, finding, shift, OptionalInt.empty());
  }

  /** Returns the trend of a series in which no change has passed the gate. */
  Trend notShownToChange(Shift rise) {
    Shift latest = new Shift(1, fit.latest(), -1);
    int high = fit.highRuns();
    if (high > 0) {
      OptionalInt needed = OptionalInt.of(Math.max(1, Steps.SHORTEST - high));
      return trend(Verdict.INCONCLUSIVE, Finding.SLOW_RUN, latest, needed);
    }
    if (!fit.creeps() && rise.since() >= 0) {
      return trend(Verdict.INCONCLUSIVE, Finding.LIKELY_STEP, rise, OptionalInt.of(1));
    }
    double coarsest = Math.log1p(COARSEST);
    if (fit.resolution(level, 0) > Math.max(coarsest, fit.threshold())) {
      OptionalInt needed =
          fit.resolution(level, MOST_MORE_RUNS) > coarsest
              ? OptionalInt.empty()
              : IntStream.rangeClosed(1, MOST_MORE_RUNS)
                  .filter(more -> fit.resolution(level, more) <= coarsest)
                  .findFirst();
      return trend(Verdict.INCONCLUSIVE, Finding.NOISY, latest, needed);
    }
    return trend(Verdict.SAME, Finding.STEADY, latest, OptionalInt.empty());
  }

  private Trend trend(Verdict verdict, Finding finding, Shift shift, OptionalInt runsNeeded) {
    boolean asCreep = finding == Finding.CREEP;
    int[] runs = series.runs();
    double[] fitted = fit.fitted(asCreep);
    List<Trend.Point> points =
        IntStream.range(0, runs.length)
            .mapToObj(
                k ->
                    new Trend.Point(
                        runs[k],
                        series.scores()[k],
                        series.score(fitted[k]),
                        Double.isNaN(fitted[k])))
            .toList();
    Interval logs = shift.logRatio();
    return new Trend(
        series.id(),
        series.metric(),
        series.unit(),
        points,
        verdict,
        finding,
        new Interval(Math.exp(logs.estimate()), Math.exp(logs.low()), Math.exp(logs.high())),
        shift.since() < 0 ? OptionalInt.empty() : OptionalInt.of(runs[shift.since()]),
        Arrays.stream(fit.stepPositions(asCreep)).mapToObj(k -> runs[k]).toList(),
        fit.noise(asCreep).deviation(),
        Math.expm1(fit.resolution(level, 0)),
        runsNeeded);
  }
}
