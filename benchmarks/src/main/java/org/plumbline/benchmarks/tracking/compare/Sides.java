package org.plumbline.benchmarks.tracking.compare;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.plumbline.benchmarks.io.Excerpts;
import org.plumbline.benchmarks.tracking.compare.Change.Basis;
import org.plumbline.benchmarks.tracking.internal.Costs;
import org.plumbline.benchmarks.tracking.results.BenchmarkId;
import org.plumbline.benchmarks.tracking.results.BenchmarkResult;
import org.plumbline.benchmarks.tracking.results.Fork;
import org.plumbline.benchmarks.tracking.results.Measurement;
import org.plumbline.benchmarks.tracking.results.Units;

/**
 * One metric of one benchmark in both versions, in one unit, before any verdict.
 *
 * @param floor for an amount, which may be zero, what counts as none; otherwise 0
 */
public record Sides(
    BenchmarkId id, Metric metric, Measurement before, Measurement after, double floor) {
  /** Less than this of a counter is rounding. */
  private static final double LEAST_COUNT = 1e-6;

  /** Returns the metrics that both results have and that the options gate. */
  public static List<Sides> of(
      BenchmarkResult before, BenchmarkResult after, CompareOptions options) {
    return all(after.id(), before, after).stream()
        .filter(sides -> options.gates(sides.metric))
        .toList();
  }

  /** Returns every metric that both results have. */
  static List<Sides> all(BenchmarkId id, BenchmarkResult before, BenchmarkResult after) {
    List<Sides> all = new ArrayList<>();
    for (Map.Entry<Metric, Measurement> entry : Metric.all(after).entrySet()) {
      Metric metric = entry.getKey();
      Measurement now = entry.getValue();
      boolean primary = metric.equals(Metric.PRIMARY);
      Measurement old = primary ? before.primary() : before.secondaries().get(metric.label());
      if (old != null && Units.converts(old.unit(), now.unit())) {
        old = old.in(now.unit());
        all.add(
            switch (metric.kind()) {
              case TIMING -> new Sides(id, metric, old, now, 0);
              case ALLOCATION ->
                  new Sides(id, metric, old, now, AllocationFloor.of(List.of(before, after)));
              case COUNTER -> counter(id, metric, old.perIteration(), now.perIteration());
            });
      } else if (primary) {
        throw new IllegalArgumentException(
            String.format(
                Locale.ROOT,
                "%s is in %s before and in %s now; give both in one unit",
                id.label(),
                Excerpts.quote(before.primary().unit()),
                Excerpts.quote(now.unit())));
      }
    }
    return all;
  }

  /** Tells whether the k-th old fork ran next to the k-th new one, for every k. */
  public boolean paired() {
    List<String> labels = before.forks().stream().map(Fork::pair).toList();
    return !labels.isEmpty()
        && !labels.contains("")
        && labels.equals(after.forks().stream().map(Fork::pair).toList());
  }

  /** Returns the logarithm of a fork's mean cost, in which higher is worse. */
  public double logCost(Fork fork) {
    return direction() * Math.log(fork.mean());
  }

  /** Returns the log cost of a fork's typical iteration. */
  public double typicalLogCost(Fork fork) {
    return direction() * Costs.typicalLog(fork);
  }

  /** Returns a change that shows the plain ratio and has no verdict. */
  public Change open() {
    return Change.open(id, metric, before, after, weakness().orElse(Basis.FORKS), ratio());
  }

  /** Returns 1 if a higher score is worse, and −1 if it is better. */
  int direction() {
    return metric.higherIsBetter(id, after.unit()) ? -1 : 1;
  }

  /** Tells whether it is judged by differences, since a ratio means nothing near zero. */
  boolean isAmount() {
    return floor > 0;
  }

  boolean sequential() {
    return forks().anyMatch(Fork::isSequential);
  }

  /** Returns the new cost over the old from the scores alone, or NaN. */
  double ratio() {
    return isUsable(before.score()) && isUsable(after.score())
        ? ratioAt(after.score())
        : Double.NaN;
  }

  /** Returns the cost at this new score over the old cost. */
  double ratioAt(double score) {
    double ratio =
        AllocationFloor.forRatio(score, floor) / AllocationFloor.forRatio(before.score(), floor);
    return direction() > 0 ? ratio : 1 / ratio;
  }

  /** Returns why no test can be made, if none can. */
  Optional<Basis> weakness() {
    int forks = Math.min(before.forks().size(), after.forks().size());
    if (!isUsable(before) || !isUsable(after)) {
      return Optional.of(Basis.UNUSABLE_SCORE);
    }
    if (forks == 0) {
      // Below 1% the rounding is no more than the usual noise.
      boolean coarse = !isAmount() && before.rounding() + after.rounding() > 0.01;
      return Optional.of(coarse ? Basis.ROUNDED : Basis.NO_RAW_DATA);
    }
    return forks == 1 ? Optional.of(Basis.ONE_FORK) : Optional.empty();
  }

  /** Returns the new forks' statistic less the old forks', pair by pair if they are paired. */
  Difference difference(ToDoubleFunction<Fork> statistic) {
    return paired()
        ? Difference.ofPairs(values(before, statistic), values(after, statistic))
        : differenceOfGroups(statistic);
  }

  /** Returns the same with any pairing set aside. */
  Difference differenceOfGroups(ToDoubleFunction<Fork> statistic) {
    return Difference.ofGroups(values(before, statistic), values(after, statistic));
  }

  boolean isUsable(Measurement side) {
    return isUsable(side.score()) && side.forks().stream().allMatch(fork -> isUsable(fork.mean()));
  }

  static double[] values(Measurement side, ToDoubleFunction<Fork> statistic) {
    return side.forks().stream().mapToDouble(statistic).toArray();
  }

  private static Sides counter(
      BenchmarkId id, Metric metric, Measurement before, Measurement after) {
    Sides ratios = new Sides(id, metric, before, after, 0);
    return ratios.isUsable(before) && ratios.isUsable(after)
        ? ratios
        : new Sides(id, metric, before, after, LEAST_COUNT);
  }

  private Stream<Fork> forks() {
    return Stream.concat(before.forks().stream(), after.forks().stream());
  }

  /** The upper limit keeps squares finite; no real score comes near it. */
  private boolean isUsable(double score) {
    return isAmount() ? Math.abs(score) < 1e100 : Costs.isUsable(score);
  }
}
