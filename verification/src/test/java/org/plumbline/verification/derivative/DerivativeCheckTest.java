package org.plumbline.verification.derivative;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.DoubleFunction;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import org.apache.commons.rng.UniformRandomProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.plumbline.core.Seeds;
import org.plumbline.verification.Verdict;
import org.plumbline.verification.derivative.Diagnosis.Symptom;

class DerivativeCheckTest {
  private static final DerivativeCheck CHECK = DerivativeCheck.defaults();
  private static final GradientCase ROSENBROCK = Family.rosenbrock(-1.2, 1, 0.7);
  private static final double[] POINT = {0.7, -1.3};
  private static final double[] DIRECTION = {0.4, 2};

  /** The gradient of x² y + sin y. */
  private static final UnaryOperator<double[]> GRADIENT =
      x -> new double[] {2 * x[0] * x[1], x[0] * x[0] + Math.cos(x[1])};

  @Test
  void aJacobianIsIndexedRowByRow() {
    DoubleFunction<DerivativeReport> withFactor =
        c ->
            CHECK.jacobian(
                x -> new double[] {x[0] * x[1], Math.exp(x[0]), Math.sin(x[1])},
                x -> new double[][] {{x[1], x[0]}, {c * Math.exp(x[0]), 0}, {0, Math.cos(x[1])}},
                POINT);
    assertThat(withFactor.apply(1).entries(Verdict.CORRECT)).hasSize(6);
    assertThat(withFactor.apply(1 + 1e-9).entries(Verdict.WRONG))
        .map(Entry::index)
        .containsExactly(2);
  }

  @Test
  void aHessianVectorProductIsCheckedEntryByEntry() {
    DoubleFunction<DerivativeReport> withFactor =
        c ->
            CHECK.hessianVector(
                GRADIENT,
                (x, d) ->
                    new double[] {
                      2 * x[1] * d[0] + 2 * x[0] * d[1],
                      c * (2 * x[0] * d[0] - Math.sin(x[1]) * d[1])
                    },
                POINT,
                DIRECTION);
    assertThat(withFactor.apply(1).entries(Verdict.CORRECT)).hasSize(2);
    assertThat(withFactor.apply(1 + 1e-9).entries(Verdict.WRONG))
        .map(Entry::index)
        .containsExactly(1);
  }

  @Test
  void curvatureIsOneEntry() {
    DoubleFunction<DerivativeReport> withCrossTerms =
        c ->
            CHECK.curvature(
                GRADIENT,
                (x, d) ->
                    2 * x[1] * d[0] * d[0]
                        + c * 2 * x[0] * d[0] * d[1]
                        - Math.sin(x[1]) * d[1] * d[1],
                POINT,
                DIRECTION);
    assertThat(withCrossTerms.apply(2).entries())
        .map(Entry::verdict)
        .containsExactly(Verdict.CORRECT);
    assertThat(withCrossTerms.apply(2 + 1e-8).verdict()).isEqualTo(Verdict.WRONG);
  }

  @Test
  void aHessianIsCheckedAsAMatrixOrByProducts() {
    for (double c : new double[] {1, 1.001}) {
      Function<double[], double[][]> matrix =
          x -> new double[][] {{2 * x[1], 2 * x[0]}, {2 * x[0], -c * Math.sin(x[1])}};
      DerivativeCheck named = CHECK.withInputs(List.of(Tensor.of("a"), Tensor.of("b", 1)));
      for (DerivativeReport report :
          List.of(
              named.hessian(GRADIENT, matrix, POINT),
              named.hessianProducts(GRADIENT, (x, v) -> times(v, matrix.apply(x)), POINT))) {
        assertThat(report.verdict()).isEqualTo(c == 1 ? Verdict.CORRECT : Verdict.WRONG);
        assertThat(report.entries(Verdict.WRONG))
            .allMatch(e -> e.name().equals("b[0], b[0]") && e.row() == 1 && e.column() == 1);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 5, 100, 3000})
  void aJacobianIsCheckedByProducts(int size) {
    double[] point = Family.uniform(Seeds.stream(1), size, 2);
    UnaryOperator<double[]> sine = x -> Arrays.stream(x).map(Math::sin).toArray();
    Function<DoubleUnaryOperator, DerivativeReport> withLast =
        change ->
            CHECK.vectorJacobian(
                sine,
                (x, u) -> {
                  u[size - 1] = change.applyAsDouble(u[size - 1]);
                  Arrays.setAll(u, k -> u[k] * Math.cos(x[k]));
                  return u;
                },
                point);
    withLast.apply(u -> u).assertCorrect();
    assertThat(withLast.apply(u -> 1.01 * u).entries(Verdict.WRONG))
        .map(Entry::column)
        .containsExactly(size - 1);
    assertThat(withLast.apply(u -> 1).verdict()).isEqualTo(Verdict.WRONG);
    assertThat(withLast.apply(u -> -u * u / 2).verdict()).isEqualTo(Verdict.WRONG);
  }

  @Test
  void entriesWithOneFactorAreOneFinding() {
    DerivativeReport report =
        network48()
            .withGradient(
                g -> {
                  Arrays.setAll(g, k -> k >= 40 ? g[k] / 8 : g[k]);
                  return g;
                })
            .check();
    assertThat(report.findings()).containsExactly("Entries 40 to 47 are 0.125 times the slope.");
  }

  @Test
  void fortyEightEntriesTakeFewCalls() {
    for (GradientCase sample : List.of(network48(), Family.rosenbrock(network48().point()))) {
      long right = sample.check().assertCorrect().evaluations();
      DerivativeReport wrong =
          sample.withGradient(g -> Arrays.stream(g).map(v -> v + 0.1).toArray()).check();
      System.out.println("48 entries: " + right + " calls, or if wrong " + wrong.evaluations());
      assertThat(right).isLessThanOrEqualTo(600);
      assertThat(wrong.entries(Verdict.WRONG)).hasSize(48);
      assertThat(wrong.evaluations()).isLessThanOrEqualTo(1500);
    }
  }

  @ParameterizedTest
  @ValueSource(longs = {2, 10, 100, 400})
  void aSpentBudgetIsNeverAPass(long budget) {
    for (int limit : new int[] {1, 200}) {
      GradientCase sample = network48();
      DerivativeCheck check = CHECK.withEntryLimit(limit);
      long needed = sample.check(check).evaluations();
      DerivativeReport report = sample.check(check.withBudget(Math.min(budget, needed - 1)));
      assertThat(report.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
      assertThat(report.evaluations()).isLessThanOrEqualTo(budget);
      assertThat(report.summary()).contains("withBudget(");
      assertThat(report.worst()).isNotNull();
    }
  }

  /** A network of 46 weights, and two more inputs. */
  private static GradientCase network48() {
    UniformRandomProvider random = Seeds.stream(48);
    double[][] inputs = new double[20][];
    Arrays.setAll(inputs, p -> Family.uniform(random, 3, 2));
    GradientCase network =
        Family.network(inputs, Family.uniform(random, 20, 1), Family.uniform(random, 46, 1), false);
    return GradientCase.of(
        (x, g) -> {
          double[] weights = Arrays.copyOf(x, 46);
          System.arraycopy(network.gradient().apply(weights), 0, g, 0, 46);
          g[46] = Math.exp(x[46]);
          g[47] = Math.cos(x[47]);
          return network.function().applyAsDouble(weights) + g[46] + Math.sin(x[47]);
        },
        Family.uniform(random, 48, 1));
  }

  private static double[] times(double[] v, double[][] matrix) {
    return Arrays.stream(matrix).mapToDouble(row -> row[0] * v[0] + row[1] * v[1]).toArray();
  }

  @Test
  void theAssertionNamesTheWrongEntry() {
    assertThatThrownBy(
            () ->
                DerivativeCheck.assertGradient(
                    x -> x[0] * x[1], x -> new double[] {x[1], -x[0]}, 2, 3))
        .isInstanceOf(AssertionError.class)
        .hasMessageContainingAll("entry 1 is wrong", "a flipped sign")
        .hasMessageNotContaining("entry 0");
  }

  @Test
  void onlyTheStrictAssertionRefusesWhatIsUndecided() {
    DerivativeReport lost = Family.curve(x -> 1e20 + x, x -> 1, 1).check();
    assertThat(lost.assertNotWrong()).isSameAs(lost);
    assertThatThrownBy(lost::assertCorrect).hasMessageContaining("inconclusive");
    assertThatThrownBy(ROSENBROCK.withFault(0, 2).check()::assertNotWrong)
        .isInstanceOf(AssertionError.class);
  }

  @Property(tries = 100, seed = "1")
  void theAssertionSuitsAProperty(
      @ForAll @DoubleRange(min = -10, max = 10) double a,
      @ForAll @DoubleRange(min = -10, max = 10) double b) {
    DerivativeCheck.assertGradient(x -> x[0] * x[0] * x[1] + Math.sin(x[1]), GRADIENT, a, b);
  }

  @Test
  void eachKindOfFaultIsNamed() {
    assertThat(kinds(ROSENBROCK.withFault(1, -1))).containsExactly(Symptom.FLIPPED_SIGN);
    assertThat(kinds(ROSENBROCK.withFault(1, 0.5))).containsExactly(Symptom.CONSTANT_FACTOR);
    assertThat(kinds(ROSENBROCK.withFault(1, 0))).containsExactly(Symptom.MISSING_TERM);
    assertThat(kinds(ROSENBROCK.withFault(1, Double.NaN))).containsExactly(Symptom.NOT_FINITE);
    assertThat(kinds(ROSENBROCK.withFault(1, 1 + 1e-7))).containsExactly(Symptom.LOW_PRECISION);
    assertThat(kinds(ROSENBROCK.withGradient(g -> new double[] {g[0] + 3, g[1], g[2]})))
        .containsExactly(Symptom.MISSING_TERM);
    assertThat(kinds(ROSENBROCK.withGradient(g -> new double[] {g[2], g[1], g[0]})))
        .containsExactly(Symptom.SWAPPED, Symptom.SWAPPED);
  }

  @Test
  void theTaylorRemainderFallsAsTheSquareOnlyForARightGradient() {
    assertThat(taylorOrder(ROSENBROCK)).isCloseTo(2, within(0.01));
    assertThat(taylorOrder(ROSENBROCK.withFault(0, 2))).isCloseTo(1, within(0.01));
  }

  @Test
  void anExceptionMarksTheDomainsEdge() {
    GradientCase root =
        Family.curve(
            x -> {
              if (x < 1) {
                throw new IllegalArgumentException("below 1");
              }
              return x * x;
            },
            x -> 2 * x,
            1);
    assertThat(root.check().verdict()).isEqualTo(Verdict.CORRECT);
    assertThat(root.withFault(0, 1.001).check().verdict()).isEqualTo(Verdict.WRONG);
  }

  @Test
  void theSeedFixesTheReport() {
    DerivativeCheck directions = CHECK.withEntryLimit(1);
    assertThat(ROSENBROCK.check(directions))
        .isEqualTo(ROSENBROCK.check(directions))
        .isNotEqualTo(ROSENBROCK.check(directions.withSeed(2)));
  }

  @Test
  void badArgumentsAreNamed() {
    assertRefused(() -> CHECK.gradient(x -> 1, x -> x), "the point's length");
    assertRefused(() -> CHECK.gradient(x -> 1, x -> x, 1, Double.NaN), "point[1]");
    assertRefused(() -> CHECK.gradient(x -> Math.log(x[0]), x -> x, -1), "finite at the point");
    assertRefused(() -> CHECK.gradient(x -> 1, x -> new double[3], 1), "has length 3");
    assertRefused(() -> CHECK.jacobian(x -> x, x -> new double[2][3], 1, 2), "a row");
    assertRefused(
        () -> CHECK.hessianVector(GRADIENT, (x, d) -> d, POINT, new double[1]), "direction");
    assertRefused(() -> CHECK.withTolerance(-1), "tolerance");
    assertRefused(() -> CHECK.withAbsolute(Double.NaN), "absolute");
    assertRefused(() -> CHECK.withBudget(0), "budget");
    assertRefused(
        () -> ROSENBROCK.check(CHECK.withInputs(List.of(Tensor.of("w", 2, 2)))), "hold 4");
  }

  private static void assertRefused(Runnable call, String cause) {
    assertThatIllegalArgumentException().isThrownBy(call::run).withMessageContaining(cause);
  }

  private static List<Symptom> kinds(GradientCase sample) {
    return sample.check().entries(Verdict.WRONG).stream()
        .map(entry -> Objects.requireNonNull(entry.diagnosis()).kind())
        .toList();
  }

  /** Returns the power of the step with which the remainder falls from 1e-4 to 1e-5. */
  private static double taylorOrder(GradientCase sample) {
    List<TaylorPoint> points =
        CHECK.taylorRemainder(sample.function(), sample.gradient(), sample.point());
    return Math.log10(points.get(6).remainder() / points.get(8).remainder());
  }

  @Test
  void aZeroMayStandBesideAHugeCoordinate() {
    for (double huge : new double[] {1e7, 1e13, 1e20, 1e300}) {
      ToDoubleFunction<double[]> f = x -> x[0] / huge + Math.sin(x[1]);
      DerivativeCheck check = DerivativeCheck.defaults();
      assertThat(check.gradient(f, x -> new double[] {1 / huge, Math.cos(x[1])}, huge, 0).entries())
          .map(Entry::verdict)
          .containsExactly(Verdict.CORRECT, Verdict.CORRECT);
      assertThat(check.gradient(f, x -> new double[] {1 / huge, 1.001}, huge, 0).entries())
          .map(Entry::verdict)
          .containsExactly(Verdict.CORRECT, Verdict.WRONG);
    }
  }
}
