package org.plumbline.verification.derivative;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ToDoubleBiFunction;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import org.apache.commons.rng.UniformRandomProvider;
import org.plumbline.core.Progress;
import org.plumbline.core.internal.Require;

/**
 * Checks claimed derivatives against the function's values, with no step or tolerance to choose.
 *
 * <pre>{@code
 * DerivativeCheck.assertGradient(x -> x[0] * x[1], x -> new double[] {x[1], x[0]}, 2, 3);
 * }</pre>
 *
 * <p>Each slope is extrapolated from differences at shrinking steps. The tolerance comes from the
 * extrapolation's residuals, the function's measured noise and the claim's measured rounding. A
 * derivative is correct only if a fault of 1% is ruled out in every entry, the claims repeat, and
 * nothing is wrong at one ordinary point nearby. An entry of a smooth function costs about 10
 * calls.
 *
 * <p>Lambdas are called on one thread and get copies, which they may keep or alter; they may return
 * the same array each time. They are called up to 0.3 max(|x|, 1) away from the point in each
 * coordinate. Outside its domain a function returns NaN or an infinity, or throws {@link
 * IllegalArgumentException} or {@link ArithmeticException}. Instances are immutable.
 */
public final class DerivativeCheck {
  /** The most parameters that are checked one by one unless {@link #withEntryLimit} says more. */
  public static final int DEFAULT_ENTRY_LIMIT = 200;

  /** The default budget has this many calls for each entry of the entry limit. */
  private static final long CALLS_PER_ENTRY = 100;

  /** The Taylor test takes two steps to each power of ten, from 0.1 to 1e-13. */
  private static final int TAYLOR_STEPS = 25;

  private final DerivativeOptions options;

  private DerivativeCheck(DerivativeOptions options) {
    this.options = options;
  }

  /** Returns the check with seed 1 and no tolerance beyond what it measures. */
  public static DerivativeCheck defaults() {
    return new DerivativeCheck(new DerivativeOptions());
  }

  /** Checks a gradient with the defaults, and throws an {@link AssertionError} unless correct. */
  public static DerivativeReport assertGradient(
      ToDoubleFunction<double[]> function, UnaryOperator<double[]> gradient, double... point) {
    return defaults().gradient(function, gradient, point).assertCorrect();
  }

  /** Allows each entry this relative error, as for a truncated iteration. Real faults pass too. */
  public DerivativeCheck withTolerance(double tolerance) {
    return with(o -> o.tolerance = Require.nonNegative("tolerance", tolerance));
  }

  /** Passes entries whose claim and slope cannot differ by more than this. */
  public DerivativeCheck withAbsolute(double absolute) {
    return with(o -> o.absolute = Require.nonNegative("absolute", absolute));
  }

  /**
   * Ends the check with what it knows after this many calls of the function and the derivative
   * together. The default is 20,000, or 100 for each entry of a larger entry limit.
   */
  public DerivativeCheck withBudget(long calls) {
    Require.positive("budget", (double) calls);
    return with(o -> o.budget = calls);
  }

  /** Checks no point nearby, for a derivative that exists only at the point. */
  public DerivativeCheck atPointOnly() {
    return with(o -> o.pointOnly = true);
  }

  /** Seeds the random directions and the nearby point. */
  public DerivativeCheck withSeed(long seed) {
    return with(o -> o.seed = seed);
  }

  /** Checks up to this many parameters one by one, and more along random directions. */
  public DerivativeCheck withEntryLimit(int entryLimit) {
    return with(o -> o.entryLimit = Require.atLeast("entryLimit", entryLimit, 1));
  }

  /** Names the point's coordinates, in order. The report then sums up each tensor in a line. */
  public DerivativeCheck withInputs(List<Tensor> inputs) {
    return with(o -> o.inputs = List.copyOf(inputs));
  }

  /** Names a function's values, in order, for the rows of its Jacobian. */
  public DerivativeCheck withOutputs(List<Tensor> outputs) {
    return with(o -> o.outputs = List.copyOf(outputs));
  }

  /** Sets how the report's advice spells these options. */
  public DerivativeCheck withOptionStyle(OptionStyle style) {
    return with(o -> o.style = style);
  }

  /** Reports each finished parameter or direction. */
  public DerivativeCheck withProgress(Progress progress) {
    return with(o -> o.progress = progress);
  }

  /**
   * Checks ∇f at a point.
   *
   * @throws IllegalArgumentException if the point or the value there is not finite, or if a result
   *     has the wrong length
   */
  public DerivativeReport gradient(
      ToDoubleFunction<double[]> function, UnaryOperator<double[]> gradient, double... point) {
    return check("gradient", at(point, vector(function)).claiming(gradient, null));
  }

  /** Checks a Jacobian, which has a row for each of the function's values. */
  public DerivativeReport jacobian(
      UnaryOperator<double[]> function, Function<double[], double[][]> jacobian, double... point) {
    return check("Jacobian", at(point, function).claiming(flattened(jacobian), null));
  }

  /**
   * Checks a Jacobian J that is known by its products uᵀJ, as in reverse-mode differentiation.
   *
   * <p>Each row takes a call, at the point and nearby. With over 64 rows or 40,000 entries, a fault
   * is still ruled out in every entry, but the report names only the column.
   *
   * @param product takes the point and u, which has an entry for each of the function's values
   */
  public DerivativeReport vectorJacobian(
      UnaryOperator<double[]> function, BinaryOperator<double[]> product, double... point) {
    CheckedFunction checked = at(point, function);
    String name = checked.valuesAtPoint.length == 1 ? "gradient" : "Jacobian";
    return check(name, new Products(checked, product, false).start());
  }

  /** Checks a Hessian against the gradient. Check the gradient first: it is taken on trust here. */
  public DerivativeReport hessian(
      UnaryOperator<double[]> gradient, Function<double[], double[][]> hessian, double... point) {
    return check("Hessian", at(point, sized(gradient)).claiming(flattened(hessian), null));
  }

  /** Checks a whole Hessian that is known by its products H v, as {@link #vectorJacobian} does. */
  public DerivativeReport hessianProducts(
      UnaryOperator<double[]> gradient, BinaryOperator<double[]> product, double... point) {
    return check("Hessian", new Products(at(point, sized(gradient)), product, true).start());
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
    Direction d = Direction.dense(Require.finite("direction", direction, point.length).clone());
    UnaryOperator<double[]> claims = x -> product.apply(x, d.speeds().clone());
    return check("Hessian-vector product", at(point, gradient).claiming(claims, d));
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
    Direction d = Direction.dense(Require.finite("direction", direction, point.length).clone());
    UnaryOperator<double[]> slope = vector(x -> d.dot(sized(gradient).apply(x), 0));
    UnaryOperator<double[]> claim = vector(x -> curvature.applyAsDouble(x, d.speeds().clone()));
    return check("curvature", at(point, slope).claiming(claim, d));
  }

  /**
   * Returns the Taylor test along a random direction scaled to the point, for a plot. Steps that
   * leave the domain are left out. No verdict depends on it.
   */
  public List<TaylorPoint> taylorRemainder(
      ToDoubleFunction<double[]> function, UnaryOperator<double[]> gradient, double... point) {
    BasePoint base = at(point, vector(function)).claiming(gradient, null);
    UniformRandomProvider random = options.random(3);
    Direction direction = base.randomDirection(base::ownScale, random).coarsened(point, random);
    double slope = direction.dot(base.claims, 0);
    List<TaylorPoint> points = new ArrayList<>();
    for (int k = 0; k < TAYLOR_STEPS; k++) {
      double step = StrictMath.pow(10, -1 - k / 2.0);
      double change = base.valuesAt(direction.move(point, step))[0] - base.values[0];
      if (Double.isFinite(change - step * slope)) {
        points.add(new TaylorPoint(step, Math.abs(change), Math.abs(change - step * slope)));
      }
    }
    return List.copyOf(points);
  }

  private DerivativeCheck with(Consumer<DerivativeOptions> change) {
    DerivativeOptions changed = options.copy();
    change.accept(changed);
    return new DerivativeCheck(changed);
  }

  private CheckedFunction at(double[] point, UnaryOperator<double[]> function) {
    return new CheckedFunction(options, function, point);
  }

  private DerivativeReport check(String derivative, BasePoint base) {
    base.function.budget =
        options.budget > 0 ? options.budget : CALLS_PER_ENTRY * options.usualEntries();
    return new ReportBuilder(new Evidence(base, new Labels(derivative, base))).build();
  }

  private static UnaryOperator<double[]> flattened(Function<double[], double[][]> matrix) {
    return x ->
        Arrays.stream(matrix.apply(x))
            .flatMapToDouble(row -> Arrays.stream(Require.length("a row", row, x.length)))
            .toArray();
  }

  private static UnaryOperator<double[]> sized(UnaryOperator<double[]> gradient) {
    return x -> Require.length("gradient", gradient.apply(x), x.length);
  }

  private static UnaryOperator<double[]> vector(ToDoubleFunction<double[]> function) {
    return x -> new double[] {function.applyAsDouble(x)};
  }
}
