package org.plumbline.verification.derivative;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleBiFunction;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.commons.rng.UniformRandomProvider;
import org.jspecify.annotations.Nullable;
import org.plumbline.core.Progress;
import org.plumbline.core.Seeds;
import org.plumbline.core.internal.Require;
import org.plumbline.core.objective.Evaluator;
import org.plumbline.verification.derivative.Labels.Form;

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

  private static final DerivativeCheck DEFAULTS = new DerivativeCheck(new DerivativeOptions());

  /** The default budget has this many calls for each entry of the entry limit. */
  private static final long CALLS_PER_ENTRY = 100;

  /** A matrix with up to this many rows is put together from products, one for each row. */
  private static final int MOST_ROWS = 64;

  /** The multiple of a unit vector that fetches a row. Code that ignores its vector passes 1. */
  private static final double ROW_WEIGHT = -2;

  /** The Taylor test takes two steps to each power of ten, from 0.1 to 1e-13. */
  private static final int TAYLOR_STEPS = 25;

  private final DerivativeOptions options;

  private DerivativeCheck(DerivativeOptions options) {
    this.options = options;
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

  /**
   * Also allows each entry this relative error, as for a gradient in single precision. Faults of
   * that size pass too.
   */
  public DerivativeCheck withTolerance(double tolerance) {
    return with(o -> o.tolerance = Require.nonNegative("tolerance", tolerance));
  }

  /**
   * Passes entries whose claim and slope cannot differ by more than this, however small they are.
   */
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
    return direct("gradient", Form.GRADIENT, vector(function), gradient, point, null);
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
    return direct("Jacobian", Form.MATRIX, function, flattened("Jacobian", jacobian), point, null);
  }

  /**
   * Checks a Jacobian J that is known by its products uᵀJ, as in reverse-mode differentiation.
   *
   * <p>A small matrix is put together row by row, and checked in every entry. Of one with over 64
   * rows, or over 40,000 entries, a random sum of the rows is checked, in which rows of all sizes
   * count alike. A fault is then measured against the typical entry of its column.
   *
   * @param product takes the point and u, which has an entry for each of the function's values
   */
  public DerivativeReport vectorJacobian(
      UnaryOperator<double[]> function, BinaryOperator<double[]> product, double... point) {
    return byProducts("Jacobian", function, product, point);
  }

  /** Checks a Hessian against the gradient. Check the gradient first: it is taken on trust here. */
  public DerivativeReport hessian(
      UnaryOperator<double[]> gradient, Function<double[], double[][]> hessian, double... point) {
    return withOutputs(options.inputs)
        .direct("Hessian", Form.MATRIX, gradient, flattened("Hessian", hessian), point, null);
  }

  /**
   * Checks a whole Hessian that is known by its products, in the way of {@link #vectorJacobian}.
   *
   * @param product takes the point and a vector
   */
  public DerivativeReport hessianProducts(
      UnaryOperator<double[]> gradient, BinaryOperator<double[]> product, double... point) {
    return withOutputs(options.inputs).byProducts("Hessian", gradient, product, point);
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
    UnaryOperator<double[]> claims = x -> product.apply(x, d.clone());
    return direct(
        "Hessian-vector product", Form.PRODUCT, gradient, claims, point, Direction.dense(d));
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
    Direction along = Direction.dense(d);
    return direct(
        "curvature",
        Form.PRODUCT,
        vector(x -> along.dot(Require.length("gradient", gradient.apply(x), d.length), 0)),
        vector(x -> curvature.applyAsDouble(x, d.clone())),
        point,
        along);
  }

  /**
   * Returns the Taylor test along a random direction scaled to the point, for a plot. Steps that
   * leave the domain are left out. No verdict depends on it.
   */
  public List<TaylorPoint> taylorRemainder(
      ToDoubleFunction<double[]> function, UnaryOperator<double[]> gradient, double... point) {
    CallCounter counter = new CallCounter();
    UnaryOperator<double[]> values = counter.counting(vector(function));
    BasePoint base =
        start(counter, values, first(values, point), counter.counting(gradient), point, null);
    UniformRandomProvider random = Seeds.stream(options.seed, 3);
    Direction direction =
        Direction.random(base.coordinates(), base::ownScale, random).coarsened(point, random);
    double slope = direction.dot(base.claims, 0);
    List<TaylorPoint> points = new ArrayList<>();
    for (int k = 0; k < TAYLOR_STEPS; k++) {
      double step = StrictMath.pow(10, -1 - k / 2.0);
      double change = base.function.values(direction.move(point, step))[0] - base.values[0];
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

  private DerivativeReport direct(
      String name,
      Form form,
      UnaryOperator<double[]> function,
      UnaryOperator<double[]> derivative,
      double[] point,
      @Nullable Direction fixed) {
    CallCounter counter = new CallCounter();
    UnaryOperator<double[]> values = counter.counting(function);
    double[] first = first(values, point);
    if (form == Form.MATRIX) {
      Labels.requireSize("outputs", options.outputs, first.length);
    }
    BasePoint base = start(counter, values, first, counter.counting(derivative), point, fixed);
    return check(name, form, base, null);
  }

  private DerivativeReport byProducts(
      String name,
      UnaryOperator<double[]> function,
      BinaryOperator<double[]> product,
      double[] point) {
    CallCounter counter = new CallCounter();
    UnaryOperator<double[]> values = counter.counting(function);
    double[] first = first(values, point);
    int rows = first.length;
    int columns = point.length;
    Labels.requireSize("outputs", options.outputs, rows);
    BinaryOperator<double[]> times =
        (x, u) ->
            Require.length(
                "the product", counter.counting(y -> product.apply(y, u)).apply(x), columns);
    long most = Math.max(options.entryLimit, DEFAULT_ENTRY_LIMIT);
    boolean large = rows > MOST_ROWS || (rows > 1 && (long) rows * columns > most * most);
    UniformRandomProvider random = Seeds.stream(options.seed, 7);
    CheckedFunction whole = new CheckedFunction(counter, values, values, rows, columns, null);
    IntToDoubleFunction size = large ? evenRows(whole, point, first, random) : row -> 1;
    Direction weights = Direction.random(IntStream.range(0, rows).toArray(), size, random);
    // The user's code may take its vector in float32.
    Arrays.setAll(weights.speeds(), row -> (float) weights.speeds()[row]);
    UnaryOperator<double[]> summed = x -> times.apply(x, weights.speeds().clone());
    if (large) {
      UnaryOperator<double[]> sum =
          vector(
              x -> weights.dot(Require.length("the function's result", values.apply(x), rows), 0));
      double[] firstSum = {weights.dot(first, 0)};
      BasePoint base = start(counter, sum, firstSum, summed, point, null);
      // A sum with random signs is this many times the size of its typical term.
      return with(o -> o.coarsest /= Math.sqrt(rows)).check(name, Form.SUMMED_ROWS, base, null);
    }
    UnaryOperator<double[]> matrix =
        x -> {
          double[] claims = new double[rows * columns];
          for (int row = 0; row < rows; row++) {
            double[] unit = new double[rows];
            unit[row] = ROW_WEIGHT;
            double[] scaled = times.apply(x.clone(), unit);
            for (int k = 0; k < columns; k++) {
              claims[row * columns + k] = scaled[k] / ROW_WEIGHT + 0.0;
            }
          }
          return claims;
        };
    return check(
        rows == 1 && name.equals("Jacobian") ? "gradient" : name,
        rows == 1 ? Form.GRADIENT : Form.MATRIX,
        start(counter, values, first, matrix, point, null),
        new Consistency.Product(weights.speeds(), summed.apply(point.clone())));
  }

  /**
   * Returns weights that give small values as much say in a sum as the largest. They stop at half
   * of the type's digits, so that a value which is only rounding does not drown the others.
   */
  private static IntToDoubleFunction evenRows(
      CheckedFunction function, double[] point, double[] values, UniformRandomProvider random) {
    double[] other =
        function.values(
            Arrays.stream(point)
                .map(x -> x + random.nextDouble(-0.1, 0.1) * (x == 0 ? 1 : x))
                .toArray());
    double[] sizes = new double[values.length];
    Arrays.setAll(sizes, row -> Math.abs(values[row]) + 10 * Math.abs(other[row] - values[row]));
    double largest = Arrays.stream(sizes).max().orElseThrow();
    double most = 1 / Math.sqrt(function.counter().epsilon());
    return row -> sizes[row] > 0 && largest > 0 ? Math.min(most, largest / sizes[row]) : 1;
  }

  private DerivativeReport check(
      String name, Form form, BasePoint base, Consistency.@Nullable Product product) {
    Labels.requireSize("inputs", options.inputs, base.point.length);
    boolean single = form == Form.PRODUCT && base.claims.length != base.point.length;
    List<Tensor> inputs = single ? List.of() : options.inputs;
    Labels labels = new Labels(name, form, base.function.columns(), inputs, options.outputs);
    long usual = CALLS_PER_ENTRY * Math.max(options.entryLimit, DEFAULT_ENTRY_LIMIT);
    base.function.counter().limit(options.budget > 0 ? options.budget : usual);
    Evidence evidence = new Evidence(base, options, labels);
    evidence.gather(product);
    return new ReportBuilder(evidence).build();
  }

  /** Returns the values at the point, at which nothing that the function throws is caught. */
  private static double[] first(UnaryOperator<double[]> function, double[] point) {
    Require.atLeast("the point's length", Require.finite("point", point).length, 1);
    double[] values = function.apply(point.clone());
    Require.atLeast("the number of values", values.length, 1);
    for (double value : values) {
      if (!Double.isFinite(value)) {
        throw new IllegalArgumentException(
            "the function must be finite at the point, but gives " + value);
      }
    }
    return values;
  }

  private static BasePoint start(
      CallCounter counter,
      UnaryOperator<double[]> function,
      double[] values,
      UnaryOperator<double[]> derivative,
      double[] point,
      @Nullable Direction fixed) {
    int columns = fixed == null ? point.length : 1;
    double[] claims = derivative.apply(point.clone());
    Require.length("the derivative", claims, values.length * columns);
    CheckedFunction checked =
        new CheckedFunction(counter, function, derivative, values.length, columns, fixed);
    return new BasePoint(checked, point.clone(), values, claims);
  }

  private static UnaryOperator<double[]> flattened(
      String name, Function<double[], double[][]> matrix) {
    return x ->
        Arrays.stream(matrix.apply(x))
            .map(row -> Require.length("a row of the " + name, row, x.length))
            .flatMapToDouble(Arrays::stream)
            .toArray();
  }

  private static UnaryOperator<double[]> vector(ToDoubleFunction<double[]> function) {
    return x -> new double[] {function.applyAsDouble(x)};
  }
}
