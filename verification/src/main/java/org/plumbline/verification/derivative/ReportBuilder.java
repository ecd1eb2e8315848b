package org.plumbline.verification.derivative;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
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
  private final Optional<Diagnoser> diagnoser;
  private double resolution;

  ReportBuilder(Evidence evidence) {
    this.evidence = evidence;
    point = evidence.point;
    labels = evidence.labels;
    size = point.base.claims.length;
    for (int index = 0; index < size; index++) {
      Verdict verdict = evidence.verdict(index);
      wrong.set(index, verdict == Verdict.WRONG);
      undecided.set(index, verdict == Verdict.INCONCLUSIVE);
      kinks.set(index, verdict == Verdict.KINK);
      resolution = verdict == Verdict.KINK ? resolution : Math.max(resolution, resolution(index));
    }
    diagnoser = evidence.failed().map(check -> new Diagnoser(check, labels, evidence::elsewhere));
  }

  DerivativeReport build() {
    Verdict verdict = verdict();
    List<Entry> entries = entries();
    List<Entry> directions = directions();
    OptionalDouble tolerance =
        suggestedTolerance(
            entries.stream().anyMatch(ReportBuilder::isWrong) ? entries : directions);
    OptionalDouble absolute =
        verdict == Verdict.INCONCLUSIVE && !evidence.budgetSpent() && evidence.fault().isEmpty()
            ? powerOfTenAbove(
                undecided.stream().mapToDouble(evidence::largestError).max().orElse(0))
            : OptionalDouble.empty();
    Wording wording = new Wording(evidence, wrong, undecided, kinks);
    return new DerivativeReport(
        labels.derivative,
        verdict,
        wording.headline(verdict, resolution),
        findings(),
        wording.notes(verdict, tolerance, absolute),
        size,
        entries,
        directions,
        tensors(),
        undecided.cardinality(),
        resolution,
        tolerance,
        absolute,
        evidence
            .failed()
            .filter(check -> !point.isWrong())
            .or(evidence::nearby)
            .filter(check -> check.base.point.length <= MOST_COORDINATES)
            .map(check -> Arrays.stream(check.base.point).boxed().toList())
            .orElse(List.of()),
        point.base.function.counter().calls());
  }

  private Verdict verdict() {
    if (!wrong.isEmpty() || evidence.failed().isPresent()) {
      return Verdict.WRONG;
    }
    return undecided.isEmpty() && !evidence.budgetSpent() ? Verdict.CORRECT : Verdict.INCONCLUSIVE;
  }

  private List<String> findings() {
    return evidence
        .fault()
        .map(
            f ->
                List.of(
                    labels.sentence(
                        labels.names(f.entries()) + ": " + f.diagnosis().description())))
        .or(() -> diagnoser.map(Diagnoser::findings))
        .orElse(List.of());
  }

  private double resolution(int index) {
    Agreement single = point.singles.isEmpty() ? null : point.singles.get(index);
    double resolution =
        single == null
            ? point.error(index) / evidence.size(index)
            : single.resolution(single.isWrong() ? single.size() : evidence.size(index));
    return Double.isNaN(resolution) ? Double.POSITIVE_INFINITY : resolution;
  }

  private List<Entry> entries() {
    BitSet listed = new BitSet();
    listed.set(0, point.base.function.columns() <= point.options.entryLimit ? size : 0);
    point.singles.keySet().forEach(listed::set);
    evidence
        .failed()
        .ifPresent(c -> c.singles.keySet().stream().filter(wrong::get).forEach(listed::set));
    evidence.fault().ifPresent(f -> f.entries().stream().limit(MOST_LISTED).forEach(listed::set));
    kinks.stream().limit(MOST_LISTED).forEach(listed::set);
    if (verdict() == Verdict.INCONCLUSIVE) {
      undecided.stream().limit(MOST_LISTED).forEach(listed::set);
    }
    return listed.stream().mapToObj(this::entry).toList();
  }

  private Entry entry(int index) {
    Verdict verdict = evidence.verdict(index);
    PointCheck check = verdict == Verdict.WRONG ? evidence.failed().orElse(point) : point;
    Agreement single = check.singles.get(index);
    Diagnosis diagnosis = null;
    if (verdict == Verdict.WRONG) {
      diagnosis =
          evidence
              .fault()
              .map(Consistency.Fault::diagnosis)
              .or(() -> diagnoser.flatMap(d -> d.of(index)))
              .orElse(null);
    }
    boolean denied = single != null && verdict == Verdict.WRONG;
    return entry(
        new Place(index, labels.name(index), labels.row(index), labels.column(index)),
        verdict,
        single == null ? check.unmeasured(index) : single,
        single != null && denied ? single.resolution(single.size()) : resolution(index),
        verdict == Verdict.WRONG && !point.isWrong() && evidence.fault().isEmpty(),
        diagnosis);
  }

  private record Place(int index, String name, int row, int column) {}

  private static Entry entry(
      Place place,
      Verdict verdict,
      Agreement agreement,
      double resolution,
      boolean nearby,
      @Nullable Diagnosis diagnosis) {
    Slope slope = agreement.slope();
    return new Entry(
        place.index(),
        place.name(),
        place.row(),
        place.column(),
        verdict,
        agreement.claim(),
        slope.middle(),
        agreement.shownBound(),
        agreement.shownBound() + agreement.allowance(),
        resolution,
        slope.left(),
        slope.right(),
        nearby,
        diagnosis);
  }

  private List<Entry> directions() {
    List<Entry> directions = new ArrayList<>();
    if (point.base.function.columns() > point.options.entryLimit) {
      addDirections(point, false, directions);
      Optional<PointCheck> other = point.isWrong() ? Optional.empty() : evidence.failed();
      other.or(evidence::nearby).ifPresent(check -> addDirections(check, true, directions));
    }
    return directions;
  }

  private void addDirections(PointCheck check, boolean nearby, List<Entry> directions) {
    for (DirectionCheck.Along along : check.directions.taken) {
      Agreement agreement = along.agreement();
      double scale = Math.max(along.size(), agreement.size());
      boolean fine =
          agreement.resolves(scale) || (along.size() == 0 && verdict() == Verdict.CORRECT);
      Verdict verdict =
          DirectionCheck.fails(along)
              ? Verdict.WRONG
              : fine ? Verdict.CORRECT : Verdict.INCONCLUSIVE;
      int number = directions.size();
      int row = labels.rowsAreSummed() ? -1 : along.row();
      Place place = new Place(number, "direction " + number, row, -1);
      directions.add(entry(place, verdict, agreement, agreement.resolution(scale), nearby, null));
    }
  }

  private List<TensorSummary> tensors() {
    List<TensorSummary> summaries = new ArrayList<>();
    int width = labels.tensors().stream().mapToInt(Tensor::size).sum();
    int from = 0;
    for (Tensor tensor : labels.tensors()) {
      int[] counts = new int[3];
      for (int start = from; start < size; start += width) {
        counts[0] += wrong.get(start, start + tensor.size()).cardinality();
        counts[1] += undecided.get(start, start + tensor.size()).cardinality();
        counts[2] += kinks.get(start, start + tensor.size()).cardinality();
      }
      int number = summaries.size();
      boolean failed =
          evidence.failed().filter(c -> c.directions.wrongTensors.get(number)).isPresent();
      Verdict rest = counts[1] > 0 ? Verdict.INCONCLUSIVE : Verdict.CORRECT;
      summaries.add(
          new TensorSummary(
              tensor.name(),
              failed || counts[0] > 0 ? Verdict.WRONG : rest,
              tensor.size() * (size / width),
              counts[0],
              counts[1],
              counts[2]));
      from += tensor.size();
    }
    return summaries;
  }

  private static boolean isWrong(Entry entry) {
    return entry.verdict() == Verdict.WRONG;
  }

  private OptionalDouble suggestedTolerance(List<Entry> entries) {
    double largest =
        entries.stream()
            .filter(ReportBuilder::isWrong)
            .mapToDouble(Entry::relativeError)
            .max()
            .orElse(0);
    return largest <= (point.isWrong() ? MOST_SUGGESTED : MOST_SUGGESTED_NEARBY)
        ? powerOfTenAbove(largest)
        : OptionalDouble.empty();
  }

  /** Returns the least power of ten that is at least twice a positive, finite number. */
  private static OptionalDouble powerOfTenAbove(double number) {
    return number > 0 && Double.isFinite(20 * number)
        ? OptionalDouble.of(Double.parseDouble("1e" + (int) Math.ceil(Math.log10(2 * number))))
        : OptionalDouble.empty();
  }
}
