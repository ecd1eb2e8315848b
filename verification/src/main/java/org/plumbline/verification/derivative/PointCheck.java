package org.plumbline.verification.derivative;

import java.util.Arrays;
import java.util.BitSet;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import org.apache.commons.rng.UniformRandomProvider;
import org.plumbline.core.Seeds;
import org.plumbline.verification.Verdict;

/**
 * What the values say of the claims at one point. For each claim it keeps the most by which that
 * can be wrong. This starts as infinity, and only a measurement lowers it, so whatever a check does
 * not get to stays undecided.
 */
final class PointCheck {
  /** An exact 0 is confirmed by a slope under this share of the largest in its row. */
  private static final double NEGLIGIBLE = 1e-8;

  /** Second looks end once those that found a fault have taken this many calls. */
  private static final int CONFIRMING_CALLS = 200;

  /** The levels that a short search should take, and the last at which it may start. */
  private static final int USUAL_LEVELS = 5;

  private static final int LATEST_START = 4;

  /** Up to this many columns can afford a level more, and must converge this much further. */
  private static final int CHEAP = 32;

  private static final double FINER = 1e-3;

  /** No step tells a slope to within less than this many deviations over the longest one. */
  private static final double LEAST_DEVIATIONS = 30;

  final BasePoint base;
  final DerivativeOptions options;
  final ClaimRounding rounding;

  /** The claims that were measured one by one, by index. */
  final NavigableMap<Integer, Agreement> singles = new TreeMap<>();

  final DirectionCheck directions;
  private final int columns;
  private final double[] errors;
  private final BitSet flat = new BitSet();
  private final BitSet kinkedEntries = new BitSet();
  private final ValueNoise[] noise;
  private final double[] largest;
  private double largestOfAll;
  private Kinks.Judgement kinks = Kinks.Judgement.none();
  private boolean kinksSought;
  private boolean noiseConfirmed;
  private long confirmingCalls;
  private int start = 1;

  /** For each column measured by itself, how far the function was seen to be smooth. */
  private final NavigableMap<Integer, Double> reaches = new TreeMap<>();

  PointCheck(BasePoint base, DerivativeOptions options, Labels labels) {
    this.base = base;
    this.options = options;
    columns = base.function.columns();
    rounding = new ClaimRounding(base.claims.length);
    errors = new double[base.claims.length];
    Arrays.fill(errors, Double.POSITIVE_INFINITY);
    noise = new ValueNoise[base.function.rows()];
    Arrays.fill(noise, ValueNoise.UNMEASURED);
    largest = new double[noise.length];
    directions = new DirectionCheck(this, labels);
  }

  /** Takes over the noise of a point beside this one, which may not show here. */
  PointCheck beside(PointCheck other) {
    System.arraycopy(other.noise, 0, noise, 0, noise.length);
    return this;
  }

  /** Measures every claim: by itself, or else along directions as far as that serves. */
  void run(boolean oneByOne) {
    boolean plain = prepare();
    if (!plain) {
      seekKinks();
    }
    if (oneByOne) {
      for (int column = 0; column < columns; column++) {
        checkColumn(column);
        options.progress.update("entries", column + 1, columns);
      }
    } else {
      directions.run(plain);
    }
    if (!kinkedEntries.isEmpty()) {
      seekKinks();
    }
  }

  /** Measures the noise, and returns whether the line that this takes fits the claims. */
  boolean prepare() {
    rounding.measure(base, Seeds.stream(options.seed, 0));
    double[] solid = base.claims.clone();
    Arrays.setAll(solid, k -> rounding.isDust(k) ? 0 : solid[k]);
    raiseLargest(base.largestEffects(solid));
    return base.point.length == 1 || measureNoise(Seeds.stream(options.seed, 4));
  }

  private boolean measureNoise(UniformRandomProvider random) {
    Direction direction =
        Direction.random(base.coordinates(), base::ownScale, random).coarsened(base.point, random);
    LineSamples line = line(direction);
    boolean plain = true;
    for (int row = 0; row < noise.length; row++) {
      SlopeSearch search = new SlopeSearch(line, row);
      Slope slope = search.quick();
      ValueNoise found = search.noise(slope);
      noise[row] = found.deviation() < noise[row].deviation() ? noise[row] : found;
      if (base.function.fixed() == null) {
        Agreement agreement = directions.claimAlong(direction, row).with(slope, false);
        plain &= !agreement.isWrong() && !agreement.isIrregular();
      }
    }
    return plain;
  }

  LineSamples line(Direction direction) {
    return new LineSamples(base, direction, noise);
  }

  /** Measures every claim in a column, and returns whether any is wrong. */
  boolean checkColumn(int column) {
    LineSamples line = line(base.function.direction(column));
    int first = Math.max(start, line.start() - USUAL_LEVELS);
    double care = columns <= CHEAP ? FINER : 1;
    int innermost = 0;
    boolean wrong = false;
    for (int row = 0; row < noise.length; row++) {
      int index = row * columns + column;
      double claim = base.claims[index];
      Agreement bare = unmeasured(index);
      boolean confirm = !kinks.entries().get(index);
      Agreement single =
          measure(line, row, bare, care * Math.abs(claim), isZero(index) ? 0 : first, confirm);
      if (!single.isWrong() && !isZero(index) && single.largestError() > confirmable(claim)) {
        single = closer(line, row, bare, confirm);
      }
      if (single.isWrong()
          ? isBesideUnseenPole(index, single)
          : ignoresFarChange(line, row, single)) {
        single = single.undecided();
      }
      singles.put(index, single);
      errors[index] = single.largestError();
      Estimate source = single.slope().source();
      flat.set(index, source.flat());
      kinkedEntries.set(index, single.slope().isKink());
      if (source.exists() && !isZero(index)) {
        innermost = Math.max(innermost, source.inner());
      }
      if (source.exists()) {
        reaches.merge(column, line.step(source.outer()), Math::min);
      }
      wrong |= verdict(index) == Verdict.WRONG;
    }
    if (innermost > 0) {
      start = Math.max(0, Math.min(LATEST_START, innermost + 1 - USUAL_LEVELS));
    }
    return wrong;
  }

  /** Floats are sparse enough for a pole to lie between two, where the values show no slope. */
  private boolean isBesideUnseenPole(int index, Agreement single) {
    return base.function.counter().isSingle()
        && rounding.isUnstable(index)
        && !single.isIrregular()
        && Math.abs(single.slope().middle()) <= single.errorBound();
  }

  /** A claim of 0 may be a dropped term that only the longest step shows. */
  private boolean ignoresFarChange(LineSamples line, int row, Agreement single) {
    return single.claim() == 0
        && options.absolute == 0
        && !options.pointOnly
        && !single.isIrregular()
        && line.changesUnclaimed(row, single.slope().source().flat());
  }

  /** Measures a claim that usual steps left undecided, from the longest step. */
  private Agreement closer(LineSamples line, int row, Agreement bare, boolean confirm) {
    double size = Math.abs(bare.claim());
    return ShortSearch.run(line, row, 0, leastDeviation(row), bare, size)
        .map(slope -> bare.with(slope, false))
        .filter(single -> !noise[row].frozen() && !single.isWrong())
        .filter(single -> single.largestError() <= confirmable(size))
        .orElseGet(() -> measure(line, row, bare, size, 0, confirm));
  }

  /** One coordinate stirs little of a long sum's rounding, but all of any coarser noise. */
  private double leastDeviation(int row) {
    double deviation = noise[row].deviation();
    return isPrecise(row * columns) ? Math.min(deviation, Math.ulp(base.values[row])) : deviation;
  }

  /** Returns a claim with no slope yet. */
  Agreement unmeasured(int index) {
    double claim = base.claims[index];
    return new Agreement(claim, Slope.UNKNOWN, rounding.of(index), options.allowance(claim), false);
  }

  /** Measures one claim with no second look, and keeps nothing: enough for a diagnosis. */
  Agreement glance(int index) {
    LineSamples line = line(base.function.direction(index % columns));
    Agreement bare = unmeasured(index);
    return measure(line, index / columns, bare, Math.abs(bare.claim()), line.start(), false);
  }

  /**
   * Sets the measured slope beside a claim.
   *
   * @param confirm whether to take a second look before the claim is called wrong
   */
  Agreement measure(
      LineSamples line, int row, Agreement bare, double size, int first, boolean confirm) {
    Optional<Slope> found =
        noise[row].frozen()
            ? Optional.empty()
            : ShortSearch.run(line, row, first, noise[row].deviation(), bare, size);
    if (found.isPresent()) {
      Agreement agreement = bare.with(found.get(), false);
      if (!agreement.isWrong() || !confirm || confirmingCalls > CONFIRMING_CALLS) {
        return agreement;
      }
    }
    long before = base.function.counter().calls();
    SlopeSearch search = new SlopeSearch(line, row);
    Agreement agreement = bare.with(search.quick(), false);
    agreement = confirm ? agreement.confirmed(search) : agreement;
    if (base.point.length == 1) {
      // This is the only line, and the point nearby takes over what it shows.
      noise[row] = new ValueNoise(search.noise(agreement.slope()).deviation(), true);
    } else if (confirm && agreement.isWrong() && !noiseConfirmed) {
      // One line can miss the stairs that rounding cuts, so no alarm rests on one alone.
      noiseConfirmed = true;
      double known = noise[row].deviation();
      measureNoise(Seeds.stream(options.seed, 8));
      if (noise[row].deviation() > Agreement.MARGIN * known) {
        return measure(line, row, bare, size, first, true);
      }
    }
    if (confirm && agreement.isWrong() && !agreement.isIrregular()) {
      confirmingCalls += base.function.counter().calls() - before;
    }
    return agreement;
  }

  /** Lowers a claim's largest error to what a direction shows. */
  void credit(int index, double error, boolean valuesStoodStill) {
    if (error < errors[index]) {
      errors[index] = error;
    }
    if (valuesStoodStill) {
      flat.set(index);
    }
  }

  /** Returns the verdict on a claim at this point alone. */
  Verdict verdict(int index) {
    // The pieces of a product are taken on trust, so it must also lie between its own two slopes.
    boolean trusted = base.function.fixed() != null && kinks.verdict() == Verdict.KINK;
    if (kinks.entries().get(index) && !trusted) {
      boolean spared = kinks.verdict() == Verdict.WRONG && !kinks.outside().get(index);
      return spared ? Verdict.INCONCLUSIVE : kinks.verdict();
    }
    Agreement single = singles.isEmpty() ? null : singles.get(index);
    if (single == null ? directions.isScaled(index) : single.isWrong()) {
      return Verdict.WRONG;
    }
    if (single != null && single.slope().isKink()) {
      // Only where one entry alone has a kink is every claim between its two slopes valid.
      Slope slope = single.slope();
      boolean sharp =
          Agreement.MARGIN * slope.bound()
              <= confirmable(Math.max(Math.abs(slope.left()), Math.abs(slope.right())));
      boolean spanned = kinkedEntries.cardinality() == 1 || kinks.entries().get(index);
      return spanned && sharp && !single.doubtful() ? Verdict.KINK : Verdict.INCONCLUSIVE;
    }
    return isResolved(index) || isConfirmedZero(index) ? Verdict.CORRECT : Verdict.INCONCLUSIVE;
  }

  boolean isWrong() {
    return kinks.verdict() == Verdict.WRONG
        || directions.isWrong()
        || singles.keySet().stream().anyMatch(index -> verdict(index) == Verdict.WRONG);
  }

  boolean hasKinks() {
    return !kinks.entries().isEmpty() || !kinkedEntries.isEmpty();
  }

  /** Returns whether a claim is judged with others at a kink, or has two slopes. */
  boolean isAtKink(int index) {
    return kinks.entries().get(index) || kinkedEntries.get(index);
  }

  /** Returns the most by which a claim can be wrong. */
  double error(int index) {
    return errors[index];
  }

  /** Returns the largest error with which a claim is still confirmed. */
  double confirmable(double claim) {
    return Math.max(options.absolute, (options.coarsest + options.tolerance) * Math.abs(claim));
  }

  /** Returns whether a fault of 1% of the claim, or the absolute tolerance, is ruled out. */
  boolean isResolved(int index) {
    return errors[index] <= confirmable(isZero(index) ? 0 : base.claims[index])
        && Double.isFinite(errors[index]);
  }

  /** Returns whether an entry's value has no more noise than a long sum of doubles. */
  boolean isPrecise(int index) {
    int row = index / columns;
    return noise[row].deviation() <= SlopeSearch.QUIET * Math.ulp(base.values[row]);
  }

  boolean isZero(int index) {
    return base.claims[index] == 0 || rounding.isDust(index);
  }

  /** Returns whether the values' noise hides a fault of 1% in a claim at every step. */
  boolean isHopeless(int index) {
    int row = index / columns;
    double deviation = Math.max(leastDeviation(row), Math.ulp(base.values[row]) / 2);
    double longest = LineSamples.REACH * Math.max(1, Math.abs(base.point[index % columns]));
    return confirmable(base.claims[index]) * longest < LEAST_DEVIATIONS * deviation;
  }

  /** Returns the size against which a zero is judged: that of the largest claim of all. */
  double sizeOfZero(int index) {
    return base.slopeFor(largestOfAll, index);
  }

  /** Lets zeros be judged against the claims at another point, since at a minimum all are 0. */
  void compareZerosWith(PointCheck other) {
    raiseLargest(other.largest);
  }

  /** Returns how far a coordinate was seen to be smooth, or NaN if it was not measured alone. */
  double reach(int coordinate) {
    return base.function.fixed() == null
        ? reaches.getOrDefault(coordinate, Double.NaN)
        : Double.NaN;
  }

  /** Returns the side from which a coordinate's slope was measured. */
  Side side(int coordinate) {
    Agreement single = base.function.fixed() == null ? singles.get(coordinate) : null;
    return single == null || single.slope().isKink() ? Side.BOTH : single.slope().source().side();
  }

  /** Returns how many columns were measured by themselves. */
  int singleColumns() {
    return singles.size() / noise.length;
  }

  /** Returns the columns, of those given, in which some claim passes a test. */
  int[] columnsWhere(int[] among, IntPredicate ofIndex) {
    int[] kept = new int[among.length];
    int count = 0;
    for (int column : among) {
      for (int index = column; index < errors.length; index += columns) {
        if (ofIndex.test(index)) {
          kept[count++] = column;
          break;
        }
      }
    }
    return Arrays.copyOf(kept, count);
  }

  /**
   * A zero has no size of which 1% could be shown. It is confirmed if the values stand still, or if
   * it is rounding dust, while 1% of the largest claim would show. Values that move under an exact
   * 0 may hide a dropped term, so their slope must be negligible.
   */
  private boolean isConfirmedZero(int index) {
    if (!isZero(index)) {
      return false;
    }
    if (flat.get(index) || rounding.isDust(index)) {
      return errors[index] <= Agreement.COARSEST * sizeOfZero(index);
    }
    double inRow = largest[index / columns];
    return errors[index] <= NEGLIGIBLE * base.slopeFor(inRow > 0 ? inRow : largestOfAll, index);
  }

  private void raiseLargest(double[] effects) {
    Arrays.setAll(largest, row -> Math.max(largest[row], effects[row]));
    largestOfAll = Arrays.stream(largest).max().orElseThrow();
  }

  private void seekKinks() {
    if (!kinksSought) {
      kinksSought = true;
      kinks = Kinks.judge(this);
    }
  }
}
