package org.plumbline.verification.derivative;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.commons.rng.UniformRandomProvider;
import org.plumbline.verification.Verdict;

/**
 * Judges the claims at a kink as one vector, which must be an average of derivatives nearby: a
 * member of the generalized gradient of Clarke ("Generalized gradients and applications", 1975).
 *
 * <p>The derivatives of the adjoining pieces are claims a hair away from the point. Those that the
 * verdict rests on are checked against the one-sided slope in their own direction. Pieces are
 * sought by breaking ties in order, at random, and towards what the average still lacks.
 */
final class Kinks {
  /** The distance of the samples is the type's epsilon to this power: 1e-9 in float64. */
  private static final double DISTANCE = 0.57;

  /** A claim jumps if it moves this many times further than it does within one piece. */
  private static final double JUMP = 16;

  /** An average may miss an entry by this share of the entry's size on the pieces. */
  private static final double CLOSE = 1e-4;

  /** The random share of an aimed direction, which keeps it off the borders of the pieces. */
  private static final double SCATTER = 1e-3;

  private static final int FIRST_SAMPLES = 8;
  private static final int RANDOM_SAMPLES = 48;
  private static final int MOST_SAMPLES = 320;

  /** The samples together hold at most this many numbers, or eight times the claims. */
  private static final int MOST_NUMBERS = 4_000_000;

  /** A face bounds the hull if this share of the random samples lies on it, and none beyond. */
  private static final double ON_FACE = 0.25;

  /** How the claims on one side differ from those at the point; 0 where they do not jump. */
  private record Piece(Supplier<Direction> direction, float[] jumps, boolean random) {}

  /** The entries that jump, if the values bear that out. */
  final BitSet entries = new BitSet();

  /** Kink if they are valid. */
  Verdict verdict = Verdict.INCONCLUSIVE;

  /** Those of them in which the nearest average misses the claim. */
  final BitSet outside = new BitSet();

  private final PointCheck check;
  private final BasePoint base;
  private final int columns;
  private final List<Piece> pieces = new ArrayList<>();
  private final ConvexHull hull = new ConvexHull();
  private double distance;
  private double unit;
  private int samples;

  /** For each entry, how far it may move within one piece, and its largest size on any. */
  private double[] slack = {};

  private double[] size = {};

  /** The nearest average less the claim, in the units of the jumps. */
  private double[] miss = {};

  Kinks(PointCheck check) {
    this.check = check;
    base = check.base;
    columns = base.point.length;
  }

  void seek() {
    distance = StrictMath.pow(base.function.epsilon(), DISTANCE);
    double largest = Arrays.stream(base.largestEffects(base.claims)).max().orElseThrow();
    unit = largest > 0 ? largest : 1;
    size = new double[base.claims.length];
    slack = IntStream.range(0, size.length).mapToDouble(check.rounding::of).toArray();
    for (int pair = 0; pair < FIRST_SAMPLES / 2; pair++) {
      Direction direction = random(MOST_SAMPLES + pair, 1);
      double[] near = base.claimsAt(direction, distance);
      double[] far = base.claimsAt(direction, 2 * distance);
      for (int k = 0; k < slack.length; k++) {
        double drift = JUMP * Math.abs(far[k] - near[k]) + check.rounding.of(k);
        slack[k] = drift > slack[k] ? drift : slack[k];
      }
    }
    for (int sign : new int[] {-1, 1}) {
      sample(() -> towards(k -> sign * (1 + (double) k / columns)), false);
      sample(() -> towards(k -> sign * (2 - (double) k / columns)), false);
    }
    sampleAtRandom(2 * FIRST_SAMPLES);
    boolean jumps = entries.stream().anyMatch(this::differsBetweenPieces);
    boolean exhausted = false;
    while (jumps && misses() && !exhausted && hasRoom()) {
      exhausted = !sampleTowardsClaim() && !sampleAtRandom(RANDOM_SAMPLES);
    }
    Verdict ofPieces = jumps && base.byAxes() ? verifyPieces() : Verdict.CORRECT;
    if (!jumps || ofPieces == Verdict.WRONG) {
      entries.clear();
    } else if (ofPieces == Verdict.CORRECT && (outside.isEmpty() || (exhausted && isWalledOff()))) {
      verdict = outside.isEmpty() ? Verdict.KINK : Verdict.WRONG;
    }
    pieces.clear();
  }

  private boolean hasRoom() {
    return samples < Math.max(FIRST_SAMPLES, Math.min(MOST_SAMPLES, MOST_NUMBERS / size.length));
  }

  /** A claim that differs from neighbours which agree among themselves is at no kink. */
  private boolean differsBetweenPieces(int index) {
    DoubleSummaryStatistics jumps =
        pieces.stream().mapToDouble(piece -> piece.jumps()[index]).summaryStatistics();
    double largest = Math.max(jumps.getMax(), -jumps.getMin());
    return jumps.getMax() - jumps.getMin() > Agreement.COARSEST * largest;
  }

  private double close(int index, double claim) {
    return slack[index] + CLOSE * check.share.applyAsDouble(index) * claim;
  }

  /** Adds the piece in a direction, and returns whether it brought the average nearer. */
  private boolean sample(Supplier<Direction> direction, boolean random) {
    if (!hasRoom()) {
      return false;
    }
    samples++;
    double[] claims = base.claimsAt(direction.get(), distance);
    if (!Double.isFinite(Arrays.stream(claims).sum() + Arrays.stream(base.claims).sum())) {
      return false;
    }
    float[] jumps = new float[claims.length];
    for (int k = 0; k < claims.length; k++) {
      double jump = claims[k] - base.claims[k];
      if (Math.abs(jump) > close(k, Math.abs(base.claims[k]))) {
        jumps[k] = (float) (jump / base.slopeFor(unit, k));
        entries.set(k);
      }
      size[k] = Math.max(size[k], Math.abs(claims[k]));
    }
    pieces.add(new Piece(direction, jumps, random));
    return hull.add(
        j -> entries.stream().mapToDouble(k -> (double) jumps[k] * pieces.get(j).jumps()[k]).sum());
  }

  private boolean sampleAtRandom(int count) {
    boolean nearer = false;
    for (int pair = 0; pair < count / 2 && !(nearer && count == RANDOM_SAMPLES); pair++) {
      int stream = samples;
      nearer |= sample(() -> random(stream, 1), true);
      nearer |= sample(() -> random(stream, -1), true);
    }
    return nearer;
  }

  /**
   * A convex function has its steepest piece for a direction in that direction, and a concave one
   * opposite to it. A sum of both kinds has it where each coordinate takes its own sense.
   */
  private boolean sampleTowardsClaim() {
    double[] aim = new double[columns];
    entries.stream().forEach(k -> aim[k % columns] -= miss[k]);
    double[] sense = new double[columns];
    for (Piece piece : pieces.subList(0, Math.min(pieces.size(), 2 * FIRST_SAMPLES))) {
      double[] speeds = piece.direction().get().speeds();
      entries.stream().forEach(k -> sense[k % columns] += speeds[k % columns] * piece.jumps()[k]);
    }
    int worst = worst() % columns;
    return aimAt(k -> aim[k] * (sense[k] < 0 ? -1 : 1))
        || aimAt(k -> aim[k])
        || aimAt(k -> -aim[k])
        || aimAt(k -> k == worst ? 1 : 0)
        || aimAt(k -> k == worst ? -1 : 0);
  }

  private boolean aimAt(IntToDoubleFunction aim) {
    double most = IntStream.range(0, columns).mapToDouble(aim).map(Math::abs).max().orElseThrow();
    UniformRandomProvider random = base.options.random(5, samples);
    Direction direction =
        towards(
            k -> (most > 0 ? aim.applyAsDouble(k) / most : 0) + SCATTER * random.nextDouble(-1, 1));
    return sample(() -> direction, false);
  }

  /** Finds the nearest average, and returns whether it misses the claim. */
  private boolean misses() {
    miss = new double[size.length];
    for (int j : hull.support(-1)) {
      entries.stream().forEach(k -> miss[k] += hull.weights[j] * pieces.get(j).jumps()[k]);
    }
    entries.stream().forEach(k -> outside.set(k, Math.abs(miss[k]) > allowed(k)));
    return !outside.isEmpty();
  }

  private double allowed(int index) {
    double slope = close(index, size[index]) + base.options.allowance(size[index]);
    return slope / base.slopeFor(unit, index);
  }

  private int worst() {
    return entries.stream()
        .reduce((a, b) -> Math.abs(miss[a]) / allowed(a) >= Math.abs(miss[b]) / allowed(b) ? a : b)
        .orElseThrow();
  }

  /** Returns whether a plane that samples keep meeting, and never cross, parts off the claim. */
  private boolean isWalledOff() {
    int worst = worst();
    IntToDoubleFunction inWorst = j -> Math.signum(miss[worst]) * pieces.get(j).jumps()[worst];
    return isFace(hull::height, 0) || isFace(inWorst, allowed(worst));
  }

  private boolean isFace(IntToDoubleFunction height, double above) {
    double lowest = IntStream.range(0, pieces.size()).mapToDouble(height).min().orElseThrow();
    int[] random = IntStream.range(0, pieces.size()).filter(j -> pieces.get(j).random()).toArray();
    long onFace = Arrays.stream(random).mapToDouble(height).filter(h -> h <= 1.01 * lowest).count();
    return lowest > above && onFace > ON_FACE * random.length;
  }

  /** Checks the pieces that the nearest average is made of against the function's values. */
  private Verdict verifyPieces() {
    boolean fine = true;
    for (int j : hull.support(-1)) {
      Direction direction = pieces.get(j).direction().get();
      double[] claims = base.claimsAt(direction, distance);
      Line line = new Line(base, direction);
      for (int row : entries.stream().map(k -> k / columns).distinct().toArray()) {
        int first = row * columns;
        Slope slope = new SlopeSearch(line, row, check.meter.noise[row]).quick();
        double bound = slope.bound() + direction.spread(k -> slack[first + k]);
        double allowance = direction.spread(k -> base.options.allowance(claims[first + k]));
        if (Math.abs(direction.dot(claims, first) - slope.right()) > bound + allowance) {
          return Verdict.WRONG;
        }
        for (int k : entries.stream().filter(index -> index / columns == row).toArray()) {
          fine &=
              Math.max(slack[k], bound / base.scale(k - first)) <= check.confirmable(k, size[k]);
        }
      }
    }
    return fine ? Verdict.CORRECT : Verdict.INCONCLUSIVE;
  }

  private Direction random(int stream, int sign) {
    UniformRandomProvider random = base.options.random(5, stream);
    return towards(k -> sign * random.nextDouble(-1, 1));
  }

  private Direction towards(IntToDoubleFunction share) {
    IntToDoubleFunction speed = k -> share.applyAsDouble(k) * base.scale(k);
    return Direction.dense(IntStream.range(0, columns).mapToDouble(speed).toArray());
  }
}
