package org.plumbline.verification.derivative;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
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
  /** A group of this many columns costs no more one by one. */
  static final int FEW = 3;

  /** The search for faults ends at this many wrong columns, shared among the tensors. */
  private static final int MOST_WRONG = 8;

  /** The most directions taken for each of them: twice a path of 12 halvings. */
  private static final int HALVINGS = 25;

  /** There may be one group for this many entries of the entry limit, and at least this many. */
  private static final int PER_GROUP = 8;

  /** A group is halved if its directions leave more than this share of it undecided. */
  private static final double STALLED = 0.75;

  /** One row's claim along a direction, and the size that such a slope typically has. */
  record Along(Agreement agreement, int row, double size) {
    /** Kinks of opposite senses can put a sum outside its slopes, and each entry within its own. */
    boolean fails() {
      return agreement.isWrong() && !agreement.isIrregular();
    }
  }

  /** Columns of a gradient whose claims are all one multiple of their slopes. */
  record Scaled(int[] columns, Agreement agreement) {}

  /** The directions that the verdict rests on. */
  final List<Along> taken = new ArrayList<>();

  final List<Scaled> scaled = new ArrayList<>();

  /** A column of each tensor along which a direction failed. */
  final BitSet suspects = new BitSet();

  boolean failed;

  private final PointCheck check;
  private final BasePoint base;
  private final Labels labels;
  private final int limit;
  private final BitSet scaledColumns = new BitSet();
  private int drawn;
  private int halvings;

  DirectionCheck(PointCheck check, Labels labels) {
    this.check = check;
    this.labels = labels;
    base = check.base;
    limit = base.options.entryLimit;
  }

  boolean isScaled(int index) {
    return scaledColumns.get(index) && !check.isZero(index);
  }

  /** Measures all columns, given whether one direction through them has already fitted. */
  void run(boolean onePassed) {
    int[] all = IntStream.range(0, base.columns).toArray();
    IntPredicate notFinite = k -> !Double.isFinite(base.claims[k]);
    checkSingly(where(all, notFinite.or(k -> check.verdict(k) == Verdict.WRONG)), MOST_WRONG);
    IntPredicate apart = inColumn(notFinite.or(check::isAtKink));
    int[] rest = Arrays.stream(all).filter(apart.negate()).toArray();
    List<int[]> leftOver =
        new ArrayList<>(List.of(open(Arrays.stream(all).filter(apart).toArray())));
    Deque<int[]> groups = new ArrayDeque<>();
    if (rest.length > 0 && passes(rest, base::ownScale, onePassed ? 1 : 2, true)) {
      // Zeros go by themselves, so that their values may stand still.
      IntPredicate small = inColumn(k -> isUndecided(k) && !check.isZero(k));
      int[] undecided = where(rest, this::isUndecided);
      groups.add(Arrays.stream(undecided).filter(small).toArray());
      groups.add(Arrays.stream(undecided).filter(small.negate()).toArray());
    }
    int most = Math.max(PER_GROUP, limit / PER_GROUP);
    for (int count = 0; !groups.isEmpty() && !check.isWrong(); ) {
      base.options.progress.update("directions", count, most);
      int[] group = groups.remove();
      if (group.length <= FEW || count++ >= most) {
        leftOver.add(group);
        continue;
      }
      int[] open = passes(group, base::scale, 2, false) ? open(group) : new int[0];
      if (open.length <= STALLED * group.length) {
        groups.add(open);
      } else if (open.length <= limit / 2 || !base.isLong()) {
        leftOver.add(open);
      } else {
        groups.addAll(halves(open));
      }
    }
    int[] last = leftOver.stream().flatMapToInt(Arrays::stream).sorted().toArray();
    if (!check.isWrong() && last.length <= Math.max(limit, FEW)) {
      checkSingly(last, MOST_WRONG);
    }
    base.options.progress.update("directions", most, most);
  }

  /** Credits a group's claims, or else looks for the fault and returns false. */
  private boolean passes(int[] group, IntToDoubleFunction scale, int count, boolean shorter) {
    List<Along> results = credit(group, scale, count, shorter, base.isLong());
    taken.addAll(results);
    if (!fails(results)) {
      return true;
    }
    if (!base.isLong()) {
      checkSingly(group, group.length);
      return false;
    }
    failed = true;
    List<int[]> parts = labels.byTensor(group);
    List<int[]> failing = parts.stream().filter(p -> parts.size() == 1 || !isCleared(p)).toList();
    failing.forEach(part -> suspects.set(part[0]));
    for (int[] part : failing) {
      int wanted = Math.max(1, MOST_WRONG / failing.size());
      halvings = HALVINGS * wanted;
      halve(part, wanted);
    }
    return false;
  }

  /** Lowers the errors of a group's claims to the most that any of some directions allows. */
  private List<Along> credit(
      int[] group, IntToDoubleFunction scale, int count, boolean shorter, boolean confirm) {
    List<Along> results = new ArrayList<>();
    double[][] errors = new double[base.rows][group.length];
    BitSet moved = new BitSet();
    for (int done = 0; done < count; done++) {
      Direction direction = draw(group, scale);
      for (Along along : measure(direction, shorter, confirm)) {
        results.add(along);
        double error = along.agreement().largestError();
        double[] inRow = errors[along.row()];
        Arrays.setAll(inRow, k -> Math.max(inRow[k], error / Math.abs(direction.speeds()[k])));
        moved.set(along.row(), moved.get(along.row()) || !along.agreement().slope().flat());
      }
      if (fails(results)) {
        return results;
      }
    }
    for (int row = 0; row < base.rows; row++) {
      for (int k = 0; k < group.length; k++) {
        int index = row * base.columns + group[k];
        check.errors[index] = Math.min(check.errors[index], errors[row][k]);
        check.flat.set(index, check.flat.get(index) || !moved.get(row));
      }
    }
    return results;
  }

  /** Measures one tensor as thoroughly as two directions can, for its line in the report. */
  private boolean isCleared(int[] part) {
    int[] open = part;
    for (int round = 0; round < 2 && open.length > 0; round++) {
      if (fails(credit(open, base::scale, 1, false, false))) {
        return false;
      }
      open = where(open, this::isUndecided);
    }
    return true;
  }

  /** Returns how many wrong columns it found, up to the number wanted. */
  private int halve(int[] group, int wanted) {
    if (group.length == 1) {
      return check.columns.check(group[0]) ? 1 : 0;
    }
    List<Along> rows =
        halvings-- > 0 ? measure(draw(group, base::ownScale), true, false) : List.of();
    if (!fails(rows)) {
      return 0;
    }
    Agreement first = rows.get(0).agreement();
    if (rows.size() == 1 && first.claim() != 0 && Diagnoser.hasClearRatio(first)) {
      Agreement second = measure(draw(group, base::ownScale), true, false).get(0).agreement();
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
    long most = (long) Math.max(limit, MOST_WRONG) * base.rows;
    int found = 0;
    for (int k = 0; k < group.length && found < mostWrong && check.singles.size() < most; k++) {
      found += check.columns.check(group[k]) ? 1 : 0;
    }
  }

  /** Takes the longest steps only for small claims, whose bound needs them. */
  private List<Along> measure(Direction direction, boolean shorter, boolean confirm) {
    Line line = new Line(base, direction);
    List<Along> rows = new ArrayList<>();
    for (int row = 0; row < base.rows; row++) {
      int first = row * base.columns;
      double size = direction.spread(k -> base.claims[first + k]) / Direction.SPREAD;
      Agreement claim = check.meter.claimAlong(direction, row);
      int start = shorter ? line.start + 1 : 0;
      rows.add(new Along(check.meter.measure(line, row, claim, size, start, confirm), row, size));
    }
    return rows;
  }

  /** Returns the columns in which more measuring could decide something. */
  private int[] open(int[] group) {
    IntPredicate zeroOpen = k -> !base.isLong() || Double.isInfinite(check.errors[k]);
    return where(
        group, k -> isUndecided(k) && (check.isZero(k) ? zeroOpen.test(k) : !check.isHopeless(k)));
  }

  private boolean isUndecided(int index) {
    return check.verdict(index) == Verdict.INCONCLUSIVE
        && Double.isFinite(base.claims[index])
        && !check.isAtKink(index);
  }

  private int[] where(int[] columns, IntPredicate ofIndex) {
    return Arrays.stream(columns).filter(inColumn(ofIndex)).toArray();
  }

  /** Returns the test of whether any claim in a column passes a test. */
  private IntPredicate inColumn(IntPredicate ofIndex) {
    return base.rows == 1
        ? ofIndex
        : k -> IntStream.range(0, base.rows).anyMatch(row -> ofIndex.test(row * base.columns + k));
  }

  private Direction draw(int[] group, IntToDoubleFunction scale) {
    return Direction.random(group, scale, base.options.random(2, drawn++));
  }

  private static boolean fails(List<Along> rows) {
    return rows.stream().anyMatch(Along::fails);
  }

  private static List<int[]> halves(int[] group) {
    int middle = group.length / 2;
    return List.of(Arrays.copyOf(group, middle), Arrays.copyOfRange(group, middle, group.length));
  }
}
