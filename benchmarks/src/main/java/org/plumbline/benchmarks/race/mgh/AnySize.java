package org.plumbline.benchmarks.race.mgh;

import static java.lang.StrictMath.cos;
import static java.lang.StrictMath.exp;
import static java.lang.StrictMath.sin;
import static java.lang.StrictMath.sqrt;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Functions 20 to 35, which take any number of parameters. They get 10, or the nearest number that
 * the formula allows and for which the paper gives the minimum.
 */
final class AnySize {
  private static final int N = 10;

  /** The number of residuals of the linear functions. */
  private static final int M = 20;

  private static final double PENALTY_WEIGHT = sqrt(1e-5);

  private AnySize() {}

  static List<MghFunction> all() {
    double[] ones = start(N, j -> 1);
    double[] minusOnes = start(N, j -> -1);
    double[] halves = start(N, j -> 0.5);
    double[] arch = start(N, j -> j / (N + 1.0) * (j / (N + 1.0) - 1));
    double[] valleys = start(N, j -> j % 2 == 1 ? -1.2 : 1);
    double[] quartics = start(12, j -> new double[] {1, 3, -1, 0}[j % 4]);
    double rankOne = M * (M - 1) / (2.0 * (2 * M + 1));
    double withZeros = (M * M + 3 * M - 6) / (2.0 * (2 * M - 3));
    return List.of(
        new MghFunction("watson", 31, 1.399760138098e-6, new double[9], AnySize::watson),
        new MghFunction("extended-rosenbrock", N, 0, valleys, AnySize::rosenbrock),
        new MghFunction("extended-powell", 12, 0, quartics, AnySize::powellSingular),
        new MghFunction("penalty-1", N + 1, 7.08765146709e-5, start(N, j -> j), AnySize::penalty1),
        new MghFunction("penalty-2", 2 * N, 2.936605374567e-4, halves, AnySize::penalty2),
        new MghFunction(
            "variably-dimensioned", N + 2, 0, start(N, j -> 1 - (double) j / N), AnySize::variably),
        new MghFunction("trigonometric", N, 0, start(N, j -> 1.0 / N), AnySize::trigonometric),
        new MghFunction("brown-almost-linear", N, 0, halves, AnySize::brownAlmostLinear),
        new MghFunction("boundary-value", N, 0, arch, AnySize::boundaryValue),
        new MghFunction("integral-equation", N, 0, arch, AnySize::integralEquation),
        new MghFunction("broyden-tridiagonal", N, 0, minusOnes, AnySize::broydenTridiagonal),
        new MghFunction("broyden-banded", N, 0, minusOnes, AnySize::broydenBanded),
        new MghFunction("linear-full-rank", M, M - N, ones, AnySize::linearFullRank),
        new MghFunction("linear-rank-1", M, rankOne, ones, AnySize::linearRankOne),
        new MghFunction("linear-rank-1-zeros", M, withZeros, ones, AnySize::linearWithZeros),
        new MghFunction(
            "chebyquad", 8, 3.516873725678e-3, start(8, j -> j / 9.0), AnySize::chebyquad));
  }

  private static double watson(int i, double[] x, double[] row) {
    if (i == 30) {
      row[0] = 1;
      return x[0];
    }
    double t = i == 31 ? 0 : i / 29.0;
    double polynomial = 0;
    double derivative = 0;
    for (int k = x.length - 1; k >= 0; k--) {
      derivative = derivative * t + polynomial;
      polynomial = polynomial * t + x[k];
    }
    row[0] = -2 * polynomial;
    double power = 1;
    for (int k = 1; k < x.length; k++) {
      row[k] = power * (k - 2 * polynomial * t);
      power *= t;
    }
    return derivative - polynomial * polynomial - 1;
  }

  static double rosenbrock(int i, double[] x, double[] row) {
    if (i % 2 == 0) {
      row[i - 2] = -1;
      return 1 - x[i - 2];
    }
    row[i - 1] = -20 * x[i - 1];
    row[i] = 10;
    return 10 * (x[i] - x[i - 1] * x[i - 1]);
  }

  static double powellSingular(int i, double[] x, double[] row) {
    int k = (i - 1) / 4 * 4;
    return switch (i % 4) {
      case 1 -> power(1, 1, k, 10, k + 1, x, row);
      case 2 -> power(1, sqrt(5), k + 2, -1, k + 3, x, row);
      case 3 -> power(2, 1, k + 1, -2, k + 2, x, row);
      default -> power(2, sqrt(10), k, -1, k + 3, x, row);
    };
  }

  /** The residual c (x_j + a x_k)^degree, for a degree of 1 or 2. */
  private static double power(
      int degree, double c, int j, double a, int k, double[] x, double[] row) {
    double base = x[j] + a * x[k];
    double lower = degree == 2 ? c * base : c;
    row[j] = degree * lower;
    row[k] = degree * lower * a;
    return lower * base;
  }

  private static double penalty1(int i, double[] x, double[] row) {
    if (i <= N) {
      row[i - 1] = PENALTY_WEIGHT;
      return PENALTY_WEIGHT * (x[i - 1] - 1);
    }
    Arrays.setAll(row, k -> 2 * x[k]);
    return dot(row, x) / 2 - 0.25;
  }

  private static double penalty2(int i, double[] x, double[] row) {
    if (i == 1) {
      row[0] = 1;
      return x[0] - 0.2;
    }
    if (i == 2 * N) {
      Arrays.setAll(row, k -> 2 * (N - k) * x[k]);
      return dot(row, x) / 2 - 1;
    }
    if (i > N) {
      row[i - N] = PENALTY_WEIGHT * exp(x[i - N] / 10) / 10;
      return 10 * row[i - N] - PENALTY_WEIGHT * exp(-0.1);
    }
    row[i - 1] = PENALTY_WEIGHT * exp(x[i - 1] / 10) / 10;
    row[i - 2] = PENALTY_WEIGHT * exp(x[i - 2] / 10) / 10;
    return 10 * (row[i - 1] + row[i - 2]) - PENALTY_WEIGHT * (exp(i / 10.0) + exp((i - 1) / 10.0));
  }

  private static double variably(int i, double[] x, double[] row) {
    if (i <= N) {
      row[i - 1] = 1;
      return x[i - 1] - 1;
    }
    double sum = 0;
    for (int k = 0; k < N; k++) {
      sum += (k + 1) * (x[k] - 1);
    }
    double rate = i == N + 1 ? 1 : 2 * sum;
    Arrays.setAll(row, k -> rate * (k + 1));
    return i == N + 1 ? sum : sum * sum;
  }

  private static double trigonometric(int i, double[] x, double[] row) {
    double own = x[i - 1];
    double sum = N + i * (1 - cos(own)) - sin(own);
    for (int k = 0; k < N; k++) {
      sum -= cos(x[k]);
      row[k] = sin(x[k]);
    }
    row[i - 1] += i * sin(own) - cos(own);
    return sum;
  }

  private static double brownAlmostLinear(int i, double[] x, double[] row) {
    Arrays.fill(row, 1);
    if (i < N) {
      row[i - 1] = 2;
      return dot(row, x) - (N + 1);
    }
    for (int j = 0; j < N; j++) {
      for (int k = 0; k < N; k++) {
        row[k] *= j == k ? 1 : x[j];
      }
    }
    return row[0] * x[0] - 1;
  }

  private static double boundaryValue(int i, double[] x, double[] row) {
    double h = 1.0 / (N + 1);
    double u = x[i - 1] + i * h + 1;
    row[i - 1] = 2 + 1.5 * h * h * u * u;
    return 2 * x[i - 1] + h * h * u * u * u / 2 + term(-1, i - 2, x, row) + term(-1, i, x, row);
  }

  private static double integralEquation(int i, double[] x, double[] row) {
    double h = 1.0 / (N + 1);
    double sum = x[i - 1];
    for (int j = 1; j <= N; j++) {
      double weight = h / 2 * Math.min(i, j) * h * (1 - Math.max(i, j) * h);
      double u = x[j - 1] + j * h + 1;
      sum += weight * u * u * u;
      row[j - 1] = 3 * weight * u * u;
    }
    row[i - 1] += 1;
    return sum;
  }

  private static double broydenTridiagonal(int i, double[] x, double[] row) {
    double own = x[i - 1];
    row[i - 1] = 3 - 4 * own;
    return (3 - 2 * own) * own + 1 + term(-1, i - 2, x, row) + term(-2, i, x, row);
  }

  private static double broydenBanded(int i, double[] x, double[] row) {
    double own = x[i - 1];
    double sum = own * (2 + 5 * own * own) + 1;
    row[i - 1] = 2 + 15 * own * own;
    for (int k = Math.max(0, i - 6); k <= Math.min(N - 1, i); k++) {
      if (k != i - 1) {
        sum -= x[k] * (1 + x[k]);
        row[k] = -(1 + 2 * x[k]);
      }
    }
    return sum;
  }

  private static double linearFullRank(int i, double[] x, double[] row) {
    Arrays.setAll(row, k -> (k == i - 1 ? 1 : 0) - 2.0 / M);
    return dot(row, x) - 1;
  }

  private static double linearRankOne(int i, double[] x, double[] row) {
    Arrays.setAll(row, k -> i * (k + 1.0));
    return dot(row, x) - 1;
  }

  private static double linearWithZeros(int i, double[] x, double[] row) {
    Arrays.setAll(row, k -> i == M || k == 0 || k == N - 1 ? 0 : (i - 1) * (k + 1.0));
    return dot(row, x) - 1;
  }

  /** The mean of Chebyshev's polynomial i, shifted to [0, 1], less its integral. */
  private static double chebyquad(int i, double[] x, double[] row) {
    double sum = 0;
    for (int k = 0; k < x.length; k++) {
      double y = 2 * x[k] - 1;
      // Those of the second kind give both: T_i = U_i - y U_(i-1), and dT_i/dy = i U_(i-1).
      double lower = 1;
      double upper = 2 * y;
      for (int degree = 1; degree < i; degree++) {
        double next = 2 * y * upper - lower;
        lower = upper;
        upper = next;
      }
      sum += upper - y * lower;
      row[k] = 2 * i * lower / x.length;
    }
    return sum / x.length + (i % 2 == 0 ? 1.0 / (i * i - 1) : 0);
  }

  /** The term factor x_k, which is absent beyond the ends of x. */
  private static double term(double factor, int k, double[] x, double[] row) {
    if (k < 0 || k >= x.length) {
      return 0;
    }
    row[k] = factor;
    return factor * x[k];
  }

  private static double dot(double[] a, double[] b) {
    double sum = 0;
    for (int k = 0; k < a.length; k++) {
      sum += a[k] * b[k];
    }
    return sum;
  }

  /** Returns the entries for j from 1 to n. */
  private static double[] start(int n, IntToDoubleFunction entry) {
    return IntStream.rangeClosed(1, n).mapToDouble(entry).toArray();
  }
}
