package org.plumbline.verification.derivative;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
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

  /** Each vertex's weight in the nearest point. */
  double[] weights = {1};

  private final List<double[]> products = new ArrayList<>();
  private double largest = Double.MIN_NORMAL;

  /** Adds a vertex, by its inner product with each, and returns whether the hull came nearer. */
  boolean add(IntToDoubleFunction withVertex) {
    int last = products.size();
    products.add(IntStream.rangeClosed(0, last).mapToDouble(withVertex).toArray());
    largest = Math.max(largest, product(last, last));
    weights = Arrays.copyOf(weights, last + 1);
    int moves = 0;
    while (moves <= last && approach()) {
      moves++;
    }
    return moves > 0 || last == 0;
  }

  /** Returns the inner product of a vertex with the nearest point. */
  double height(int vertex) {
    return IntStream.range(0, weights.length)
        .mapToDouble(j -> weights[j] * product(vertex, j))
        .sum();
  }

  /** Returns the vertices that have a weight, and one more. */
  int[] support(int also) {
    return IntStream.range(0, weights.length).filter(j -> weights[j] > 0 || j == also).toArray();
  }

  private double squaredDistance() {
    return Arrays.stream(support(-1)).mapToDouble(j -> weights[j] * height(j)).sum();
  }

  /** Brings in the lowest vertex, and drops those whose weight would turn negative. */
  private boolean approach() {
    double before = squaredDistance();
    double[] heights = IntStream.range(0, weights.length).mapToDouble(this::height).toArray();
    int lowest =
        IntStream.range(0, heights.length).reduce(0, (a, b) -> heights[b] < heights[a] ? b : a);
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
    int count = active.length;
    DMatrixRMaj matrix = new DMatrixRMaj(count, count);
    Arrays.setAll(matrix.data, k -> 1 + product(active[k / count], active[k % count]) / largest);
    DMatrixRMaj ones = new DMatrixRMaj(count, 1);
    ones.fill(1);
    DMatrixRMaj solution = new DMatrixRMaj(count, 1);
    boolean solved = CommonOps_DDRM.solve(matrix, ones, solution);
    double sum = CommonOps_DDRM.elementSum(solution);
    return solved && sum > 0 && Double.isFinite(sum)
        ? Arrays.stream(solution.data).map(w -> w / sum).toArray()
        : new double[0];
  }

  private double product(int i, int j) {
    return products.get(Math.max(i, j))[Math.min(i, j)];
  }
}
