package org.plumbline.verification.derivative;

import java.util.Arrays;
import java.util.function.BinaryOperator;
import java.util.function.IntToDoubleFunction;
import java.util.function.UnaryOperator;
import org.apache.commons.rng.UniformRandomProvider;
import org.plumbline.core.internal.Require;

/**
 * A matrix that is known by its products with vectors.
 *
 * <p>A small one is put together from products with unit vectors. Of a large one, the product with
 * a random vector u is checked as the gradient of u·f. A fault δ in one entry shifts its column's
 * sum by δ times that row's weight, so the sum must be right to 1% of its smallest term.
 */
final class Products {
  /** A matrix with up to this many rows is put together. */
  private static final int MOST_ROWS = 64;

  /** The multiple of a unit vector that fetches a row. Code that ignores its vector passes 1. */
  private static final double ROW_WEIGHT = -2;

  /** Whether products are H v, and not uᵀJ. A true Hessian is symmetric, so only names differ. */
  final boolean transposed;

  final boolean summed;
  final double[] weights;
  private final CallCounter counter;
  private final BinaryOperator<double[]> product;

  Products(
      CallCounter counter,
      BinaryOperator<double[]> product,
      boolean transposed,
      int rows,
      boolean summed) {
    this.counter = counter;
    this.product = product;
    this.transposed = transposed;
    this.summed = summed;
    weights = new double[rows];
  }

  static boolean isLarge(int rows, int columns, long entryLimit) {
    return rows > MOST_ROWS || (rows > 1 && (long) rows * columns > entryLimit * entryLimit);
  }

  /**
   * Draws weights of 1 or more. In a sum they give small values as much say as the largest, up to
   * half of the type's digits, so that a value which is only rounding does not drown the others.
   */
  void drawWeights(
      UnaryOperator<double[]> function,
      double[] point,
      double[] values,
      UniformRandomProvider random) {
    double[] sizes = new double[weights.length];
    if (summed) {
      double[] x = point.clone();
      Arrays.setAll(x, k -> x[k] + random.nextDouble(-0.1, 0.1) * (x[k] == 0 ? 1 : x[k]));
      double[] other = BasePoint.call("the function's result", function, x, weights.length);
      Arrays.setAll(sizes, row -> Math.abs(values[row]) + 10 * Math.abs(other[row] - values[row]));
    }
    double largest = Arrays.stream(sizes).filter(Double::isFinite).max().orElse(0);
    for (int row = 0; row < weights.length; row++) {
      double even = largest / sizes[row];
      double size =
          sizes[row] > 0 && even > 1 ? Math.min(even, 1 / Math.sqrt(counter.epsilon())) : 1;
      // The user's code may take its vector in float32.
      weights[row] = (float) (size * random.nextDouble(1, 2) * (random.nextBoolean() ? 1 : -1));
    }
  }

  double[] weighted(double[] x) {
    return times(x, weights.clone());
  }

  /** Returns the whole matrix, row by row. */
  double[] matrix(double[] x) {
    double[] matrix = new double[weights.length * x.length];
    for (int row = 0; row < weights.length; row++) {
      double[] entries = row(x, row);
      for (int k = 0; k < x.length; k++) {
        matrix[transposed ? k * x.length + row : row * x.length + k] = entries[k];
      }
    }
    return matrix;
  }

  /** Returns the budget with which every row can be read, at the point and nearby. */
  long callsNeeded() {
    return 3L * weights.length;
  }

  /** Reads every row, and returns the smallest term of each column as a share of its sum. */
  IntToDoubleFunction leastShares(BasePoint base) {
    double[] shares = new double[base.columns];
    Arrays.fill(shares, 1);
    for (int row = 0; row < weights.length; row++) {
      int which = row;
      double[] entries =
          BasePoint.call("the product", x -> row(x, which), base.point, base.columns);
      double dust =
          ClaimRounding.PASSED_ON * counter.epsilon() * base.largestEffects(k -> entries[k])[0];
      for (int k = 0; k < shares.length; k++) {
        double share = Math.abs(weights[row] * entries[k] / base.claims[k]);
        shares[k] =
            share < shares[k] && Math.abs(entries[k]) > base.slopeFor(dust, k) ? share : shares[k];
      }
    }
    return column -> shares[column];
  }

  private double[] row(double[] x, int row) {
    double[] unit = new double[weights.length];
    unit[row] = ROW_WEIGHT;
    return Arrays.stream(times(x.clone(), unit)).map(entry -> entry / ROW_WEIGHT + 0.0).toArray();
  }

  private double[] times(double[] x, double[] vector) {
    return Require.length(
        "the product", counter.counting(y -> product.apply(y, vector)).apply(x), x.length);
  }
}
