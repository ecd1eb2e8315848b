package org.plumbline.benchmarks.tracking.history;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.plumbline.benchmarks.tracking.compare.BenchmarkProblem;
import org.plumbline.benchmarks.tracking.compare.BenchmarkVerdict;
import org.plumbline.benchmarks.tracking.history.SeriesFit.Shift;
import org.plumbline.benchmarks.tracking.history.Trend.TrendShape;
import org.plumbline.benchmarks.tracking.results.Interval;

/** Turns a series and its fit into a verdict. */
final class TrendRule {
  /** A series that could hide a step of this share is not called the same. */
  private static final double COARSEST = 0.25;

  /** The chance that plain noise makes a run look slow; a suite shares it to call one a jump. */
  private static final double JUMP_TAIL = 0.001;

  /** A row's own interval leaves no doubt when its one-sided 95% bound is above 1. */
  private static final double OWN_TAIL = 0.05;

  /** One run may be far off, so a rise is suspect once it is nearer to a doubling than to none. */
  private static final double SUSPECT_SIZE = Math.log(2) / 2;

  private static final int MOST_MORE_RUNS = 200;

  private final ScoreSeries series;
  private final SeriesFit fit;
  private final int family;

  /** {@code family} is the number of series that share the false-alarm rate. */
  TrendRule(ScoreSeries series, SeriesFit fit, int family) {
    this.series = series;
    this.fit = fit;
    this.family = family;
  }

  /** Returns a trend that rests on no fit. */
  static Trend unfitted(
      ScoreSeries series, BenchmarkVerdict verdict, TrendShape finding, boolean suspect) {
    List<Trend.RunScore> points =
        IntStream.range(0, series.runs().length)
            .mapToObj(
                k -> new Trend.RunScore(series.runs()[k], series.scores()[k], Double.NaN, false))
            .toList();
    return new Trend(
        series.id(),
        series.metric(),
        series.unit(),
        points,
        verdict,
        finding,
        Interval.point(Double.NaN),
        OptionalInt.empty(),
        List.of(),
        Double.NaN,
        Double.NaN,
        finding == TrendShape.FEW_RUNS
            ? OptionalInt.of(SeriesFit.FEWEST_RUNS - points.size())
            : OptionalInt.empty(),
        series.failure().isEmpty() ? Map.of() : Map.of(BenchmarkProblem.CRASHED, series.failure()),
        suspect);
  }

  /** Returns the trend of a series that is shown to have regressed or improved. */
  Trend changed(BenchmarkVerdict verdict, Shift shift) {
    TrendShape finding = shift.creep() ? TrendShape.CREEP : TrendShape.STEP;
    return trend(verdict, finding, shift, OptionalInt.empty(), false);
  }

  /** Returns the trend of a series that is not shown to have risen; {@code fall} is one shown. */
  Trend notRegressed(Shift rise, @Nullable Shift fall, int accepted) {
    int count = series.costs().length;
    if (count < SeriesFit.FEWEST_RUNS) {
      // The noise is not known, so the latest run is held against the baseline's alone.
      double change = series.costs()[count - 1] - series.costs()[accepted];
      boolean jumped =
          isJump(fit.latest()) || isJump(rise) || rise.logRatio().estimate() >= SUSPECT_SIZE;
      Shift plain = Shift.untested(Interval.point(change), rise.span());
      int needed = SeriesFit.FEWEST_RUNS - count;
      return undecided(TrendShape.FEW_RUNS, plain, needed, jumped || change >= SUSPECT_SIZE);
    }
    Shift latest = fit.latest();
    boolean large = latest.logRatio().estimate() >= SUSPECT_SIZE && latest.own() < OWN_TAIL;
    boolean slow =
        accepted < count - 1
            && latest.logRatio().estimate() >= fit.threshold()
            && (latest.own() < JUMP_TAIL || large);
    Shift largeRise =
        rise.logRatio().estimate() >= SUSPECT_SIZE && rise.own() < OWN_TAIL
            ? rise
            : fit.riseOf(SUSPECT_SIZE);
    if (slow && (large || isJump(latest))) {
      return undecided(TrendShape.SLOW_RUN, latest, 1, true);
    }
    if (largeRise.own() < OWN_TAIL) {
      return undecided(TrendShape.LIKELY_STEP, largeRise, 1, true);
    }
    if (!rise.creep() && rise.since() >= 0) {
      boolean fresh = rise.span().nowFirst() >= count - 2;
      return undecided(TrendShape.LIKELY_STEP, rise, 1, fresh && isJump(rise));
    }
    if (slow) {
      return undecided(TrendShape.SLOW_RUN, latest, 1, false);
    }
    return fall == null ? steady(latest) : changed(BenchmarkVerdict.IMPROVED, fall);
  }

  private Trend undecided(TrendShape finding, Shift shift, int runsNeeded, boolean suspect) {
    return trend(
        BenchmarkVerdict.INCONCLUSIVE, finding, shift, OptionalInt.of(runsNeeded), suspect);
  }

  private Trend steady(Shift latest) {
    Shift shown = Shift.untested(latest.logRatio(), latest.span());
    double coarsest = Math.max(Math.log1p(COARSEST), fit.threshold());
    if (resolution(0) <= coarsest) {
      return trend(BenchmarkVerdict.SAME, TrendShape.STEADY, shown, OptionalInt.empty(), false);
    }
    OptionalInt needed =
        resolution(MOST_MORE_RUNS) > coarsest
            ? OptionalInt.empty()
            : IntStream.rangeClosed(1, MOST_MORE_RUNS)
                .filter(more -> resolution(more) <= coarsest)
                .findFirst();
    return trend(BenchmarkVerdict.INCONCLUSIVE, TrendShape.NOISY, shown, needed, false);
  }

  private boolean isJump(Shift shift) {
    return shift.logRatio().estimate() >= fit.threshold() && shift.own() < JUMP_TAIL / family;
  }

  private double resolution(int more) {
    return fit.resolution(HistoryCheck.LEVEL / family, more);
  }

  private Trend trend(
      BenchmarkVerdict verdict,
      TrendShape finding,
      Shift shift,
      OptionalInt runsNeeded,
      boolean suspect) {
    int[] runs = series.runs();
    boolean known = finding != TrendShape.FEW_RUNS;
    double[] fitted = fit.fitted(shift);
    List<Trend.RunScore> points = new ArrayList<>();
    for (int k = 0; k < runs.length; k++) {
      points.add(
          new Trend.RunScore(
              runs[k],
              series.scores()[k],
              known ? series.scoreAt(fitted[k]) : Double.NaN,
              known && Double.isNaN(fitted[k])));
    }
    List<Trend.LevelChange> steps = new ArrayList<>();
    fit.stepSizes(shift)
        .forEach((at, size) -> steps.add(new Trend.LevelChange(runs[at], Math.exp(size))));
    return new Trend(
        series.id(),
        series.metric(),
        series.unit(),
        points,
        verdict,
        finding,
        shift.logRatio().exp(),
        shift.since() < 0 ? OptionalInt.empty() : OptionalInt.of(runs[shift.since()]),
        steps,
        known ? fit.noise(shift).deviation() : Double.NaN,
        known ? Math.expm1(resolution(0)) : Double.NaN,
        runsNeeded,
        Map.of(),
        suspect);
  }
}
