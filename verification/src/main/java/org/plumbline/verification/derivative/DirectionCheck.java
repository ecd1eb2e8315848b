package org.plumbline.verification.derivative;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.plumbline.core.Seeds;
import org.plumbline.verification.Verdict;

/**
 * Checks many claims at once along random directions.
 *
 * <p>A fault δ in one claim shifts the slope along d by δ times that coordinate's speed, so each
 * direction bounds the error of every claim in it. Claims too small for that bound get directions
 * of their own, and the last few are measured singly. Each group gets two directions, since two
 * faults may cancel in one. A direction that fails is halved until the fault is found.
 */
final class DirectionCheck {
  /** A sum with random signs stays within this many times the root of its terms' squares. */
  static final double SPREAD = 4;

  /** A group of this many columns costs no more one by one. */
  static final int FEW = 3;

  /** The search for faults ends at this many wrong columns, shared among the tensors. */
  private static final int MOST_WRONG = 8;

  /** The most directions taken in that search: about eight paths of 12 halvings. */
  private static final int MOST_HALVINGS = 200;

  /** There may be one group for this many entries of the entry limit, and at least this many. */
  private static final int PER_GROUP = 8;

  /** A group is halved if its directions leave more than this share of it undecided. */
  private static final double STALLED = 0.75;

  /** One row's claim along a direction, and the size that such a slope typically has. */
  record Along(Agreement agreement, int row, double size) {}

  /** Columns of a gradient whose claims are all one multiple of their slopes. */
  record Scaled(int[] columns, Agreement agreement) {}

  /** The directions that the verdict rests on. */
  final List<Along> taken = new ArrayList<>();

  final List<Scaled> scaled = new ArrayList<>();

  /** The tensors, by number, along which a direction failed. */
  final BitSet wrongTensors = new BitSet();

  private final PointCheck check;
  private final Labels labels;
  private final BitSet scaledColumns = new BitSet();
  private int drawn;
  private int halvings;
  private boolean wrong;

  DirectionCheck(PointCheck check, Labels labels) {
    this.check = check;
    this.labels = labels;
  }

  boolean isWrong() {
    return wrong;
  }

  boolean isScaled(int index) {
    return scaledColumns.get(index) && !check.isZero(index);
  }

  /**
   * Measures all columns.
   *
   * @param onePassed whether one direction through all of them has already fitted
   */
  void run(boolean onePassed) {
    int[] all = check.base.coordinates();
    int[] apart = check.columnsWhere(all, this::standsApart);
    BitSet together = new BitSet();
    together.set(0, all.length);
    Arrays.stream(apart).forEach(together::clear);
    List<int[]> leftOver = new ArrayList<>(List.of(open(apart)));
    checkSingly(check.columnsWhere(apart, this::needsNumbers), MOST_WRONG);
    int[] rest = together.stream().toArray();
    Deque<int[]> groups = new ArrayDeque<>();
    if (rest.length > 0 && passes(rest, check.base::ownScale, onePassed ? 1 : 2, true)) {
      int[] undecided = check.columnsWhere(rest, this::isUndecided);
      BitSet zeros = new BitSet();
      Arrays.stream(undecided).forEach(zeros::set);
      int[] others = check.columnsWhere(undecided, k -> isUndecided(k) && !check.isZero(k));
      Arrays.stream(others).forEach(zeros::clear);
      groups.addAll(List.of(others, zeros.stream().toArray()));
    }
    int limit = check.options.entryLimit;
    int most = Math.max(PER_GROUP, limit / PER_GROUP);
    for (int count = 0; !groups.isEmpty() && !check.isWrong(); ) {
      check.options.progress.update("directions", count, most);
      int[] group = groups.remove();
      if (group.length <= FEW || count == most) {
        leftOver.add(group);
        continue;
      }
      count++;
      int[] open = passes(group, check.base::scale, 2, false) ? open(group) : new int[0];
      if (open.length <= STALLED * group.length) {
        groups.add(open);
      } else if (open.length <= limit / 2 || all.length <= limit) {
        leftOver.add(open);
      } else {
        groups.addAll(halves(open));
      }
    }
    int[] last = leftOver.stream().flatMapToInt(Arrays::stream).sorted().toArray();
    if (!check.isWrong() && last.length <= Math.max(limit, FEW)) {
      checkSingly(last, MOST_WRONG);
    }
    check.options.progress.update("directions", most, most);
  }

  /** Returns a row's claim along a direction, with no slope yet. */
  Agreement claimAlong(Direction direction, int row) {
    int first = row * check.base.function.columns();
    double rounding = SPREAD * direction.norm(k -> check.rounding.of(first + k));
    double allowance =
        check.options.tolerance + check.options.absolute == 0
            ? 0
            : SPREAD * direction.norm(k -> check.options.allowance(check.base.claims[first + k]));
    return new Agreement(
        direction.dot(check.base.claims, first), Slope.UNKNOWN, rounding, allowance, false);
  }

  private boolean standsApart(int index) {
    return !Double.isFinite(check.base.claims[index]) || check.isAtKink(index);
  }

  private boolean needsNumbers(int index) {
    return !Double.isFinite(check.base.claims[index]) || check.verdict(index) == Verdict.WRONG;
  }

  private boolean isUndecided(int index) {
    return check.verdict(index) == Verdict.INCONCLUSIVE && !standsApart(index);
  }

  /** Returns the columns in which more measuring could decide something. */
  private int[] open(int[] group) {
    return check.columnsWhere(
        group,
        k ->
            isUndecided(k)
                && (check.isZero(k)
                    ? isShort() || Double.isInfinite(check.error(k))
                    : !check.isHopeless(k)));
  }

  private boolean isShort() {
    return check.base.function.columns() <= check.options.entryLimit;
  }

  /** Credits a group's claims, or else looks for the fault and returns false. */
  private boolean passes(int[] group, IntToDoubleFunction scale, int count, boolean all) {
    List<Direction> directions = new ArrayList<>();
    List<List<Along>> results = new ArrayList<>();
    for (int k = 0; k < count; k++) {
      Direction direction = draw(group, scale);
      List<Along> rows = measure(direction, all, !isShort());
      if (rows.stream().anyMatch(DirectionCheck::fails) && isShort()) {
        checkSingly(group, group.length);
        return false;
      }
      taken.addAll(rows);
      if (rows.stream().anyMatch(DirectionCheck::fails)) {
        wrong = true;
        locate(group);
        return false;
      }
      directions.add(direction);
      results.add(rows);
    }
    credit(directions, results);
    return true;
  }

  private void credit(List<Direction> directions, List<List<Along>> results) {
    int[] group = directions.get(0).coordinates();
    for (int row = 0; row < check.base.function.rows(); row++) {
      double[] errors = new double[group.length];
      boolean flat = true;
      for (int j = 0; j < directions.size(); j++) {
        Agreement agreement = results.get(j).get(row).agreement();
        double error = agreement.largestError();
        double[] speeds = directions.get(j).speeds();
        Arrays.setAll(errors, k -> Math.max(errors[k], error / Math.abs(speeds[k])));
        flat &= agreement.slope().source().flat();
      }
      for (int k = 0; k < group.length; k++) {
        check.credit(row * check.base.function.columns() + group[k], errors[k], flat);
      }
    }
  }

  private void locate(int[] group) {
    List<int[]> parts = labels.byTensor(group);
    List<int[]> failing = parts.stream().filter(p -> parts.size() == 1 || !isCleared(p)).toList();
    for (int[] part : failing) {
      wrongTensors.set(labels.tensorOf(part[0]));
    }
    for (int[] part : failing) {
      halvings = Math.max(MOST_HALVINGS / failing.size(), MOST_HALVINGS / MOST_WRONG);
      halve(part, Math.max(1, MOST_WRONG / failing.size()));
    }
  }

  /**
   * Measures one tensor as thoroughly as one pair of directions can, for its line in the report.
   */
  private boolean isCleared(int[] part) {
    int[] open = part;
    for (int round = 0; round < 2 && open.length > 0; round++) {
      Direction direction = draw(open, check.base::scale);
      List<Along> rows = measure(direction, false, false);
      if (rows.stream().anyMatch(DirectionCheck::fails)) {
        return false;
      }
      credit(List.of(direction), List.of(rows));
      open = check.columnsWhere(open, this::isUndecided);
    }
    return true;
  }

  /** Returns how many wrong columns it found, up to the number wanted. */
  private int halve(int[] group, int wanted) {
    if (group.length == 1) {
      return check.checkColumn(group[0]) ? 1 : 0;
    }
    if (halvings-- <= 0) {
      return 0;
    }
    List<Along> rows = measure(draw(group, check.base::ownScale), true, false);
    if (rows.stream().noneMatch(DirectionCheck::fails)) {
      return 0;
    }
    Agreement first = rows.get(0).agreement();
    if (rows.size() == 1 && first.claim() != 0 && Diagnoser.hasClearRatio(first)) {
      Agreement second = measure(draw(group, check.base::ownScale), true, false).get(0).agreement();
      if (Diagnoser.sameRatio(first, second)) {
        scaled.add(new Scaled(group, first));
        Arrays.stream(group).forEach(scaledColumns::set);
        return 0;
      }
    }
    int found = 0;
    for (int[] half : halves(group)) {
      found += found < wanted ? halve(half, wanted - found) : 0;
    }
    return found;
  }

  private void checkSingly(int[] group, int mostWrong) {
    int found = 0;
    for (int k = 0; k < group.length && found < mostWrong; k++) {
      if (check.singleColumns() < Math.max(check.options.entryLimit, MOST_WRONG)) {
        found += check.checkColumn(group[k]) ? 1 : 0;
      }
    }
  }

  /** Takes the longest steps only for small claims, whose bound needs them. */
  private List<Along> measure(Direction direction, boolean shorter, boolean confirm) {
    LineSamples line = check.line(direction);
    int start = shorter ? line.start() + 1 : 0;
    return IntStream.range(0, check.base.function.rows())
        .mapToObj(
            row -> {
              int first = row * check.base.function.columns();
              double size = direction.norm(k -> check.base.claims[first + k]);
              Agreement bare = claimAlong(direction, row);
              return new Along(check.measure(line, row, bare, size, start, confirm), row, size);
            })
        .toList();
  }

  private Direction draw(int[] group, IntToDoubleFunction scale) {
    return Direction.random(group, scale, Seeds.stream(check.options.seed, 2, drawn++));
  }

  /**
   * Kinks of opposite senses can put a sum outside its slopes while each entry is within its own.
   */
  static boolean fails(Along along) {
    return along.agreement().isWrong() && !along.agreement().isIrregular();
  }

  private static List<int[]> halves(int[] group) {
    int middle = group.length / 2;
    return List.of(Arrays.copyOf(group, middle), Arrays.copyOfRange(group, middle, group.length));
  }
}
