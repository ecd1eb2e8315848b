package org.plumbline.verification.derivative;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.ToDoubleBiFunction;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import org.plumbline.core.Progress;
import org.plumbline.core.Seeds;
import org.plumbline.core.internal.Require;
import org.plumbline.core.objective.Evaluator;
import org.plumbline.verification.Verdict;

/**
 * Checks claimed derivatives against the function's values, with no step or tolerance to choose.
 *
 * <pre>{@code
 * DerivativeCheck.assertGradient(x -> x[0] * x[1], x -> new double[] {x[1], x[0]}, 2, 3);
 * }</pre>
 *
 * <p>Each slope is extrapolated from differences at shrinking steps. The tolerance comes from the
 * extrapolation's residuals, the function's measured noise and the claim's measured rounding. A
 * right entry of a smooth function costs about 20 evaluations, and a wrong one a few hundred.
 *
 * <p>Lambdas are called on one thread and get copies, which they may keep or alter; they may return
 * the same array each time. They are called up to 0.3 max(|x|, 1) away from the point in each
 * coordinate. Outside its domain a function returns NaN or an infinity, or throws {@link
 * IllegalArgumentException} or {@link ArithmeticException}. Instances are immutable.
 */
public final class DerivativeCheck {
  /** The most parameters that are checked one by one unless {@link #withEntryLimit} says more. */
  public static final int DEFAULT_ENTRY_LIMIT = 200;

  private static final DerivativeCheck DEFAULTS =
      new DerivativeCheck(new Settings(0, 1, DEFAULT_ENTRY_LIMIT, Progress.NONE));

  /** The Taylor test takes two steps to each power of ten, from 0.1 to 1e-13. */
  private static final int TAYLOR_STEPS = 25;

  private final Settings settings;

  private DerivativeCheck(Settings settings) {
    this.settings = settings;
  }

  /** Returns the check with seed 1 and no tolerance beyond what it measures. */
  public static DerivativeCheck defaults() {
    return DEFAULTS;
  }

  /**
   * Checks a gradient with the defaults, and throws {@link AssertionError} unless it is correct.
   */
  public static DerivativeReport assertGradient(
      ToDoubleFunction<double[]> function, UnaryOperator<double[]> gradient, double... point) {
    return DEFAULTS.gradient(function, gradient, point).assertCorrect();
  }

  /** Also allows each entry this relative error, as for a gradient in single precision. */
  public DerivativeCheck withTolerance(double tolerance) {
    Require.nonNegative("tolerance", tolerance);
    return new DerivativeCheck(
        new Settings(tolerance, settings.seed(), settings.entryLimit(), settings.progress()));
  }

  /** Seeds the random directions and the nearby point. */
  public DerivativeCheck withSeed(long seed) {
    return new DerivativeCheck(
        new Settings(settings.tolerance(), seed, settings.entryLimit(), settings.progress()));
  }

  /** Checks up to this many parameters one by one, and more along random directions. */
  public DerivativeCheck withEntryLimit(int entryLimit) {
    Require.atLeast("entryLimit", entryLimit, 1);
    return new DerivativeCheck(
        new Settings(settings.tolerance(), settings.seed(), entryLimit, settings.progress()));
  }

  /** Reports each finished parameter or direction. */
  public DerivativeCheck withProgress(Progress progress) {
    return new DerivativeCheck(
        new Settings(settings.tolerance(), settings.seed(), settings.entryLimit(), progress));
  }

  /**
   * Checks ∇f at a point.
   *
   * @throws IllegalArgumentException if the point or the value there is not finite, or if a result
   *     has the wrong length
   */
  public DerivativeReport gradient(
      ToDoubleFunction<double[]> function, UnaryOperator<double[]> gradient, double... point) {
    return check(new Subject(vector(function), gradient, point, null), point);
  }

  /** Checks an evaluator's gradient against its {@link Evaluator#value value}. */
  public DerivativeReport gradient(Evaluator evaluator, double... point) {
    return gradient(
        evaluator::value,
        x -> {
          double[] gradient = new double[x.length];
          evaluator.valueAndGradient(x, gradient);
          return gradient;
        },
        point);
  }

  /** Checks a Jacobian, which has a row for each of the function's values. */
  public DerivativeReport jacobian(
      UnaryOperator<double[]> function, Function<double[], double[][]> jacobian, double... point) {
    UnaryOperator<double[]> flat =
        x ->
            Arrays.stream(jacobian.apply(x))
                .map(row -> Require.length("a row of the Jacobian", row, point.length))
                .flatMapToDouble(Arrays::stream)
                .toArray();
    return check(new Subject(function, flat, point, null), point);
  }

  /**
   * Checks each entry of (∇²f)d against the change of the gradient along d. Check the gradient
   * first: it is taken on trust here.
   *
   * @param product takes the point and the direction
   */
  public DerivativeReport hessianVector(
      UnaryOperator<double[]> gradient,
      BinaryOperator<double[]> product,
      double[] point,
      double[] direction) {
    double[] d = Require.finite("direction", direction, point.length).clone();
    return check(
        new Subject(gradient, x -> product.apply(x, d.clone()), point, new Direction(0, d)), point);
  }

  /**
   * Checks dᵀ(∇²f)d against the change of d·∇f along d. The report has one entry.
   *
   * @param curvature takes the point and the direction
   */
  public DerivativeReport curvature(
      UnaryOperator<double[]> gradient,
      ToDoubleBiFunction<double[], double[]> curvature,
      double[] point,
      double[] direction) {
    double[] d = Require.finite("direction", direction, point.length).clone();
    return check(
        new Subject(
            vector(x -> Subject.dot(d, Require.length("gradient", gradient.apply(x), d.length), 0)),
            vector(x -> curvature.applyAsDouble(x, d.clone())),
            point,
            new Direction(0, d)),
        point);
  }

  /**
   * Returns the Taylor test along a random direction scaled to the point, for a plot. Steps that
   * leave the domain are left out. No verdict depends on it.
   */
  public List<TaylorPoint> taylorRemainder(
      ToDoubleFunction<double[]> function, UnaryOperator<double[]> gradient, double... point) {
    Subject subject = new Subject(vector(function), gradient, point, null);
    Direction direction = Direction.gentle(point, Seeds.stream(settings.seed(), 3));
    double slope = subject.along(direction, subject.firstClaims())[0];
    List<TaylorPoint> points = new ArrayList<>();
    for (int k = 0; k < TAYLOR_STEPS; k++) {
      double step = StrictMath.pow(10, -1 - k / 2.0);
      double change = subject.values(direction.move(point, step))[0] - subject.firstValues()[0];
      if (Double.isFinite(change - step * slope)) {
        points.add(new TaylorPoint(step, Math.abs(change), Math.abs(change - step * slope)));
      }
    }
    return List.copyOf(points);
  }

  private DerivativeReport check(Subject subject, double[] point) {
    Site site = Site.first(subject, point, settings.seed());
    return subject.columns() <= settings.entryLimit() ? byEntries(site) : byDirections(site);
  }

  private DerivativeReport byEntries(Site site) {
    EntryCheck check = new EntryCheck(site, settings);
    int columns = site.subject().columns();
    for (int column = 0; column < columns; column++) {
      check.checkColumn(column);
      settings.progress().update("entries", column + 1, columns);
    }
    check.revisitVanishing();
    return report(site, check.entries(), List.of(), 0, check.decidingPoint());
  }

  private DerivativeReport byDirections(Site site) {
    DirectionCheck first = new DirectionCheck(site, settings);
    Site nearby =
        first.vanishes() || first.hasUntriedZeros()
            ? site.nearby(settings.seed(), site.reaches()).orElse(null)
            : null;
    if (nearby == null) {
      List<Entry> entries = first.entries();
      return report(site, entries, first.directions(), first.unseen(entries), new double[0]);
    }
    DirectionCheck second = new DirectionCheck(nearby, settings);
    List<Entry> entries = second.entries().stream().map(e -> e.atNearbyPoint(e.index())).toList();
    List<Entry> directions = new ArrayList<>(first.directions());
    int taken = directions.size();
    directions.removeIf(e -> first.vanishes() || e.verdict() == Verdict.INCONCLUSIVE);
    second.directions().forEach(e -> directions.add(e.atNearbyPoint(taken + e.index())));
    return report(site, entries, directions, second.unseen(entries), nearby.point());
  }

  private static DerivativeReport report(
      Site site, List<Entry> entries, List<Entry> directions, int unseen, double[] nearby) {
    return new DerivativeReport(
        site.claims().length,
        entries,
        directions,
        unseen,
        Arrays.stream(nearby).boxed().toList(),
        site.subject().evaluations());
  }

  private static UnaryOperator<double[]> vector(ToDoubleFunction<double[]> function) {
    return x -> new double[] {function.applyAsDouble(x)};
  }
}
