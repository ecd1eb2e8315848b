package org.plumbline.verification.derivative;

import static org.assertj.core.api.Assertions.assertThat;
import static org.plumbline.verification.Verdict.CORRECT;
import static org.plumbline.verification.Verdict.INCONCLUSIVE;
import static org.plumbline.verification.Verdict.KINK;
import static org.plumbline.verification.Verdict.WRONG;
import static org.plumbline.verification.derivative.Family.curve;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.plumbline.core.Seeds;
import org.plumbline.verification.Verdict;

/** Situations in which users of other checkers reported a false alarm or a missed fault. */
class SituationsTest {
  private static final GradientCase ROSENBROCK = Family.rosenbrock(-1.2, 1, 0.7);

  @ParameterizedTest
  @ValueSource(doubles = {0, 0.5, 1})
  void reluAndAbsAtZeroAreKinks(double claim) {
    GradientCase relu = curve(x -> Math.max(0, x), x -> x == 0 ? claim : x > 0 ? 1 : 0, 0);
    assertVerdicts(relu.check(), CORRECT, KINK);
    assertVerdicts(
        curve(Math::abs, x -> x == 0 ? -claim : Math.signum(x), 0).check(), CORRECT, KINK);
    GradientCase constant = curve(x -> Math.max(0, x), x -> claim, 0);
    assertVerdicts(constant.check(), WRONG, WRONG);
    assertVerdicts(constant.check(DerivativeCheck.defaults().atPointOnly()), CORRECT, KINK);
  }

  @Test
  void aKinkDoesNotDecideTheOtherEntries() {
    GradientCase mixed =
        new GradientCase(
            x -> Math.abs(x[0]) + x[1] * x[1],
            x -> new double[] {Math.signum(x[0]), 2 * x[1]},
            new double[] {0, 3});
    assertVerdicts(mixed.check(), CORRECT, KINK, CORRECT);
    assertVerdicts(mixed.withFault(1, 1.001).check(), WRONG, KINK, WRONG);
  }

  @ParameterizedTest
  @ValueSource(doubles = {7, 1.001, -1.001})
  void aClaimOutsideTheOneSidedSlopesIsWrong(double claim) {
    for (GradientCase sample :
        List.of(
            curve(x -> Math.max(0, x), x -> claim, 0),
            curve(x -> Math.max(0, x), x -> x == 0 ? claim : x > 0 ? 1 : 0, 0),
            curve(Math::abs, x -> claim, 0))) {
      DerivativeReport report = sample.check();
      assertVerdicts(report, WRONG, WRONG);
      assertThat(report.summary()).contains("the function has a kink here");
    }
  }

  @Test
  void aKinkInsideTheFirstStep() {
    assertSharp(curve(x -> Math.max(0, x), x -> x > 0 ? 1 : 0, 1e-7));
  }

  @Test
  void aTinyEntryBesideALargeValue() {
    GradientCase sample =
        new GradientCase(
            x -> 0.5 + 1e-8 * StrictMath.sin(x[0]),
            x -> new double[] {1e-8 * StrictMath.cos(x[0])},
            new double[] {0.3});
    assertSharp(sample);
  }

  @ParameterizedTest
  @ValueSource(ints = {DerivativeCheck.DEFAULT_ENTRY_LIMIT, 1000})
  void aLargeValueThatHidesSmallChanges(int entryLimit) {
    GradientCase sample =
        GradientCase.of(
            (x, g) -> {
              double sum = 0;
              for (int k = 0; k < x.length; k++) {
                sum += (x[k] - 0.3) * (x[k] - 0.3);
                g[k] = 2 * (x[k] - 0.3);
              }
              return sum;
            },
            IntStream.rangeClosed(1, 1000).asDoubleStream().toArray());
    DerivativeReport report = sample.check(DerivativeCheck.defaults().withEntryLimit(entryLimit));
    assertThat(report.verdict()).isEqualTo(CORRECT);
    assertThat(report.entries()).allMatch(entry -> entry.verdict() == CORRECT);
    assertThat(report.unseen()).isZero();
  }

  @Test
  void inputsOfVeryDifferentSizes() {
    assertSharp(
        new GradientCase(
            x -> Arrays.stream(x).map(StrictMath::log).sum(),
            x -> Arrays.stream(x).map(v -> 1 / v).toArray(),
            new double[] {2e4, 1, 1e-6}));
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 4})
  void anInputWhoseEffectIsLostInRounding(int power) {
    GradientCase sample =
        new GradientCase(
            x -> Arrays.stream(x).map(v -> StrictMath.pow(v, power)).sum(),
            x -> Arrays.stream(x).map(v -> power * StrictMath.pow(v, power - 1)).toArray(),
            new double[] {2e4, 1e3, 1e-6});
    DerivativeReport report = sample.check();
    assertVerdicts(report, INCONCLUSIVE, CORRECT, CORRECT, INCONCLUSIVE);
    assertThat(report.resolution()).isGreaterThan(1);
    assertThat(report.summary()).contains("a fault could hide in 1 of 3 entries (entry 2)");
  }

  @Test
  void aPoleInsideTheFirstStep() {
    assertSharp(curve(x -> x / (x + 1.4e-9), x -> 1.4e-9 / (x + 1.4e-9) / (x + 1.4e-9), 2e-8));
  }

  @Test
  void aDomainThatEndsInsideTheFirstStep() {
    assertSharp(curve(StrictMath::log, x -> 1 / x, 1e-5));
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 0.3, 1, 17})
  void aFastOscillation(double at) {
    assertSharp(curve(x -> StrictMath.sin(1e4 * x), x -> 1e4 * StrictMath.cos(1e4 * x), at));
  }

  @Test
  void aFunctionInSinglePrecision() {
    GradientCase single = Blemish.FLOAT32.apply(ROSENBROCK, Seeds.stream(1));
    assertThat(single.check().verdict()).isEqualTo(CORRECT);
    assertThat(single.check().resolution()).isBetween(1e-7, 1e-2);
    assertThat(single.withGradient(g -> new double[3]).check().verdict()).isEqualTo(WRONG);
  }

  @Test
  void aValueFromABisection() {
    GradientCase root = curve(SituationsTest::cubeRootByBisection, x -> Math.cbrt(x) / (3 * x), 2);
    assertSharp(root);
    assertThat(root.check().resolution()).isGreaterThan(1e-9);
  }

  @Test
  void aValueWithNoise() {
    GradientCase noisy =
        new GradientCase(
            x -> ROSENBROCK.function().applyAsDouble(x) + 1e-9 * Blemish.hash(x),
            ROSENBROCK.gradient(),
            ROSENBROCK.point());
    assertSharp(noisy);
    assertThat(noisy.check().resolution()).isGreaterThan(10 * ROSENBROCK.check().resolution());
  }

  @Test
  void aSinglePrecisionGradientNeedsATolerance() {
    assertPassesOnlyWithTheSuggestedTolerance(ROSENBROCK.withGradient(Blemish::floats), 1e-6);
  }

  @Test
  void theExactGradientOfATruncatedIterationNeedsATolerance() {
    GradientCase heron =
        curve(
            x -> {
              double root = x;
              for (int k = 0; k < 3; k++) {
                root = (root + x / root) / 2;
              }
              return root;
            },
            x -> 0.5 / Math.sqrt(x),
            2);
    assertPassesOnlyWithTheSuggestedTolerance(heron, 1e-4);
  }

  @ParameterizedTest
  @ValueSource(doubles = {1e-6, 1e6, 1e-200, 1e200})
  void aDoubledEntryOfAScaledLoss(double scale) {
    GradientCase scaled = ROSENBROCK.rescaled(scale, new double[] {1, 1, 1});
    assertVerdicts(scaled.withFault(1, 2).check(), WRONG, CORRECT, WRONG, CORRECT);
  }

  @Test
  void pointsNearbyDecideWhereTheGradientVanishes() {
    GradientCase minimum = Family.rosenbrock(1, 1, 1);
    DerivativeReport doubled = minimum.withFault(1, 2).check();
    assertVerdicts(doubled, WRONG, CORRECT, WRONG, CORRECT);
    assertVerdicts(minimum.check(), CORRECT, CORRECT, CORRECT, CORRECT);
    assertThat(doubled.nearbyPoint()).hasSize(3);
    assertThat(doubled.entries()).map(Entry::nearby).containsExactly(false, true, false);
  }

  @Test
  void zeroOutputWeightsDoNotHideAFaultInTheHiddenLayer() {
    GradientCase start =
        Family.network(
            new double[][] {{0.5}, {-1}},
            new double[] {1, 0.2},
            new double[] {0.3, 0.8, 0, 0},
            false);
    assertSharp(start);
  }

  @Test
  void detailFinerThanEveryStepIsInconclusive() {
    for (GradientCase sample :
        List.of(
            curve(StrictMath::log, x -> 1 / x, 1e-300),
            curve(
                x -> Math.tanh(1e25 * x), x -> 1e25 * (1 - Math.pow(Math.tanh(1e25 * x), 2)), 0))) {
      assertVerdicts(sample.check(), INCONCLUSIVE, INCONCLUSIVE);
    }
  }

  @Test
  void aFunctionThatKeepsAndAltersItsArray() {
    List<double[]> kept = new ArrayList<>();
    double[] point = {1.5, -2};
    DerivativeReport report =
        DerivativeCheck.defaults()
            .gradient(
                x -> {
                  double value = x[0] * x[1];
                  kept.add(x);
                  kept.forEach(each -> Arrays.fill(each, 99));
                  return value;
                },
                x -> {
                  double first = x[0];
                  x[0] = x[1];
                  x[1] = first;
                  kept.add(x);
                  return x;
                },
                point);
    assertVerdicts(report, CORRECT, CORRECT, CORRECT);
    assertThat(point).containsExactly(1.5, -2);
  }

  /** Asserts that every entry is correct, and alone is wrong once it is off by 0.1%. */
  private static void assertSharp(GradientCase sample) {
    Verdict[] expected = new Verdict[sample.point().length];
    Arrays.fill(expected, CORRECT);
    assertVerdicts(sample.check(), CORRECT, expected);
    for (int k = 0; k < expected.length; k++) {
      expected[k] = WRONG;
      assertVerdicts(sample.withFault(k, 1.001).check(), WRONG, expected);
      expected[k] = CORRECT;
    }
  }

  private static void assertPassesOnlyWithTheSuggestedTolerance(GradientCase sample, double most) {
    DerivativeReport strict = sample.check();
    assertThat(strict.verdict()).isEqualTo(WRONG);
    assertThat(strict.summary()).contains("may well be a real fault", "withTolerance(");
    double suggested = strict.suggestedTolerance().orElseThrow();
    assertThat(suggested).isLessThanOrEqualTo(most);
    DerivativeCheck lenient = DerivativeCheck.defaults().withTolerance(suggested);
    assertThat(sample.check(lenient).verdict()).isEqualTo(CORRECT);
    assertThat(sample.withFault(0, 1 + 3 * suggested).check(lenient).verdict()).isEqualTo(WRONG);
  }

  private static void assertVerdicts(DerivativeReport report, Verdict whole, Verdict... entries) {
    assertThat(report.entries()).as(report.summary()).map(Entry::verdict).containsExactly(entries);
    assertThat(report.verdict()).isEqualTo(whole);
  }

  private static double cubeRootByBisection(double x) {
    double low = 0;
    double high = 4;
    while (high - low > 1e-9) {
      double middle = (low + high) / 2;
      if (middle * middle * middle < x) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return low;
  }
}
