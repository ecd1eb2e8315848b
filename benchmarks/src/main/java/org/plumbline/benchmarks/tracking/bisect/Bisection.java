package org.plumbline.benchmarks.tracking.bisect;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import org.plumbline.benchmarks.tracking.compare.Looks;
import org.plumbline.benchmarks.tracking.compare.SequentialRule;
import org.plumbline.benchmarks.tracking.internal.StudentT;
import org.plumbline.benchmarks.tracking.results.Interval;

/**
 * A binary search under noise, over versions 0 to n of which the last is known to be the slower.
 *
 * <p>The middle of a range runs in rounds with the range's two ends, until each half is shown to
 * hold a rise or shown not to. The search goes on in every half that holds one. So a commit is
 * named only when fresh forks show it slower than its own parent, and a wrong turn costs time but
 * names nothing.
 *
 * <p>Each half's rise is tested by Student's t, with the residual variance of the two-way layout of
 * rounds by versions, which a drifting machine does not enter. {@link Looks} divides the level.
 */
final class Bisection {
  /** The chance that a half without a rise is taken to hold one. */
  private static final double LEVEL = 0.02;

  /** The chance at each look that a half with a second step is taken to hold none. */
  private static final double MISS = 0.05;

  /** A step is sought down to this part of its range's rise. */
  private static final double LEAST_PART = 1.0 / 3;

  private static final int FIRST_ROUNDS = 3;
  private static final int MOST_ROUNDS = 90;

  /** Measures versions by their places in the history. */
  @FunctionalInterface
  interface Meter {
    /** Returns the log costs of one round of the three, or nothing if the middle one cannot run. */
    Optional<double[]> round(int low, int middle, int high, int number)
        throws IOException, InterruptedException;
  }

  /**
   * A rise that came after version {@code from}, and at version {@code to} at the latest.
   *
   * @param rise of the log cost, with its 95% interval
   */
  record CommitRange(int from, int to, Interval rise) {}

  private record Rise(double estimate, double error, int degrees) {
    double bound(double tail, int sign) {
      return estimate + sign * StudentT.critical(degrees, tail) * error;
    }

    CommitRange over(int from, int to) {
      return new CommitRange(from, to, new Interval(estimate, bound(0.025, -1), bound(0.025, 1)));
    }
  }

  private final Meter meter;
  private final double leastStep;
  private final Set<Integer> skipped = new HashSet<>();
  private final Deque<CommitRange> open = new ArrayDeque<>();
  private final List<CommitRange> finished = new ArrayList<>();
  private final CommitRange whole;

  /** Starts from the whole history. No step below the threshold, a log ratio, is sought. */
  Bisection(CommitRange whole, double threshold, Meter meter) {
    this.whole = whole;
    this.meter = meter;
    this.leastStep =
        Math.min(whole.rise.estimate() / 2, Math.max(threshold, whole.rise.estimate() / 5));
    open.add(whole);
  }

  /** Narrows every span as far as it can. */
  void run() throws IOException, InterruptedException {
    while (!open.isEmpty()) {
      CommitRange span = open.element();
      OptionalInt middle = middle(span);
      Optional<List<CommitRange>> parts =
          middle.isPresent() ? split(span, middle.getAsInt()) : Optional.of(List.of(span));
      if (parts.isEmpty()) {
        skipped.add(middle.getAsInt());
      } else {
        open.remove();
        (parts.get().contains(span) ? finished : open).addAll(parts.get());
      }
    }
  }

  /** Returns the spans as they stand, also after an interruption, the oldest first. */
  List<CommitRange> spans() {
    List<CommitRange> spans = new ArrayList<>(finished);
    spans.addAll(open);
    spans.sort(Comparator.comparingInt(CommitRange::from));
    return spans.isEmpty() ? List.of(whole) : spans;
  }

  private OptionalInt middle(CommitRange span) {
    return IntStream.range(span.from + 1, span.to)
        .filter(k -> !skipped.contains(k))
        .boxed()
        .min(Comparator.comparingInt(k -> Math.abs(2 * k - span.from - span.to)))
        .map(OptionalInt::of)
        .orElse(OptionalInt.empty());
  }

  /** Returns the halves that hold a rise, or else the span itself; nothing if the middle fails. */
  private Optional<List<CommitRange>> split(CommitRange span, int middle)
      throws IOException, InterruptedException {
    List<double[]> rounds = new ArrayList<>();
    for (int look = FIRST_ROUNDS; ; look = Looks.after(look)) {
      while (rounds.size() < look) {
        Optional<double[]> round = meter.round(span.from, middle, span.to, rounds.size());
        if (round.isEmpty()) {
          return Optional.empty();
        }
        rounds.add(round.get());
      }
      Rise first = rise(rounds, 0);
      Rise second = rise(rounds, 1);
      double tail = LEVEL * Looks.share(look);
      double least = Math.max(leastStep, LEAST_PART * (first.estimate + second.estimate));
      List<CommitRange> halves = new ArrayList<>();
      boolean unsure = false;
      for (int half = 0; half < 2; half++) {
        Rise rise = half == 0 ? first : second;
        if (rise.estimate >= leastStep && rise.bound(tail, -1) > 0) {
          halves.add(half == 0 ? rise.over(span.from, middle) : rise.over(middle, span.to));
        } else {
          unsure |= rise.bound(MISS, 1) > least;
        }
      }
      // With no rise in either half, a few forks may have agreed by luck.
      if ((!unsure && (!halves.isEmpty() || look >= 4 * FIRST_ROUNDS)) || look >= MOST_ROUNDS) {
        boolean gone = !unsure && first.estimate + second.estimate < leastStep;
        return Optional.of(halves.isEmpty() && !gone ? List.of(span) : halves);
      }
    }
  }

  /** Returns the rise from one of the three versions to the next. */
  private static Rise rise(List<double[]> rounds, int from) {
    int count = rounds.size();
    double[] means = new double[3];
    for (double[] round : rounds) {
      Arrays.setAll(means, k -> means[k] + round[k] / count);
    }
    double squares = 0;
    for (double[] round : rounds) {
      double drift = (round[0] + round[1] + round[2] - means[0] - means[1] - means[2]) / 3;
      for (int k = 0; k < 3; k++) {
        squares += Math.pow(round[k] - means[k] - drift, 2);
      }
    }
    int degrees = 2 * (count - 1);
    double variance = (squares + Math.pow(SequentialRule.UNSEEN_NOISE, 2)) / degrees;
    return new Rise(means[from + 1] - means[from], Math.sqrt(2 * variance / count), degrees);
  }
}
