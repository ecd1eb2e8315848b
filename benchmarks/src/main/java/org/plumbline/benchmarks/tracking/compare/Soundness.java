package org.plumbline.benchmarks.tracking.compare;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.statistics.descriptive.Median;
import org.jspecify.annotations.Nullable;
import org.plumbline.benchmarks.tracking.compare.Change.Basis;
import org.plumbline.benchmarks.tracking.internal.StudentT;
import org.plumbline.benchmarks.tracking.results.BenchmarkResult;
import org.plumbline.benchmarks.tracking.results.Fork;
import org.plumbline.benchmarks.tracking.results.Measurement;
import org.plumbline.benchmarks.tracking.results.Units;

/** Finds what more forks would not cure in a timing: each {@link BenchmarkProblem} but a crash. */
public final class Soundness {
  /** The setting under which a result without its forks keeps what they showed of warm-up. */
  public static final String UNWARMED = "unwarmed";

  /** Two cycles of a fast processor: what the harness's empty loop takes. */
  private static final double EMPTY_LOOP_SECONDS = 0.5e-9;

  /** On a slower processor the empty loop may take twice that; it then shows by a sudden fall. */
  private static final double SUDDEN_FALL = 10;

  /** A drift or a gap must be 10% to be named. */
  private static final double LEAST_GAP = Math.log(1.1);

  /** A gap must add so much to the standard error of the mean, or a tenth of the change. */
  private static final double LEAST_BLUR = 0.015;

  /** The chance that plain noise passes for a drift, or for a gap at one place. */
  private static final double TAIL = 0.002;

  /** The forks on the slow side of a gap, counted from 0, and by how much they are slower. */
  private record ForkGap(List<Integer> slow, int forks, double distance) {
    boolean isFew() {
      return 4 * slow.size() <= Math.max(4, forks);
    }

    double blur() {
      double share = (double) slow.size() / forks;
      return distance * Math.sqrt(share * (1 - share) / forks);
    }
  }

  private Soundness() {}

  /** Returns the problems of both sides, each with what was seen. */
  static Map<BenchmarkProblem, String> of(Sides sides, Change change) {
    Map<BenchmarkProblem, String> problems = new EnumMap<>(BenchmarkProblem.class);
    if (sides.metric().kind() != Metric.Kind.TIMING || change.basis() == Basis.UNUSABLE_SCORE) {
      return problems;
    }
    double blur = Math.max(LEAST_BLUR, Math.abs(Math.log(change.slowdown().estimate())) / 10);
    for (boolean old : new boolean[] {true, false}) {
      Measurement side = old ? sides.before() : sides.after();
      String which = old ? "old" : "new";
      BiConsumer<BenchmarkProblem, String> found =
          (problem, seen) -> problems.merge(problem, seen, (one, other) -> one + "; " + other);
      if (isEliminated(side, old ? 1 : sides.ratio())) {
        found.accept(
            BenchmarkProblem.ELIMINATED, "the " + which + " side takes less than a nanosecond");
      }
      double drift = drift(side, sides.direction());
      if (drift > 0) {
        found.accept(
            BenchmarkProblem.UNWARMED,
            which + " forks start " + percent(drift) + " slower than they end");
      }
      // Where the interval is within the margin, the forks have averaged out whatever they hold.
      ForkGap split =
          change.verdict() == BenchmarkVerdict.SAME
              ? null
              : split(Sides.values(side, sides::logCost));
      if (split != null && split.blur() > blur) {
        found.accept(
            split.isFew() ? BenchmarkProblem.OUTLIERS : BenchmarkProblem.BIMODAL,
            describe(which, split));
      }
    }
    return problems;
  }

  /** Returns the problems that show within one run, whose slowdown from the baseline is given. */
  public static Map<BenchmarkProblem, String> ofRun(BenchmarkResult run, double slowdown) {
    Map<BenchmarkProblem, String> problems = new EnumMap<>(BenchmarkProblem.class);
    if (isEliminated(run.primary(), slowdown)) {
      problems.put(BenchmarkProblem.ELIMINATED, "it takes less than a nanosecond");
    }
    double drift = drift(run.primary(), run.id().mode().higherIsBetter() ? -1 : 1);
    String unwarmed =
        drift > 0
            ? "forks start " + percent(drift) + " slower than they end"
            : run.settings().get(UNWARMED);
    if (unwarmed != null) {
      problems.put(BenchmarkProblem.UNWARMED, unwarmed);
    }
    return problems;
  }

  /** Tells whether the new side lost its work, which the old side still did. */
  static boolean isNewlyEliminated(Sides sides) {
    return sides.metric().kind() == Metric.Kind.TIMING
        && sides.ratio() < 1 / Gate.SUSPECT_SLOWDOWN
        && isEliminated(sides.after(), sides.ratio());
  }

  /** Returns the difference of the log costs without the few disturbed forks of either side. */
  static Difference undisturbed(Sides sides) {
    return Difference.ofGroups(
        undisturbed(Sides.values(sides.before(), sides::logCost)),
        undisturbed(Sides.values(sides.after(), sides::logCost)));
  }

  private static double[] undisturbed(double[] costs) {
    ForkGap split = split(costs);
    Set<Integer> slow = split != null && split.isFew() ? Set.copyOf(split.slow) : Set.of();
    return IntStream.range(0, costs.length)
        .filter(k -> !slow.contains(k))
        .mapToDouble(k -> costs[k])
        .toArray();
  }

  private static boolean isEliminated(Measurement side, double slowdown) {
    return Units.seconds(side.score(), side.unit())
        < EMPTY_LOOP_SECONDS * (slowdown < 1 / SUDDEN_FALL ? 2 : 1);
  }

  /** Returns by how much the first third of the iterations is slower than the last, or 0. */
  private static double drift(Measurement side, int direction) {
    double[] falls =
        side.forks().stream()
            .map(Fork::iterations)
            .filter(scores -> scores.length >= 3)
            .mapToDouble(scores -> direction * fall(scores))
            .filter(Double::isFinite)
            .toArray();
    double median = Median.withDefaults().evaluate(falls);
    if (falls.length == 0 || median < LEAST_GAP) {
      return 0;
    }
    if (falls.length == 1) {
      // Five iterations fall in a row by chance once in 120 times.
      double[] scores = side.forks().get(0).iterations();
      boolean steady =
          IntStream.range(1, scores.length)
              .allMatch(k -> direction * (scores[k - 1] - scores[k]) > 0);
      return steady && scores.length >= 5 ? median : 0;
    }
    return Difference.ofPairs(new double[falls.length], falls).pValue(1) < TAIL ? median : 0;
  }

  private static double fall(double[] scores) {
    int third = scores.length / 3;
    return Math.log(
        Arrays.stream(scores, 0, third).sum()
            / Arrays.stream(scores, scores.length - third, scores.length).sum());
  }

  /** Returns the most even split at a gap that is far wider than the noise beside it, or null. */
  private static @Nullable ForkGap split(double[] costs) {
    int count = costs.length;
    double[] sorted = costs.clone();
    Arrays.sort(sorted);
    ForkGap best = null;
    for (int at = 1; at < count && count > 2; at++) {
      double gap = sorted[at] - sorted[at - 1];
      if (gap > LEAST_GAP) {
        double[] fast = Arrays.copyOf(sorted, at);
        double[] slow = Arrays.copyOfRange(sorted, at, count);
        ForkGap split =
            new ForkGap(
                IntStream.range(0, count).filter(k -> costs[k] >= slow[0]).boxed().toList(),
                count,
                Difference.mean(slow) - Difference.mean(fast));
        // Disturbed forks need not resemble each other.
        int degrees = split.isFew() ? at - 1 : count - 2;
        double squares = Difference.squares(fast) + (split.isFew() ? 0 : Difference.squares(slow));
        if (gap > StudentT.critical(degrees, TAIL) * Math.sqrt(squares / degrees)
            && (best == null
                || Math.abs(count - 2 * at) < Math.abs(count - 2 * best.slow.size()))) {
          best = split;
        }
      }
    }
    return best;
  }

  private static String describe(String which, ForkGap split) {
    boolean one = split.slow.size() == 1;
    String numbers =
        split.slow.stream()
            .limit(10)
            .map(k -> Integer.toString(k + 1))
            .collect(Collectors.joining(", "));
    return which
        + (one ? " fork " : " forks ")
        + numbers
        + (split.slow.size() > 10 ? ", ..." : "")
        + " of "
        + split.forks
        + (one ? " is " : " are ")
        + percent(split.distance)
        + " slower than the rest";
  }

  private static String percent(double logRatio) {
    return Math.round(100 * Math.expm1(logRatio)) + "%";
  }
}
