package org.plumbline.verification.derivative;

import java.util.Arrays;
import java.util.function.BinaryOperator;
import java.util.function.IntToDoubleFunction;
import java.util.function.UnaryOperator;
import org.apache.commons.rng.UniformRandomProvider;

/**
 * A matrix that is known by its products with vectors.
 *
 * <p>A small one is put together from products with unit vectors. Of a large one, the product with
 * a random vector u is checked as the gradient of u·f. A fault δ in one entry shifts its column's
 * sum by δ times that row's weight, so the sum must be right to 1% of its smallest term.
 */
final class Products {
  /** The budget with which a row can be read, at the point and nearby. */
  static final long CALLS_PER_ROW = 3;

  /** A matrix with up to this many rows is put together. */
  private static final int MOST_ROWS = 64;

  /** The multiple of a unit vector that fetches a row. Code that ignores its vector passes 1. */
  private static final double ROW_WEIGHT = -2;

  /** Whether products are H v, and not uᵀJ. A true Hessian is symmetric, so only names differ. */
  final boolean transposed;

  final boolean summed;
  final double[] weights;
  private final CheckedFunction function;
  private final BinaryOperator<double[]> product;

  Products(CheckedFunction function, BinaryOperator<double[]> product, boolean transposed) {
    this.function = function;
    this.product = product;
    this.transposed = transposed;
    int rows = function.valuesAtPoint.length;
    long most = function.options.usualEntries();
    summed = rows > MOST_ROWS || (rows > 1 && (long) rows * function.point.length > most * most);
    weights = new double[rows];
    UniformRandomProvider random = function.options.random(7);
    IntToDoubleFunction size = summed ? evenSizes(random) : row -> 1;
    // The user's code may take its vector in float32.
    Arrays.setAll(weights, row -> (float) (2 * size.applyAsDouble(row) * Direction.share(random)));
  }

  BasePoint start() {
    Direction u = Direction.dense(weights);
    UnaryOperator<double[]> sum = values -> summed ? new double[] {u.dot(values, 0)} : values;
    UnaryOperator<double[]> claims = summed ? this::weighted : this::matrix;
    BasePoint.Subject subject =
        new BasePoint.Subject(x -> sum.apply(function.values(x)), claims, null, this);
    return new BasePoint(function, subject, function.point, sum.apply(function.valuesAtPoint));
  }

  double[] weighted(double[] x) {
    return times(x, weights.clone());
  }

  /** Returns whether the budget leaves a large matrix known by its sums alone. */
  boolean isUnread() {
    return summed && CALLS_PER_ROW * weights.length > function.budget;
  }

  /** Reads every row, and returns each column's smallest term but dust, as a share of its sum. */
  IntToDoubleFunction leastShares(BasePoint base) {
    double[] shares = new double[base.columns];
    Arrays.fill(shares, 1);
    base.sums = new double[base.columns];
    base.sizes = new double[base.columns];
    for (int row = 0; row < weights.length; row++) {
      double[] entries = row(base.point, row);
      double dust = ClaimRounding.PASSED_ON * function.epsilon() * base.largestEffects(entries)[0];
      for (int k = 0; k < shares.length; k++) {
        double term = weights[row] * entries[k];
        base.sums[k] += term;
        if (Math.abs(entries[k]) > base.slopeFor(dust, k)) {
          base.sizes[k] += Math.abs(term);
          shares[k] = Math.min(shares[k], Math.abs(term / base.claims[k]));
        }
      }
    }
    return column -> shares[column];
  }

  /**
   * Returns weights that give small values as much say in a sum as the largest. They stop at half
   * of the type's digits, so that a value which is only rounding does not drown the others.
   */
  private IntToDoubleFunction evenSizes(UniformRandomProvider random) {
    double[] here = function.valuesAtPoint;
    double[] x = function.point.clone();
    Arrays.setAll(x, k -> x[k] + random.nextDouble(-0.1, 0.1) * (x[k] == 0 ? 1 : x[k]));
    double[] sizes = function.values(x);
    Arrays.setAll(sizes, row -> Math.abs(here[row]) + 10 * Math.abs(sizes[row] - here[row]));
    double largest = Arrays.stream(sizes).filter(Double::isFinite).reduce(0, Math::max);
    double most = 1 / Math.sqrt(function.epsilon());
    return row -> sizes[row] > 0 ? Math.min(most, largest / sizes[row]) : 1;
  }

  private double[] matrix(double[] x) {
    double[][] rows = new double[weights.length][];
    Arrays.setAll(rows, row -> row(x, row));
    double[] matrix = new double[weights.length * x.length];
    Arrays.setAll(matrix, k -> rows[factor(k)][place(k)]);
    return matrix;
  }

  /** Returns which number of the vector multiplies an entry of the matrix. */
  int factor(int index) {
    return transposed ? index % weights.length : index / function.point.length;
  }

  /** Returns which number of the product that entry adds to. */
  int place(int index) {
    return transposed && !summed ? index / weights.length : index % function.point.length;
  }

  private double[] row(double[] x, int row) {
    double[] unit = new double[weights.length];
    unit[row] = ROW_WEIGHT;
    return Arrays.stream(times(x.clone(), unit)).map(entry -> entry / ROW_WEIGHT + 0.0).toArray();
  }

  private double[] times(double[] x, double[] vector) {
    return function.call("the product", y -> product.apply(y, vector), x, x.length);
  }
}
