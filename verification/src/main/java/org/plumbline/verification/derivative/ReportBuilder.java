package org.plumbline.verification.derivative;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;
import org.plumbline.verification.Verdict;

/** Turns the evidence into the verdict and the data of a {@link DerivativeReport}. */
final class ReportBuilder {
  /** Of the entries that were not measured singly, this many that are not correct are listed. */
  private static final int MOST_LISTED = 20;

  /** A longer nearby point is left out of the report. */
  private static final int MOST_COORDINATES = 1000;

  /** Larger relative errors are not put down to precision. */
  private static final double MOST_SUGGESTED = 0.05;

  /** A fault that vanishes at the point is small beside it, so there only rounding is a cause. */
  private static final double MOST_SUGGESTED_NEARBY = 1e-5;

  private final Evidence evidence;
  private final PointCheck point;
  private final Labels labels;
  private final int size;
  private final BitSet wrong = new BitSet();
  private final BitSet undecided = new BitSet();
  private final BitSet kinks = new BitSet();
  private final Verdict verdict;
  private final @Nullable Diagnoser diagnoser;

  /** The check whose numbers show the fault, if there is one, and else that at the point. */
  private final PointCheck shown;

  private double resolution;

  ReportBuilder(Evidence evidence) {
    this.evidence = evidence;
    labels = evidence.labels;
    point = evidence.point;
    shown = evidence.failed == null ? point : evidence.failed;
    size = point.errors.length;
    for (int index = 0; index < size; index++) {
      Verdict ofEntry = evidence.verdict(index);
      wrong.set(index, ofEntry == Verdict.WRONG);
      undecided.set(index, ofEntry == Verdict.INCONCLUSIVE);
      kinks.set(index, ofEntry == Verdict.KINK);
      resolution = kinks.get(index) ? resolution : Math.max(resolution, resolution(point, index));
    }
    boolean isOpen = !undecided.isEmpty() || evidence.budgetSpent;
    verdict = verdict(!wrong.isEmpty() || evidence.failed != null, isOpen);
    diagnoser = evidence.failed == null ? null : new Diagnoser(evidence, shown);
  }

  DerivativeReport build() {
    List<Entry> entries = listed().stream().mapToObj(this::entry).toList();
    List<Entry> directions = new ArrayList<>();
    for (PointCheck check : point.base.isLong() ? evidence.checks : List.<PointCheck>of()) {
      check.directions.taken.forEach(a -> directions.add(direction(directions.size(), a, check)));
    }
    double error = largestWrong(entries).orElse(largestWrong(directions).orElse(0));
    boolean small = error <= (shown == point ? MOST_SUGGESTED : MOST_SUGGESTED_NEARBY);
    OptionalDouble tolerance = suggestion(small ? error : 0);
    BitSet told = evidence.consistency.fault == null ? wrong : evidence.consistency.entries;
    boolean finished = verdict != Verdict.WRONG && !evidence.budgetSpent && told.isEmpty();
    double open = undecided.stream().mapToDouble(evidence::largestError).reduce(0, Math::max);
    OptionalDouble absolute = suggestion(finished ? open : 0);
    Wording wording = new Wording(evidence, labels, wrong, undecided, kinks);
    PointCheck nearby = shown == point ? evidence.nearby : shown;
    double[] there = nearby == null ? new double[0] : nearby.base.point;
    return new DerivativeReport(
        labels.derivative,
        verdict,
        wording.headline(verdict, resolution),
        labels.sentences(told, index -> diagnosis(index).description()),
        wording.notes(finished, tolerance, absolute),
        size,
        entries,
        List.copyOf(directions),
        tensors(),
        undecided.cardinality(),
        resolution,
        tolerance,
        absolute,
        there.length <= MOST_COORDINATES ? Arrays.stream(there).boxed().toList() : List.of(),
        point.base.function.calls);
  }

  private Diagnosis diagnosis(int index) {
    return diagnoser == null
        ? Objects.requireNonNull(evidence.consistency.fault)
        : diagnoser.of(index);
  }

  private double resolution(PointCheck check, int index) {
    Agreement single = check.singles.get(index);
    double least =
        single == null
            ? point.errors[index] / evidence.size(index)
            : single.resolution(single.isWrong() ? single.size() : evidence.size(index));
    return check.errors[index] == 0 ? 0 : Double.isNaN(least) ? Double.POSITIVE_INFINITY : least;
  }

  private BitSet listed() {
    BitSet listed = new BitSet();
    listed.set(0, point.base.isLong() ? 0 : size);
    point.singles.keySet().forEach(listed::set);
    shown.singles.keySet().stream().filter(wrong::get).forEach(listed::set);
    BitSet open = verdict == Verdict.WRONG ? evidence.consistency.entries : undecided;
    List.of(kinks, open).forEach(some -> some.stream().limit(MOST_LISTED).forEach(listed::set));
    return listed;
  }

  private Entry entry(int index) {
    PointCheck check = wrong.get(index) ? shown : point;
    Agreement claim = check.singles.getOrDefault(index, check.meter.claim(index));
    return entry(index, -1, evidence.verdict(index), claim, resolution(check, index), check);
  }

  private Entry direction(int number, DirectionCheck.Along along, PointCheck check) {
    Agreement claim = along.agreement();
    double least = claim.resolution(Math.max(along.size(), claim.size()));
    boolean fine = verdict == Verdict.CORRECT || least <= Agreement.COARSEST;
    Verdict its = verdict(along.fails(), !fine || claim.isIrregular());
    return entry(number, along.row(), its, claim, least, check);
  }

  /** Takes the row of a direction, and −1 for a single claim. */
  private Entry entry(
      int index, int row, Verdict its, Agreement claim, double least, PointCheck check) {
    boolean single = row < 0;
    return new Entry(
        index,
        single ? labels.name(index) : "direction " + index,
        single ? labels.row(index) : labels.noun.equals("entry") ? row : -1,
        single ? labels.column(index) : -1,
        its,
        claim.claim(),
        claim.slope().middle(),
        claim.shownBound(),
        claim.shownBound() + claim.allowance(),
        least,
        claim.slope().left(),
        claim.slope().right(),
        check != point,
        single && its == Verdict.WRONG ? diagnosis(index) : null);
  }

  private List<TensorSummary> tensors() {
    List<TensorSummary> summaries = new ArrayList<>();
    int from = 0;
    for (Tensor tensor : labels.tensors) {
      int bad = count(wrong, from, tensor);
      int open = count(undecided, from, tensor);
      Verdict its = verdict(bad + count(shown.directions.suspects, from, tensor) > 0, open > 0);
      int all = tensor.size() * (size / labels.width);
      summaries.add(
          new TensorSummary(tensor.name(), its, all, bad, open, count(kinks, from, tensor)));
      from += tensor.size();
    }
    return List.copyOf(summaries);
  }

  /** Counts the entries, in all rows, that belong to the tensor which starts at a column. */
  private int count(BitSet entries, int from, Tensor tensor) {
    int count = 0;
    for (int start = from; start < size; start += labels.width) {
      count += entries.get(start, start + tensor.size()).cardinality();
    }
    return count;
  }

  private static Verdict verdict(boolean isWrong, boolean isOpen) {
    return isWrong ? Verdict.WRONG : isOpen ? Verdict.INCONCLUSIVE : Verdict.CORRECT;
  }

  private static OptionalDouble largestWrong(List<Entry> entries) {
    return entries.stream()
        .filter(e -> e.verdict() == Verdict.WRONG)
        .mapToDouble(e -> e.error() / Math.max(Math.abs(e.claimed()), Math.abs(e.estimate())))
        .max();
  }

  /** Returns the least power of ten that is at least twice a positive, finite number. */
  private static OptionalDouble suggestion(double number) {
    return number > 0 && Double.isFinite(20 * number)
        ? OptionalDouble.of(Double.parseDouble("1e" + (int) Math.ceil(Math.log10(2 * number))))
        : OptionalDouble.empty();
  }
}
