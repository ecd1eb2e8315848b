package org.plumbline.core.optimize;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.DoubleStream;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.plumbline.core.internal.Vectors;
import org.plumbline.core.objective.Capability;

/** The histories against the textbook's dense BFGS update, and Cholesky against its equation. */
class LinearAlgebraTest {
  private static final int N = 11;

  /** Entries are of order 1, and the matrices' condition numbers are below 1e3. */
  private static final Offset<Double> ROUNDING = within(1e-10);

  private static final Regression FLAT = Regression.of("b1", N, new double[][] {{0}});

  private record Pair(double[] p, double[] q) {}

  private final Random random = new Random(1);
  private final double[][] hessian = positiveDefinite();

  @Test
  void restartingHistoryDropsEveryPairWhenFull() {
    InverseHessian history = new PairHistory(PairHistory.Renewal.PAPER, 3, N);
    List<Pair> pairs = new ArrayList<>();
    for (int k = 0; k < 8; k++) {
      pairs.add(offerPair(history));
      assertDirection(history, vector(), bfgs(1, pairs.subList(k - k % 3, k + 1)));
    }
  }

  @Test
  void slidingHistoryKeepsTheLatestPairsOnAScaledIdentity() {
    InverseHessian history = new PairHistory(PairHistory.Renewal.SLIDE, 3, N);
    List<Pair> pairs = new ArrayList<>();
    for (int k = 0; k < 8; k++) {
      Pair last = offerPair(history);
      pairs.add(last);
      double scale = dot(last.p, last.q) / dot(last.q, last.q);
      assertDirection(history, vector(), bfgs(scale, pairs.subList(Math.max(0, k - 2), k + 1)));
    }
  }

  @ParameterizedTest
  @CsvSource({"LEAST_SQUARES, 1", "CURVATURE, 2"})
  void selfScaledMatrixIsScaledBeforeEachUpdate(Capability offered, double surplus) {
    InverseHessian history =
        new SelfScaledBfgs(
            new Regression(FLAT.model(), FLAT.rows(), 1, FLAT.units(), Set.of(offered)));
    double[][] dense = bfgs(1, List.of());
    double[] gradient = vector();
    for (int k = 0; k < 8; k++) {
      double length = k % 2 == 0 ? 0.1 : 0.4;
      double[] p = assertDirection(history, gradient, dense);
      Vectors.scale(length, p, p);
      // A curvature that falls calls for a factor above 1.
      double[] q = times(hessian, p);
      Vectors.scale(k < 4 ? 1 : 0.02, q, q);
      offer(history, p, q);
      double orenLuenberger = -length * dot(gradient, p) / dot(p, q);
      double scale = k == 0 ? 10 * dot(p, q) / dot(q, q) : Math.max(1, surplus * orenLuenberger);
      for (double[] row : dense) {
        Vectors.scale(scale, row, row);
      }
      update(dense, new Pair(p, q));
      Vectors.add(1, q, gradient);
    }
  }

  @Test
  void pairWithoutPositiveCurvatureIsSkipped() {
    InverseHessian history = new PairHistory(PairHistory.Renewal.SLIDE, 3, 2);
    offer(history, new double[] {1, 0}, new double[] {1e-11, 1});
    assertThat(history.isEmpty()).isTrue();
  }

  @Test
  void choleskySolvesTheShiftedSystemAndRefusesAnIndefiniteOne() {
    double[] flat = new double[N * N];
    for (int i = 0; i < N; i++) {
      System.arraycopy(hessian[i], 0, flat, i * N, N);
    }
    Run run = Run.start(Bpq.standard(), FLAT, vector(), StoppingRule.PAPER_B, Observer.NONE);
    DampedModel cholesky = new MatrixModel(run, out -> System.arraycopy(flat, 0, out, 0, N * N));
    cholesky.build(new double[N]);
    double[] ones = DoubleStream.generate(() -> 1).limit(N).toArray();
    assertThat(cholesky.factor(-hessian[N - 1][N - 1], ones)).isFalse();
    assertThat(cholesky.factor(0.5, ones)).isTrue();
    double[] right = vector();
    double[] solution = right.clone();
    cholesky.solve(solution);
    double[] left = times(hessian, solution);
    Vectors.add(0.5, solution, left);
    assertThat(left).containsExactly(right, ROUNDING);
  }

  private Pair offerPair(InverseHessian history) {
    double[] p = vector();
    Pair pair = new Pair(p, times(hessian, p));
    offer(history, pair.p, pair.q);
    return pair;
  }

  private static double[] assertDirection(InverseHessian history, double[] g, double[][] dense) {
    double[] expected = times(dense, g);
    Vectors.scale(-1, expected, expected);
    history.turn(g);
    assertThat(history.direction).containsExactly(expected, ROUNDING);
    return history.direction.clone();
  }

  private static void offer(InverseHessian history, double[] p, double[] q) {
    System.arraycopy(p, 0, history.step, 0, p.length);
    System.arraycopy(q, 0, history.change, 0, q.length);
    history.offer();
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
