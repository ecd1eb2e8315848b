package org.plumbline.verification.derivative;

import static java.lang.StrictMath.cos;
import static java.lang.StrictMath.exp;
import static java.lang.StrictMath.sin;
import static org.assertj.core.api.Assertions.assertThat;
import static org.plumbline.verification.Verdict.CORRECT;
import static org.plumbline.verification.Verdict.INCONCLUSIVE;
import static org.plumbline.verification.Verdict.WRONG;

import java.util.Arrays;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.plumbline.core.Seeds;
import org.plumbline.verification.Verdict;

/** Matrices that are known by their products with vectors. */
class ProductsTest {
  private static final DerivativeCheck CHECK = DerivativeCheck.defaults();

  /** The Hessian of half the squared length is 1, and the product adds v[0] to its number 1. */
  @ParameterizedTest
  @ValueSource(ints = {3, 100})
  void aHessianProductNamesTheRowOfItsResult(int size) {
    DerivativeReport report =
        CHECK.hessianProducts(
            x -> x,
            (x, v) -> {
              v[1] += v[0];
              return v;
            },
            Family.uniform(Seeds.stream(1), size, 1));
    assertThat(report.entries(WRONG))
        .map(entry -> entry.name() + ": " + entry.row() + ", " + entry.column())
        .containsExactly(size == 3 ? "row 1, column 0: 1, 0" : "row 1: 1, -1");
  }

  @Test
  void aProductAtAKinkIsJudgedAsOneVector() {
    double[] point = {0, 0};
    double[] direction = {1, -1};
    DerivativeReport mixed =
        CHECK.hessianVector(
            x -> new double[] {Math.max(0, x[0] + 2 * x[1]), 2 * Math.max(0, x[0] + 2 * x[1])},
            (x, d) -> {
              double net = x[0] + 2 * x[1];
              return new double[] {net > 0 ? -1 : 0, net >= 0 ? -2 : 0};
            },
            point,
            direction);
    assertThat(mixed.verdict()).as(mixed.summary()).isEqualTo(WRONG);
    CHECK
        .hessianVector(
            x -> new double[] {Math.max(0, x[0]), Math.max(0, x[1])},
            (x, d) -> new double[] {x[0] > 0 ? d[0] : 0, x[1] > 0 ? d[1] : 0},
            point,
            direction)
        .assertCorrect();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, -1})
  void aSmallRowCountsInASumOfRows(int sign) {
    int rows = 100;
    DerivativeReport report =
        CHECK.vectorJacobian(
            x ->
                IntStream.range(0, rows)
                    .mapToDouble(k -> k == 0 ? 1e-13 * x[0] : k * x[0])
                    .toArray(),
            (x, u) ->
                new double[] {
                  IntStream.range(0, rows)
                      .mapToDouble(k -> u[k] * (k == 0 ? sign * 1e-13 : k))
                      .sum()
                },
            0.7);
    assertThat(report.verdict()).as(report.summary()).isEqualTo(sign == 1 ? CORRECT : WRONG);
  }

  @ParameterizedTest
  @ValueSource(doubles = {1e-6, 1e-13})
  void aSmallEntryOfALargeJacobianMustBeConfirmedToo(double small) {
    double[][] matrix = new double[100][];
    Arrays.setAll(matrix, row -> new double[] {1 + row / 100.0, row == 7 ? small : 1});
    for (double factor : new double[] {1, 1.01}) {
      DerivativeReport report =
          CHECK.vectorJacobian(
              x -> Arrays.stream(matrix).mapToDouble(a -> a[0] * x[0] + a[1] * x[1]).toArray(),
              (x, u) -> {
                double[] product = {0, (factor - 1) * small * u[7]};
                for (int row = 0; row < u.length; row++) {
                  product[0] += u[row] * matrix[row][0];
                  product[1] += u[row] * matrix[row][1];
                }
                return product;
              },
              0.7,
              0.4);
      Verdict visible = factor == 1 ? CORRECT : WRONG;
      assertThat(report.verdict())
          .as(report.summary())
          .isEqualTo(small > 1e-9 ? visible : INCONCLUSIVE);
    }
  }

  /** A backward pass of a running sum that gives 0 or NaN wherever its vector holds a 0. */
  @ParameterizedTest
  @CsvSource({"8, 0", "100, 0", "100, NaN", "300, 0"})
  void aProductMustHoldForVectorsWithZeros(int size, double atZero) {
    DerivativeReport report =
        CHECK.vectorJacobian(
            x -> {
              Arrays.parallelPrefix(x, Double::sum);
              return x;
            },
            (x, u) ->
                IntStream.range(0, size)
                    .mapToDouble(k -> u[k] == 0 ? atZero : Arrays.stream(u, k, size).sum())
                    .toArray(),
            Family.uniform(Seeds.stream(1), size, 1));
    assertThat(report.headline()).contains("wrong: its products contradict each other");
  }

  @ParameterizedTest
  @ValueSource(ints = {8, 100})
  void roundingDustDoesNotMakeProductsContradictEachOther(int size) {
    CHECK
        .vectorJacobian(
            x -> Arrays.stream(x).map(t -> sin(t) * sin(t) + cos(t) * cos(t)).toArray(),
            (x, u) ->
                IntStream.range(0, size)
                    .mapToDouble(
                        k -> 2 * (u[k] * sin(x[k]) * cos(x[k]) - u[k] * cos(x[k]) * sin(x[k])))
                    .toArray(),
            Family.uniform(Seeds.stream(1), size, 1))
        .assertNotWrong();
  }

  @Test
  void aToleranceHoldsForEachEntryAndNotForTheirSum() {
    double[] column = IntStream.range(0, 100).mapToDouble(k -> k == 7 ? 1e-3 : 1).toArray();
    for (int seed = 1; seed <= 20; seed++) {
      DerivativeCheck check = CHECK.withSeed(seed).withTolerance(1e-3);
      Function<IntToDoubleFunction, DerivativeReport> offBy =
          error ->
              check.vectorJacobian(
                  x -> Arrays.stream(column).map(a -> 1 + a * x[0]).toArray(),
                  (x, u) ->
                      new double[] {
                        IntStream.range(0, u.length)
                            .mapToDouble(k -> u[k] * column[k] * (1 + error.applyAsDouble(k)))
                            .sum()
                      },
                  0.7);
      offBy.apply(k -> 9e-4 * sin(k)).assertNotWrong();
      offBy.apply(k -> 1e-9 * sin(k)).assertCorrect();
      assertThat(offBy.apply(k -> k == 7 ? 0.1 : 0).verdict()).isNotEqualTo(CORRECT);
    }
  }

  @Test
  void rowsBeyondTheBudgetCanShowAFaultButNotPass() {
    BiFunction<Long, Double, DerivativeReport> check =
        (budget, factor) ->
            CHECK
                .withBudget(budget)
                .vectorJacobian(
                    x -> IntStream.range(0, 1000).mapToDouble(k -> x[0]).toArray(),
                    (x, u) -> new double[] {factor * Arrays.stream(u).sum()},
                    0.7);
    assertThat(check.apply(1000L, 1.0).summary()).contains("inconclusive", "withBudget(4000)");
    assertThat(check.apply(1000L, 1.01).verdict()).isEqualTo(WRONG);
    check.apply(4000L, 1.0).assertCorrect();
  }

  @Test
  void aProductThatPassesThroughFloat32IsStillLinear() {
    CHECK
        .vectorJacobian(
            x -> new double[] {(float) sin(x[0]) + 0.1 * x[1], (float) exp(x[0]) + 0.1 * x[1]},
            (x, u) ->
                new double[] {
                  (double) (float) (u[0] * cos(x[0])) + (float) (u[1] * exp(x[0])),
                  0.1 * (u[0] + u[1])
                },
            0.3,
            0.8)
        .assertCorrect();
  }
}
