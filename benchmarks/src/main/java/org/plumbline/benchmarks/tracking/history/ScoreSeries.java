package org.plumbline.benchmarks.tracking.history;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.plumbline.benchmarks.tracking.compare.AllocationFloor;
import org.plumbline.benchmarks.tracking.compare.Metric;
import org.plumbline.benchmarks.tracking.internal.Costs;
import org.plumbline.benchmarks.tracking.internal.Names;
import org.plumbline.benchmarks.tracking.results.BenchmarkId;
import org.plumbline.benchmarks.tracking.results.BenchmarkResult;
import org.plumbline.benchmarks.tracking.results.Measurement;
import org.plumbline.benchmarks.tracking.results.Units;

/** The usable scores of one metric of one benchmark, in its latest unit. */
final class ScoreSeries {
  /** A time such as 1 or 2 may as well be exact, and must not hide its doubling as rounding. */
  private static final double COARSEST_ROUNDING = 0.03;

  private record SeriesKey(String metric, String unitKind) {}

  private record Listing(int run, Metric metric, Measurement value, BenchmarkResult result) {}

  /** One benchmark under all the names that the formats of its runs gave it. */
  private static final class Benchmark {
    final List<BenchmarkId> ids = new ArrayList<>();
    final Map<SeriesKey, List<Listing>> metrics = new LinkedHashMap<>();
    int lastRun = -1;
    String failure = "";
  }

  private final Benchmark benchmark;
  private final Listing last;
  private final int[] runs;
  private final double[] scores;
  private final double floor;
  private final double[] costs;
  private final double[] sums;
  private final double rounding;

  private ScoreSeries(Benchmark benchmark, List<Listing> listed) {
    this.benchmark = benchmark;
    last = listed.get(listed.size() - 1);
    boolean amount = last.metric.kind() != Metric.Kind.TIMING;
    // A primary score that is no time, such as a size, may be zero too.
    boolean timed = !amount && isTime(unit());
    List<Listing> usable =
        listed.stream()
            .filter(each -> !each.result.hasCrashed())
            .filter(
                each ->
                    amount
                        ? Double.isFinite(score(each))
                        : Costs.isUsable(score(each)) || (!timed && score(each) == 0))
            .toList();
    runs = usable.stream().mapToInt(Listing::run).toArray();
    scores = usable.stream().mapToDouble(this::score).toArray();
    floor =
        last.metric.equals(Metric.ALLOCATION)
            ? AllocationFloor.of(List.of(listed.get(0).result, last.result))
            : Arrays.stream(scores).anyMatch(score -> score <= 0)
                ? Arrays.stream(scores)
                    .filter(score -> score > 0)
                    .reduce(AllocationFloor.LEAST, Math::min)
                : 0;
    costs =
        Arrays.stream(scores)
            .map(score -> direction() * Math.log(AllocationFloor.forRatio(score, floor)))
            .toArray();
    sums = new double[costs.length + 1];
    for (int k = 0; k < costs.length; k++) {
      sums[k + 1] = sums[k] + costs[k];
    }
    double printed = usable.stream().mapToDouble(each -> each.value.rounding()).average().orElse(0);
    long digits =
        usable.stream().mapToLong(each -> HistoryRun.digits(each.value.score())).max().orElse(1);
    rounding = timed ? Math.max(printed, Math.min(COARSEST_ROUNDING, 0.5 / digits)) : printed;
  }

  /** Returns the series of the metrics that are wanted, matching names as a comparison does. */
  static List<ScoreSeries> of(List<HistoryRun> runs, Predicate<Metric> wanted) {
    Map<BenchmarkId, Benchmark> known = new LinkedHashMap<>();
    Map<BenchmarkId, List<Benchmark>> alike = new HashMap<>();
    for (int run = 0; run < runs.size(); run++) {
      Map<BenchmarkId, List<BenchmarkResult>> strangers = new LinkedHashMap<>();
      for (BenchmarkResult result : runs.get(run).results()) {
        Benchmark benchmark = known.get(result.id());
        if (benchmark == null || benchmark.lastRun == run) {
          strangers.computeIfAbsent(Names.loose(result.id()), key -> new ArrayList<>()).add(result);
        } else {
          list(benchmark, run, result, wanted);
        }
      }
      for (Map.Entry<BenchmarkId, List<BenchmarkResult>> group : strangers.entrySet()) {
        List<Benchmark> relatives = alike.computeIfAbsent(group.getKey(), key -> new ArrayList<>());
        for (BenchmarkResult result : group.getValue()) {
          List<Benchmark> free =
              group.getValue().size() == 1 ? unclaimed(relatives, run, result.id()) : List.of();
          Benchmark benchmark = free.size() == 1 ? free.get(0) : new Benchmark();
          if (benchmark.ids.isEmpty()) {
            relatives.add(benchmark);
          }
          benchmark.ids.add(result.id());
          known.put(result.id(), benchmark);
          list(benchmark, run, result, wanted);
        }
      }
    }
    return known.values().stream()
        .distinct()
        .flatMap(
            each -> each.metrics.values().stream().map(listed -> new ScoreSeries(each, listed)))
        .toList();
  }

  /** Returns the fullest of its names. */
  BenchmarkId id() {
    return Collections.max(
        benchmark.ids,
        Comparator.comparing((BenchmarkId id) -> id.threads() != BenchmarkId.UNKNOWN_THREADS)
            .thenComparingInt(id -> id.name().length()));
  }

  boolean isNamed(Predicate<BenchmarkId> test) {
    return benchmark.ids.stream().anyMatch(test);
  }

  Metric metric() {
    return last.metric;
  }

  String unit() {
    return last.value.unit();
  }

  /** Returns the run that each score is from. */
  int[] runs() {
    return runs;
  }

  double[] scores() {
    return scores;
  }

  /** Returns the log costs, in which higher is worse. */
  double[] costs() {
    return costs;
  }

  /** Returns how far a log cost may be off because its score was printed short. */
  double rounding() {
    return rounding;
  }

  /** Returns the last run that lists the metric, with a usable score or not. */
  int lastListed() {
    return last.run;
  }

  /** Returns that run's result. */
  BenchmarkResult lastResult() {
    return last.result;
  }

  /** Returns the last run that lists the benchmark. */
  int lastRun() {
    return benchmark.lastRun;
  }

  /** Returns how the benchmark crashed in that run, or an empty string. */
  String failure() {
    return benchmark.failure;
  }

  /** Returns the number of scores from before a run. */
  int countBefore(int run) {
    int at = Arrays.binarySearch(runs, run);
    return at < 0 ? -at - 1 : at;
  }

  /** Returns the mean log cost from one run to another, or NaN if it has none there. */
  double meanCost(int firstRun, int lastRun) {
    int from = countBefore(firstRun);
    int to = countBefore(lastRun + 1);
    return (sums[to] - sums[from]) / (to - from);
  }

  /** Returns the score that has this log cost. */
  double scoreAt(double cost) {
    double score = Math.exp(direction() * cost);
    return score < floor / 2 ? 0 : score;
  }

  /** Tells whether the unit is a time, or operations in a time. */
  static boolean isTime(String unit) {
    return !Double.isNaN(Units.seconds(1, unit));
  }

  private int direction() {
    return last.metric.higherIsBetter(last.result.id(), unit()) ? -1 : 1;
  }

  private double score(Listing listing) {
    return listing.value.in(unit()).score();
  }

  private static List<Benchmark> unclaimed(List<Benchmark> relatives, int run, BenchmarkId id) {
    return relatives.stream()
        .filter(
            each ->
                each.lastRun < run
                    && each.ids.stream().allMatch(old -> Names.differOnlyByFormat(old, id)))
        .toList();
  }

  private static void list(
      Benchmark benchmark, int run, BenchmarkResult result, Predicate<Metric> wanted) {
    benchmark.lastRun = run;
    benchmark.failure = result.failure();
    Metric.all(result)
        .forEach(
            (metric, value) -> {
              if (wanted.test(metric)) {
                // Scores in units that do not convert are separate series.
                String unit = value.unit();
                String kind = isTime(unit) ? (Units.isRate(unit) ? "ops/s" : "s/op") : unit;
                benchmark
                    .metrics
                    .computeIfAbsent(new SeriesKey(metric.label(), kind), key -> new ArrayList<>())
                    .add(new Listing(run, metric, value, result));
              }
            });
  }
}
