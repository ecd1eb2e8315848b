package org.plumbline.benchmarks.tracking.history;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.plumbline.benchmarks.tracking.compare.BenchmarkProblem;
import org.plumbline.benchmarks.tracking.compare.BenchmarkVerdict;
import org.plumbline.benchmarks.tracking.compare.CommonMove;
import org.plumbline.benchmarks.tracking.compare.CompareOptions;
import org.plumbline.benchmarks.tracking.compare.Gate;
import org.plumbline.benchmarks.tracking.compare.Metric;
import org.plumbline.benchmarks.tracking.compare.Soundness;
import org.plumbline.benchmarks.tracking.history.SeriesFit.Shift;
import org.plumbline.benchmarks.tracking.history.SeriesFit.Span;
import org.plumbline.benchmarks.tracking.history.Trend.TrendShape;
import org.plumbline.benchmarks.tracking.internal.Corrections;
import org.plumbline.benchmarks.tracking.results.Interval;

/**
 * The verdicts on one machine's latest run, judged against the noise between its runs.
 *
 * <p>A benchmark has regressed while its cost stands above the level that was first recorded or
 * last accepted, or above a lower one since. The correction of Benjamini and Hochberg covers the
 * suite.
 *
 * @param runs the machine's runs, oldest first, each measurement once
 * @param trends the most urgent first
 * @param commonMove the slowdown that nearly all timings share, if the machine may be its cause
 * @param jdkChanges the runs, counted from 0, whose JDK is not that of the run before
 * @param acceptedRuns the runs up to which some change was accepted
 */
public record HistoryCheck(
    String machine,
    List<HistoryRun> runs,
    List<Trend> trends,
    OptionalDouble commonMove,
    List<Integer> jdkChanges,
    List<Integer> acceptedRuns) {
  /**
   * The chance of a false "regressed" at one look. It is small since every commit brings a look.
   */
  static final double LEVEL = 0.004;

  /** The chance that a benchmark's noise alone takes its latest run so far, either way. */
  private static final double UNUSUAL = 0.005;

  private record Fitted(ScoreSeries series, int accepted, SeriesFit fit, Shift rise, Shift fall) {
    boolean isTiming() {
      return series.metric().kind() == Metric.Kind.TIMING;
    }
  }

  /** Judges a machine's runs, by the options' threshold, metrics and patterns to ignore. */
  public static HistoryCheck of(History history, String machine, CompareOptions options) {
    List<HistoryRun> runs = history.measurementsOn(machine);
    List<Acceptance> acceptances = history.acceptances();
    int[] acceptedRuns = acceptances.stream().mapToInt(each -> each.lastIn(runs)).toArray();
    List<ScoreSeries> all =
        ScoreSeries.of(runs, metric -> metric.equals(Metric.PRIMARY) || options.gates(metric))
            .stream()
            .filter(
                series ->
                    options.ignored().stream()
                        .noneMatch(pattern -> series.isNamed(id -> id.matches(pattern))))
            .toList();
    NoisePrior suite =
        NoisePrior.of(
            all.stream()
                .filter(series -> series.metric().equals(Metric.PRIMARY))
                .map(ScoreSeries::costs)
                .toList());
    List<Trend> trends = new ArrayList<>();
    List<Fitted> family = new ArrayList<>();
    for (ScoreSeries series : all) {
      int accepted =
          IntStream.range(0, acceptedRuns.length)
              .filter(k -> series.isNamed(acceptances.get(k)::covers))
              .map(k -> acceptedRuns[k])
              .max()
              .orElse(-1);
      int count = series.runs().length;
      if (count < 2 || series.runs()[count - 1] < runs.size() - 1) {
        unfitted(series, runs.size() - 1, accepted, options).ifPresent(trends::add);
      } else if (options.gates(series.metric())) {
        int position = series.countBefore(accepted);
        NoisePrior prior = series.metric().kind() == Metric.Kind.TIMING ? suite : NoisePrior.ALONE;
        SeriesFit fit =
            new SeriesFit(
                series.costs(),
                position,
                Math.log1p(options.threshold()),
                prior.atLeast(series.rounding()));
        family.add(new Fitted(series, position, fit, fit.rise(), fit.fall()));
      }
    }
    List<Trend> judged = judge(family);
    OptionalDouble common = allowForMachine(family, judged, new SuiteMove(all, options), options);
    for (int k = 0; k < family.size(); k++) {
      trends.add(allowForProblems(family.get(k), judged.get(k)));
    }
    trends.sort(
        Comparator.comparing(Trend::verdict)
            .thenComparing(trend -> !trend.suspect())
            .thenComparingDouble(trend -> -trend.slowdown().estimate()));
    List<Integer> accepted =
        Arrays.stream(acceptedRuns).filter(run -> run >= 0).distinct().sorted().boxed().toList();
    return new HistoryCheck(
        machine, List.copyOf(runs), List.copyOf(trends), common, jdkChanges(runs), accepted);
  }

  /** Returns what the verdicts come to. */
  public Gate gate() {
    return new Gate(List.copyOf(trends), commonMove, false);
  }

  /** Returns the number of trends with this verdict. */
  public int count(BenchmarkVerdict verdict) {
    return gate().count(verdict);
  }

  /** Judges a series that has no score in the latest run, or only that one. */
  private static Optional<Trend> unfitted(
      ScoreSeries series, int latest, int accepted, CompareOptions options) {
    boolean primary = series.metric().equals(Metric.PRIMARY);
    boolean crashed = series.lastRun() == latest && !series.failure().isEmpty();
    if (crashed || series.lastListed() < latest) {
      // A metric that was asked for by name must not pass by vanishing.
      boolean lost = !crashed && series.lastRun() == latest && !options.metrics().isEmpty();
      return (primary || lost) && (crashed || series.lastListed() >= accepted)
          ? Optional.of(
              TrendRule.unfitted(series, BenchmarkVerdict.MISSING, TrendShape.ABSENT, false))
          : Optional.empty();
    }
    int count = series.runs().length;
    if (!options.gates(series.metric())) {
      return Optional.empty();
    }
    if (count == 0 || series.runs()[count - 1] < latest) {
      boolean wasUsable = count > 0 && series.runs()[count - 1] >= accepted;
      return Optional.of(
          TrendRule.unfitted(series, BenchmarkVerdict.INCONCLUSIVE, TrendShape.ABSENT, wasUsable));
    }
    return Optional.of(
        TrendRule.unfitted(
            series,
            latest > 0 ? BenchmarkVerdict.ADDED : BenchmarkVerdict.INCONCLUSIVE,
            TrendShape.FEW_RUNS,
            false));
  }

  private static List<Trend> judge(List<Fitted> family) {
    double riseCutOff =
        Corrections.benjaminiHochberg(
            family.stream().mapToDouble(f -> f.rise.pValue()).toArray(), LEVEL);
    double fallCutOff =
        Corrections.benjaminiHochberg(
            family.stream().mapToDouble(f -> f.fall.pValue()).toArray(), LEVEL);
    List<Trend> trends = new ArrayList<>();
    for (Fitted each : family) {
      TrendRule rule = new TrendRule(each.series, each.fit, family.size());
      trends.add(
          each.rise.pValue() <= riseCutOff
              ? rule.changed(BenchmarkVerdict.REGRESSED, each.rise)
              : rule.notRegressed(
                  each.rise, each.fall.pValue() <= fallCutOff ? each.fall : null, each.accepted));
    }
    return trends;
  }

  /** Takes back the verdicts that a move of the whole suite may explain, and returns that move. */
  private static OptionalDouble allowForMachine(
      List<Fitted> family, List<Trend> trends, SuiteMove suite, CompareOptions options) {
    List<Span> spans = new ArrayList<>();
    List<Span> unusual = new ArrayList<>();
    int timings = 0;
    for (int k = 0; k < family.size(); k++) {
      Fitted each = family.get(k);
      Trend trend = trends.get(k);
      if (each.isTiming()) {
        timings++;
        if (trend.verdict() == BenchmarkVerdict.REGRESSED
            || trend.verdict() == BenchmarkVerdict.IMPROVED) {
          spans.add(
              SuiteMove.inRuns(
                  each.series,
                  (trend.verdict() == BenchmarkVerdict.REGRESSED ? each.rise : each.fall).span()));
        }
        Shift latest = each.fit.latest();
        if (each.accepted < latest.since() && Math.min(latest.own(), 1 - latest.own()) < UNUSUAL) {
          unusual.add(SuiteMove.inRuns(each.series, latest.span()));
        }
      }
    }
    // A machine whose every run differs is noise that the series have learnt, and no event.
    if (2 * unusual.size() > timings) {
      spans.addAll(0, unusual);
    }
    Span moved =
        spans.stream().filter(span -> suite.over(span).isPresent()).findFirst().orElse(null);
    if (moved == null) {
      return OptionalDouble.empty();
    }
    double common = suite.over(moved).orElseThrow();
    for (int k = 0; k < family.size(); k++) {
      Fitted each = family.get(k);
      Trend trend = trends.get(k);
      Interval slowdown = SuiteMove.slowdown(each.series, each.fit.noise(), moved);
      boolean own =
          trend.verdict() == BenchmarkVerdict.REGRESSED
              && suite.over(SuiteMove.inRuns(each.series, each.rise.span())).isEmpty();
      if (each.isTiming() && !own && !Double.isNaN(slowdown.estimate())) {
        boolean standsOut = CommonMove.standsOut(slowdown, common, options);
        trends.set(
            k,
            trend.undecided(
                TrendShape.COMMON_MOVE,
                slowdown,
                OptionalInt.of(moved.nowFirst()),
                Map.of(),
                standsOut));
      }
    }
    return OptionalDouble.of(common);
  }

  /** An unsound benchmark is never the same or improved. */
  private static Trend allowForProblems(Fitted each, Trend trend) {
    if (!trend.metric().equals(Metric.PRIMARY) || trend.verdict() == BenchmarkVerdict.REGRESSED) {
      return trend;
    }
    double[] costs = each.series.costs();
    double slowdown = Math.exp(costs[costs.length - 1] - costs[each.accepted]);
    Map<BenchmarkProblem, String> problems = Soundness.ofRun(each.series.lastResult(), slowdown);
    boolean lostItsWork =
        problems.containsKey(BenchmarkProblem.ELIMINATED) && slowdown < 1 / Gate.SUSPECT_SLOWDOWN;
    return problems.isEmpty()
        ? trend
        : trend.undecided(
            trend.finding(),
            trend.slowdown(),
            trend.since(),
            problems,
            trend.suspect() || lostItsWork);
  }

  private static List<Integer> jdkChanges(List<HistoryRun> runs) {
    List<Integer> changes = new ArrayList<>();
    String known = HistoryRun.UNKNOWN;
    for (int k = 0; k < runs.size(); k++) {
      String jdk = runs.get(k).jdk();
      if (!jdk.equals(HistoryRun.UNKNOWN)) {
        if (!known.equals(HistoryRun.UNKNOWN) && !known.equals(jdk)) {
          changes.add(k);
        }
        known = jdk;
      }
    }
    return List.copyOf(changes);
  }
}
