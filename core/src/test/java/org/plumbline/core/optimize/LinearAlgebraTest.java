package org.plumbline.core.optimize;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;
import org.plumbline.core.kernel.KernelKind;

/** The histories against the textbook's dense BFGS update, and Cholesky against its equation. */
class LinearAlgebraTest {
  private static final int N = 11;

  /** Entries are of order 1, and the matrices' condition numbers are below 1e3. */
  private static final Offset<Double> ROUNDING = within(1e-10);

  private record Pair(double[] p, double[] q) {}

  private final Random random = new Random(1);
  private final double[][] hessian = positiveDefinite();

  @Test
  void restartingHistoryDropsEveryPairWhenFull() {
    InverseHessian history = new PairHistory(PairHistory.Form.PAPER, 3, N);
    List<Pair> pairs = new ArrayList<>();
    for (int k = 0; k < 8; k++) {
      pairs.add(offerPair(history));
      assertDirection(history, vector(), bfgs(1, pairs.subList(k - k % 3, k + 1)));
    }
  }

  @Test
  void slidingHistoryKeepsTheLatestPairsOnAScaledIdentity() {
    InverseHessian history = new PairHistory(PairHistory.Form.SLIDE, 3, N);
    List<Pair> pairs = new ArrayList<>();
    for (int k = 0; k < 8; k++) {
      Pair last = offerPair(history);
      pairs.add(last);
      double scale = dot(last.p, last.q) / dot(last.q, last.q);
      assertDirection(history, vector(), bfgs(scale, pairs.subList(Math.max(0, k - 2), k + 1)));
    }
  }

  @Test
  void selfScaledMatrixIsScaledBeforeEachUpdate() {
    InverseHessian history = new SelfScaledBfgs(N, KernelKind.SCALAR);
    double[][] dense = bfgs(1, List.of());
    double[] gradient = vector();
    for (int k = 0; k < 8; k++) {
      double length = k % 2 == 0 ? 0.1 : 0.4;
      double[] p = assertDirection(history, gradient, dense);
      Vectors.scale(length, p, p);
      // A curvature that falls calls for a factor above 1.
      double[] q = times(hessian, p);
      Vectors.scale(k < 4 ? 1 : 0.02, q, q);
      history.offer(p, q);
      double orenLuenberger = -length * dot(gradient, p) / dot(p, q);
      double scale = k == 0 ? 10 * dot(p, q) / dot(q, q) : Math.max(1, orenLuenberger);
      for (double[] row : dense) {
        Vectors.scale(scale, row, row);
      }
      update(dense, new Pair(p, q));
      Vectors.add(1, q, gradient);
    }
  }

  @Test
  void pairWithoutPositiveCurvatureIsSkipped() {
    InverseHessian history = new PairHistory(PairHistory.Form.SLIDE, 3, 2);
    history.offer(new double[] {1, 0}, new double[] {1e-11, 1});
    assertThat(history.isEmpty()).isTrue();
  }

  @Test
  void choleskySolvesTheShiftedSystemAndRefusesAnIndefiniteOne() {
    double[] flat = new double[N * N];
    for (int i = 0; i < N; i++) {
      System.arraycopy(hessian[i], 0, flat, i * N, N);
    }
    Cholesky cholesky = new Cholesky(N);
    assertThat(cholesky.factor(flat, shifts(-hessian[N - 1][N - 1]))).isFalse();
    assertThat(cholesky.factor(flat, shifts(0.5))).isTrue();
    double[] right = vector();
    double[] solution = right.clone();
    cholesky.solve(solution);
    double[] left = times(hessian, solution);
    Vectors.add(0.5, solution, left);
    assertThat(left).containsExactly(right, ROUNDING);
  }

  private static double[] shifts(double shift) {
    return DoubleStream.generate(() -> shift).limit(N).toArray();
  }

  private Pair offerPair(InverseHessian history) {
    double[] p = vector();
    Pair pair = new Pair(p, times(hessian, p));
    history.offer(pair.p, pair.q);
    return pair;
  }

  private static double[] assertDirection(InverseHessian history, double[] g, double[][] dense) {
    double[] expected = times(dense, g);
    Vectors.scale(-1, expected, expected);
    double[] direction = new double[N];
    history.direction(g, direction);
    assertThat(direction).containsExactly(expected, ROUNDING);
    return direction;
  }

  private static double[][] bfgs(double scale, List<Pair> pairs) {
    double[][] dense = new double[N][N];
    for (int i = 0; i < N; i++) {
      dense[i][i] = scale;
    }
    pairs.forEach(pair -> update(dense, pair));
    return dense;
  }

  /** H += (1 + q·Hq / p·q) ppᵀ / p·q - (p (Hq)ᵀ + Hq pᵀ) / p·q. */
  private static void update(double[][] dense, Pair pair) {
    double[] p = pair.p;
    double[] hq = times(dense, pair.q);
    double pq = dot(p, pair.q);
    for (int i = 0; i < N; i++) {
      for (int j = 0; j < N; j++) {
        dense[i][j] +=
            ((1 + dot(pair.q, hq) / pq) * p[i] * p[j] - p[i] * hq[j] - hq[i] * p[j]) / pq;
      }
    }
  }

  private double[][] positiveDefinite() {
    double[][] matrix = bfgs(1, List.of());
    for (int k = 0; k < N; k++) {
      double[] v = vector();
      for (int i = 0; i < N; i++) {
        Vectors.add(v[i], v, matrix[i]);
      }
    }
    return matrix;
  }

  private double[] vector() {
    return random.doubles(N, -1, 1).toArray();
  }

  private static double[] times(double[][] matrix, double[] vector) {
    return List.of(matrix).stream().mapToDouble(row -> dot(row, vector)).toArray();
  }

  private static double dot(double[] a, double[] b) {
    double sum = 0;
    for (int k = 0; k < a.length; k++) {
      sum += a[k] * b[k];
    }
    return sum;
  }
}
