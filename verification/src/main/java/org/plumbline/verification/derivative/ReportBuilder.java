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
  private final boolean byDirections;
  private final BitSet wrong = new BitSet();
  private final BitSet undecided = new BitSet();
  private final BitSet kinks = new BitSet();
  private final Verdict verdict;
  private final @Nullable Diagnoser diagnoser;

  /** The check whose numbers show the fault, if there is one, and else that at the point. */
  private final PointCheck shown;

  private double resolution;

  ReportBuilder(Evidence evidence, Labels labels) {
    this.evidence = evidence;
    this.labels = labels;
    point = evidence.point;
    shown = evidence.failed == null ? point : evidence.failed;
    size = point.errors.length;
    byDirections = point.base.columns > point.base.options.entryLimit;
    for (int index = 0; index < size; index++) {
      Verdict ofEntry = evidence.verdict(index);
      wrong.set(index, ofEntry == Verdict.WRONG);
      undecided.set(index, ofEntry == Verdict.INCONCLUSIVE);
      kinks.set(index, ofEntry == Verdict.KINK);
      resolution = kinks.get(index) ? resolution : Math.max(resolution, resolution(point, index));
    }
    verdict =
        verdict(
            !wrong.isEmpty() || evidence.failed != null,
            !undecided.isEmpty() || evidence.budgetSpent);
    diagnoser = evidence.failed == null ? null : new Diagnoser(shown, labels, evidence::elsewhere);
  }

  DerivativeReport build() {
    PointCheck nearby = shown == point ? evidence.nearby : shown;
    List<Entry> entries = listed().stream().mapToObj(this::entry).toList();
    List<Entry> directions = new ArrayList<>();
    addDirections(point, directions);
    addDirections(nearby, directions);
    double error =
        (entries.stream().anyMatch(ReportBuilder::isWrong) ? entries : directions)
            .stream()
                .filter(ReportBuilder::isWrong)
                .mapToDouble(Entry::relativeError)
                .reduce(0, Math::max);
    OptionalDouble tolerance =
        suggestion(error <= (shown == point ? MOST_SUGGESTED : MOST_SUGGESTED_NEARBY) ? error : 0);
    boolean finished =
        verdict != Verdict.WRONG && !evidence.budgetSpent && evidence.consistency.fault == null;
    OptionalDouble absolute =
        suggestion(
            finished
                ? undecided.stream().mapToDouble(evidence::largestError).reduce(0, Math::max)
                : 0);
    Wording wording = new Wording(evidence, labels, wrong, undecided, kinks);
    BitSet told = evidence.consistency.fault == null ? wrong : evidence.consistency.entries;
    boolean brief = nearby != null && nearby.base.point.length <= MOST_COORDINATES;
    return new DerivativeReport(
        labels.derivative,
        verdict,
        wording.headline(verdict, resolution),
        labels.sentences(told, index -> diagnosis(index).description()),
        wording.notes(finished, tolerance, absolute),
        size,
        entries,
        directions,
        tensors(),
        undecided.cardinality(),
        resolution,
        tolerance,
        absolute,
        nearby != null && brief ? Arrays.stream(nearby.base.point).boxed().toList() : List.of(),
        point.base.counter.calls);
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
    return Double.isNaN(least) ? Double.POSITIVE_INFINITY : least;
  }

  private BitSet listed() {
    BitSet listed = new BitSet();
    listed.set(0, byDirections ? 0 : size);
    point.singles.keySet().forEach(listed::set);
    shown.singles.keySet().stream().filter(wrong::get).forEach(listed::set);
    BitSet open = verdict == Verdict.WRONG ? evidence.consistency.entries : undecided;
    List.of(kinks, open).forEach(some -> some.stream().limit(MOST_LISTED).forEach(listed::set));
    return listed;
  }

  private Entry entry(int index) {
    PointCheck check = wrong.get(index) ? shown : point;
    return Entry.of(
        index,
        labels.name(index),
        labels.row(index),
        labels.column(index),
        evidence.verdict(index),
        check.singles.getOrDefault(index, check.meter.claim(index)),
        resolution(check, index),
        check != point,
        wrong.get(index) ? diagnosis(index) : null);
  }

  private void addDirections(@Nullable PointCheck check, List<Entry> directions) {
    if (check == null || !byDirections) {
      return;
    }
    for (DirectionCheck.Along along : check.directions.taken) {
      Agreement claim = along.agreement();
      double least = claim.resolution(Math.max(along.size(), claim.size()));
      boolean fine = verdict == Verdict.CORRECT || least <= Agreement.COARSEST;
      Verdict its = verdict(along.fails(), !fine || claim.isIrregular());
      int number = directions.size();
      int row =
          labels.form == Labels.Form.MATRIX || labels.form == Labels.Form.GRADIENT
              ? along.row()
              : -1;
      directions.add(
          Entry.of(
              number, "direction " + number, row, -1, its, claim, least, check != point, null));
    }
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
    return summaries;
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

  private static boolean isWrong(Entry entry) {
    return entry.verdict() == Verdict.WRONG;
  }

  /** Returns the least power of ten that is at least twice a positive, finite number. */
  private static OptionalDouble suggestion(double number) {
    return number > 0 && Double.isFinite(20 * number)
        ? OptionalDouble.of(Double.parseDouble("1e" + (int) Math.ceil(Math.log10(2 * number))))
        : OptionalDouble.empty();
  }
}
