package org.plumbline.benchmarks.tracking.compare;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import org.plumbline.benchmarks.tracking.results.BenchmarkId;
import org.plumbline.benchmarks.tracking.results.Measurement;
import org.plumbline.benchmarks.tracking.results.ResultSet;
import org.plumbline.benchmarks.tracking.results.Units;

/**
 * The verdicts on two versions of a suite.
 *
 * <pre>{@code
 * Comparison comparison =
 *     Comparison.of(Results.read(before), Results.read(after), CompareOptions.DEFAULT);
 * boolean passes = comparison.gate().outcome() == Gate.Outcome.PASS;
 * }</pre>
 *
 * <p>The fork is the sample, and Holm's correction covers the suite. docs/tracking-rates.md gives
 * the rule and its error rates.
 *
 * @param changes the gated metrics, the most urgent first
 * @param moved the metrics that are not gated and have changed
 * @param ignored the benchmarks that were left out on request
 * @param paired whether the forks were run in interleaved pairs and compared as such
 * @param commonMove the slowdown that nearly all of an unpaired suite shares
 */
public record Comparison(
    List<Change> changes,
    List<Change> moved,
    List<BenchmarkId> ignored,
    boolean paired,
    OptionalDouble commonMove,
    CompareOptions options,
    List<String> warnings) {
  private static final Comparator<Change> URGENCY =
      Comparator.comparing(Change::verdict)
          .thenComparing(change -> !change.suspect())
          .thenComparingDouble(Comparison::rank);

  private record RowKey(BenchmarkId id, Metric metric) {}

  /** Compares two versions. If they share no benchmark, all are missing or added. */
  public static Comparison of(ResultSet before, ResultSet after, CompareOptions options) {
    Matching matching = new Matching(before.results(), after.results(), options);
    List<Change> changes = new ArrayList<>();
    List<Sides> all = new ArrayList<>();
    for (Matching.Match match : matching.matches()) {
      if (match.before().hasCrashed() || match.after().hasCrashed()) {
        changes.add(Change.untested(match.id(), match.before(), match.after()));
      } else {
        all.addAll(Sides.all(match.id(), match.before(), match.after()));
        changes.addAll(lostMetrics(match, options));
      }
    }
    matching.missing().forEach(gone -> changes.add(Change.untested(gone.id(), gone, null)));
    matching.added().forEach(added -> changes.add(Change.untested(added.id(), null, added)));

    List<Sides> primaries =
        all.stream().filter(sides -> sides.metric().equals(Metric.PRIMARY)).toList();
    boolean paired = !primaries.isEmpty() && primaries.stream().allMatch(Sides::paired);
    List<Sides> gated = all.stream().filter(sides -> options.gates(sides.metric())).toList();
    OptionalDouble common =
        gated.stream().anyMatch(sides -> sides.metric().kind() == Metric.Kind.TIMING)
            ? commonMove(primaries, options)
            : OptionalDouble.empty();
    Map<RowKey, Change> tested = test(gated, options);
    for (Sides sides : gated) {
      Change change = requireNonNull(tested.get(new RowKey(sides.id(), sides.metric())));
      changes.add(Review.of(sides, change, common, options));
    }
    changes.sort(URGENCY);

    List<String> warnings = new ArrayList<>(before.warnings());
    warnings.addAll(after.warnings());
    warnings.addAll(matching.warnings());
    warnings.addAll(Caveats.of(matching.matches(), options));
    return new Comparison(
        List.copyOf(changes),
        moved(all, options),
        matching.ignored(),
        paired,
        common,
        options,
        warnings.stream().distinct().toList());
  }

  /** Returns what the verdicts come to. */
  public Gate gate() {
    return new Gate(List.copyOf(changes), commonMove, options.failAbove().isPresent());
  }

  /** Returns the number of changes with this verdict. */
  public int count(BenchmarkVerdict verdict) {
    return gate().count(verdict);
  }

  private static Map<RowKey, Change> test(List<Sides> rows, CompareOptions options) {
    List<Change> changes = new ArrayList<>();
    List<Sides> amounts = new ArrayList<>();
    List<Sides> fixed = new ArrayList<>();
    List<Sides> sequential = new ArrayList<>();
    for (Sides sides : rows) {
      if (sides.isAmount()) {
        amounts.add(sides);
      } else if (sides.weakness().isPresent()) {
        changes.add(sides.open());
      } else {
        (sides.sequential() ? sequential : fixed).add(sides);
      }
    }
    changes.addAll(TimingRule.judge(fixed, options));
    changes.addAll(SequentialRule.judge(sequential, options));
    changes.addAll(AmountRule.judge(amounts, options));
    Map<RowKey, Change> byRow = new LinkedHashMap<>();
    changes.forEach(change -> byRow.put(new RowKey(change.id(), change.metric()), change));
    return byRow;
  }

  /** Pairs cancel the machine, and a plain limit answers for the rows that have no test. */
  private static OptionalDouble commonMove(List<Sides> primaries, CompareOptions options) {
    return CommonMove.of(
        primaries.stream()
            .filter(
                sides ->
                    !sides.paired()
                        && (options.failAbove().isEmpty() || sides.weakness().isEmpty()))
            .mapToDouble(Sides::ratio),
        options);
  }

  private static List<Change> moved(List<Sides> all, CompareOptions options) {
    List<Sides> others =
        all.stream()
            .filter(sides -> !options.gates(sides.metric()) && !sides.metric().isCollectorRate())
            .toList();
    Map<BenchmarkId, Double> times = new HashMap<>();
    all.stream()
        .filter(sides -> sides.metric().equals(Metric.PRIMARY))
        .forEach(sides -> times.put(sides.id(), sides.ratio()));
    return test(
            others.stream()
                .filter(sides -> !restates(sides, times.getOrDefault(sides.id(), 1.0)))
                .toList(),
            options)
        .values()
        .stream()
        .filter(
            change ->
                change.verdict() == BenchmarkVerdict.REGRESSED
                    || change.verdict() == BenchmarkVerdict.IMPROVED
                    || (!change.slowdown().isBounded()
                        && Math.abs(Math.log(change.slowdown().estimate()))
                            >= Math.log(Gate.SUSPECT_SLOWDOWN)))
        .sorted(Comparator.comparingDouble(change -> -change.slowdown().estimate()))
        .toList();
  }

  /** Tells whether a time or a rate, such as Go's MB/s, only moves with the primary score. */
  private static boolean restates(Sides sides, double slowdown) {
    String unit = sides.after().unit();
    return !sides.metric().equals(Metric.PRIMARY)
        && (Units.isRate(unit) || Units.converts(unit, "s/op"))
        && Math.abs(sides.ratio() / slowdown - 1) < 0.02;
  }

  /** A metric that was asked for by name must not pass by vanishing. */
  private static List<Change> lostMetrics(Matching.Match match, CompareOptions options) {
    List<Change> lost = new ArrayList<>();
    for (Metric metric : options.metrics().isEmpty() ? List.<Metric>of() : match.lost(options)) {
      Measurement before = match.before().secondaries().get(metric.label());
      lost.add(Change.open(match.id(), metric, before, null, Change.Basis.ONE_SIDE, Double.NaN));
    }
    return lost;
  }

  /** Puts the largest gain first among the improved, and the largest loss first elsewhere. */
  private static double rank(Change change) {
    double slowdown = change.slowdown().estimate();
    return change.verdict() == BenchmarkVerdict.IMPROVED ? slowdown : -slowdown;
  }
}
