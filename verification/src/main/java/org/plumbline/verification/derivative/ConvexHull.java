package org.plumbline.verification.derivative;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/**
 * The point of a growing convex hull that is nearest to the origin, by the method of Wolfe
 * ("Finding the nearest point in a polytope", 1976). It knows the vertices by their inner products.
 */
final class ConvexHull {
  /** Inner products are good to this share of the largest. */
  private static final double ROUNDING = 1e-14;

  private final List<double[]> products = new ArrayList<>();
  private double[] weights = new double[0];
  private double largest = Double.MIN_NORMAL;

  /**
   * Adds a vertex, and returns whether the hull came nearer to the origin.
   *
   * @param withEach its inner product with each earlier vertex, and last with itself
   */
  boolean add(double[] withEach) {
    products.add(withEach);
    int count = products.size();
    largest = Math.max(largest, withEach[count - 1]);
    weights = Arrays.copyOf(weights, count);
    if (count == 1) {
      weights[0] = 1;
      return true;
    }
    int moves = 0;
    while (moves < count && approach()) {
      moves++;
    }
    return moves > 0;
  }

  /** Returns a vertex's weight in the nearest point. */
  double weight(int vertex) {
    return weights[vertex];
  }

  /** Returns the inner product of a vertex with the nearest point. */
  double height(int vertex) {
    double height = 0;
    for (int j = 0; j < weights.length; j++) {
      height += weights[j] * product(vertex, j);
    }
    return height;
  }

  double squaredDistance() {
    return Arrays.stream(support(-1)).mapToDouble(j -> weights[j] * height(j)).sum();
  }

  /** Brings in the lowest vertex, and drops those whose weight would turn negative. */
  private boolean approach() {
    double before = squaredDistance();
    double[] heights = IntStream.range(0, weights.length).mapToDouble(this::height).toArray();
    int lowest = 0;
    for (int j = 1; j < heights.length; j++) {
      lowest = heights[j] < heights[lowest] ? j : lowest;
    }
    if (heights[lowest] >= before - ROUNDING * largest) {
      return false;
    }
    for (int[] active = support(lowest); ; active = support(-1)) {
      double[] target = affineWeights(active);
      double share = 1;
      int dropped = -1;
      for (int j = 0; j < target.length; j++) {
        double weight = weights[active[j]];
        if (target[j] < 0 && weight / (weight - target[j]) < share) {
          share = weight / (weight - target[j]);
          dropped = j;
        }
      }
      for (int j = 0; j < target.length; j++) {
        double weight = weights[active[j]];
        weights[active[j]] = j == dropped ? 0 : Math.max(0, weight + share * (target[j] - weight));
      }
      if (dropped < 0) {
        return squaredDistance() < before;
      }
    }
  }

  /** Returns the weights, of sum 1 and any sign, of the nearest point; none if it is singular. */
  private double[] affineWeights(int[] active) {
    DMatrixRMaj matrix = new DMatrixRMaj(active.length, active.length);
    for (int i = 0; i < active.length; i++) {
      for (int j = 0; j < active.length; j++) {
        matrix.set(i, j, 1 + product(active[i], active[j]) / largest);
      }
    }
    DMatrixRMaj ones = new DMatrixRMaj(active.length, 1);
    ones.fill(1);
    DMatrixRMaj solution = new DMatrixRMaj(active.length, 1);
    boolean solved = CommonOps_DDRM.solve(matrix, ones, solution);
    double sum = CommonOps_DDRM.elementSum(solution);
    return solved && sum > 0 && Double.isFinite(sum)
        ? Arrays.stream(solution.data).map(w -> w / sum).toArray()
        : new double[0];
  }

  private int[] support(int also) {
    return IntStream.range(0, weights.length).filter(j -> weights[j] > 0 || j == also).toArray();
  }

  private double product(int i, int j) {
    return products.get(Math.max(i, j))[Math.min(i, j)];
  }
}
