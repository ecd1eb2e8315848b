package org.plumbline.verification.derivative;

import static java.lang.Math.PI;
import static java.lang.StrictMath.cos;
import static java.lang.StrictMath.exp;
import static java.lang.StrictMath.sin;
import static org.assertj.core.api.Assertions.assertThat;
import static org.plumbline.verification.Verdict.CORRECT;
import static org.plumbline.verification.Verdict.INCONCLUSIVE;
import static org.plumbline.verification.Verdict.KINK;
import static org.plumbline.verification.Verdict.WRONG;

import java.util.Arrays;
import java.util.Comparator;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.apache.commons.rng.UniformRandomProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.plumbline.core.Seeds;
import org.plumbline.verification.Verdict;

/** Gradients that agree with a careless check and are wrong, and right ones that look wrong. */
class EarnedPassTest {
  private static final DerivativeCheck CHECK = DerivativeCheck.defaults();

  @Test
  void hiddenDecay() {
    GradientCase sample =
        GradientCase.of(
            (x, g) -> {
              Arrays.setAll(g, k -> k == 0 ? 2 * (x[0] - 3) : -2e-8 * x[k]);
              return (float)
                  (Math.pow(x[0] - 3, 2) + 1e-8 * Arrays.stream(x).skip(1).map(a -> a * a).sum());
            },
            1,
            2,
            3,
            4);
    DerivativeReport report =
        expect(sample, INCONCLUSIVE, "3 of 4 entries", "float64", "withAbsolute(");
    sample.check(CHECK.withAbsolute(report.suggestedAbsolute().orElseThrow())).assertCorrect();
    assertThat(sample.check(CHECK.withAbsolute(1e-9)).verdict()).isEqualTo(INCONCLUSIVE);
  }

  @Test
  void garbage() {
    UniformRandomProvider random = Seeds.stream(3);
    GradientCase squares = sum(a -> a * a, a -> 2 * a, 1, 1);
    expect(
        squares.withGradient(g -> new double[] {random.nextDouble(), g[1]}),
        WRONG,
        "Entry 0: the claim does not repeat");
  }

  @Test
  void unstable() {
    GradientCase sample =
        GradientCase.of(
            (x, g) -> {
              g[0] = (exp(x[0]) * x[0] - exp(x[0]) + 1) / (x[0] * x[0]);
              g[1] = 2 * x[1];
              return (x[0] == 0 ? 1 : StrictMath.expm1(x[0]) / x[0]) + x[1] * x[1];
            },
            1e-8,
            1);
    expect(sample, WRONG, "entry 0 is wrong");
  }

  @Test
  void branch() {
    GradientCase sample =
        sum(
            t -> t == 0 ? 0 : cos(PI * t) / t - sin(PI * t) / (PI * t * t),
            t ->
                t == 0
                    ? 0
                    : -PI * sin(PI * t) / t
                        - 2 * cos(PI * t) / (t * t)
                        + 2 * sin(PI * t) / (PI * t * t * t),
            0);
    for (long seed = 0; seed < 20; seed++) {
      assertThat(sample.check(CHECK.withSeed(seed)).summary()).contains("0 is wrong: claimed 0");
    }
  }

  @Test
  void root() {
    expect(sum(Math::sqrt, a -> a == 0 ? 0 : 0.5 / Math.sqrt(a), 0, 1), INCONCLUSIVE, "no bound");
  }

  @Test
  void cube() {
    GradientCase sample = sum(t -> t * t * t, t -> 3 * t, 1, 1);
    expect(sample, WRONG, "right at the point, but wrong nearby", "atPointOnly()");
    sample.check(CHECK.atPointOnly()).assertCorrect();
  }

  @Test
  void stale() {
    double[][] previous = {{0.3, 0.6}};
    GradientCase sample =
        GradientCase.of(
            (x, g) -> {
              Arrays.setAll(g, k -> cos(previous[0][k]));
              previous[0] = x;
              return sin(x[0]) + sin(x[1]);
            },
            0.3,
            0.6);
    expect(sample, WRONG, "depends on the request before");
  }

  @Test
  void unmasked() {
    for (long seed = 0; seed < 8; seed++) {
      assertThat(sum(a -> Math.max(a, 0), a -> 1, 0, 0, 1).check(CHECK.withSeed(seed)).headline())
          .contains("wrong nearby");
    }
  }

  @Test
  void tiedMaximum() {
    expect(maximum(3, false), WRONG, "Entries 0 to 2: the function has a kink here");
  }

  @Test
  void tiedSort() {
    DerivativeReport report = expect(sorted(1, 3, 2), CORRECT, "a kink in entries 0 to 2");
    assertThat(report.entries(KINK)).hasSize(3);
  }

  @Test
  void symmetric() {
    GradientCase sample =
        GradientCase.of(
            (x, g) -> {
              double det = x[0] * x[3] - x[2] * x[2];
              g[0] = x[3] / det;
              g[1] = -x[2] / det;
              g[2] = g[1];
              g[3] = x[0] / det;
              return Math.log(det);
            },
            2,
            0.5,
            0.5,
            1);
    expect(sample, WRONG, "has the right sum, as for a symmetric matrix");
  }

  @Test
  void aGradientThatAccumulates() {
    double[] total = new double[2];
    GradientCase sample =
        sum(a -> a * a, a -> 2 * a, 1, 2)
            .withGradient(
                g -> {
                  Arrays.setAll(total, k -> total[k] + g[k]);
                  return total;
                });
    expect(sample, WRONG, "it accumulates");
  }

  @Test
  void aRandomFunctionIsNamedAndNotAccused() {
    UniformRandomProvider random = Seeds.stream(3);
    expect(
        sum(a -> a * random.nextDouble(), a -> random.nextDouble(), 1, 2),
        INCONCLUSIVE,
        "The value does not repeat");
    expect(
        sum(a -> a * a + 1e-10 * random.nextDouble(), a -> 2 * a, 1, 2),
        CORRECT,
        "The value does not repeat");
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 4, 12, 40})
  void tiesMayShareTheGradient(int ties) {
    expect(maximum(ties, true), CORRECT, "kink");
    expect(maximum(ties, false), WRONG, "kink");
  }

  @Test
  void aMedianHasAKinkThatNoAxisShows() {
    expect(sorted(0, 1, 0), CORRECT, "kink");
    expect(sorted(0, 1, 0).withGradient(g -> new double[3]), WRONG);
    expect(sorted(4, 1, 7, 2, 9, 3, 8, 5, 6, 0), CORRECT, "kink");
  }

  @Test
  void kinksOfBothSensesMayEachTakeTheirOwnSide() {
    GradientCase sample =
        GradientCase.of(
            (x, g) -> {
              Arrays.setAll(g, k -> (k % 2 - 0.4) * (x[k] == 0 ? k % 3 / 2.0 : x[k] > 0 ? 1 : 0));
              return IntStream.range(0, 20)
                  .mapToDouble(k -> (k % 2 - 0.4) * Math.max(x[k], 0))
                  .sum();
            },
            new double[20]);
    expect(sample, CORRECT, "kink");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void dustAndUnusedInputsStayCorrect(boolean single) {
    // Input 0 shifts every logit, which the loss ignores. Input 4 is not used.
    GradientCase loss =
        GradientCase.of(
            (x, g) -> {
              DoubleUnaryOperator r = v -> single ? (float) v : v;
              double[] z =
                  IntStream.range(1, 4).mapToDouble(k -> r.applyAsDouble(x[k] + x[0])).toArray();
              double total = r.applyAsDouble(Arrays.stream(z).map(StrictMath::exp).sum());
              for (int k = 0; k < 3; k++) {
                g[k + 1] = r.applyAsDouble(exp(z[k]) / total - (k == 1 ? 1 : 0));
                g[0] = r.applyAsDouble(g[0] + g[k + 1]);
              }
              return r.applyAsDouble(r.applyAsDouble(Math.log(total)) - z[1]);
            },
            Blemish.floats(new double[] {0.3, 0.5, -0.2, 0.9, 2}));
    expect(loss, CORRECT);
  }

  @Test
  void aStaleEntryWhoseSlopeChangesSlowlyIsWrongInFloat32() {
    double[] before = {2};
    GradientCase sample =
        new GradientCase(
            x -> (float) (x[0] + 0.01 * Math.pow(x[0] - 2, 4)),
            x -> {
              double stale = 1 + 0.04 * Math.pow(before[0] - 2, 3);
              before[0] = x[0];
              return new double[] {(float) stale};
            },
            new double[] {2});
    expect(sample, WRONG, "stale");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void aPointNearbyIsFoundBetweenAnUpperAndALowerBound(int power) {
    GradientCase cubes =
        GradientCase.of(
            (x, g) -> {
              Arrays.setAll(g, k -> 3 * Math.pow(x[k], power));
              return x[0] > 1 || x[1] < 1 ? Double.NaN : Math.pow(x[0], 3) + Math.pow(x[1], 3);
            },
            1,
            1);
    expect(cubes, power == 2 ? CORRECT : WRONG);
  }

  @Test
  void noToleranceIsSuggestedForAFaultThatThePointHides() {
    DerivativeReport report = expect(sum(x -> x * x * x, x -> 3 * x, 1, 1), WRONG, "nearby");
    assertThat(report.suggestedTolerance()).isEmpty();
  }

  @Test
  void aMedianThatChangesHandsAtTheLongestStepIsCorrect() {
    // At the longest step, 0.2971, the first input has just passed both others.
    GradientCase median =
        GradientCase.of(
            (x, g) -> {
              double middle = Arrays.stream(x).sorted().toArray()[1];
              Arrays.setAll(g, k -> x[k] == middle ? 1 : 0);
              return middle;
            },
            0.5,
            0.6,
            0.79);
    expect(median, CORRECT);
  }

  @Test
  void withNoPointNearbyNothingIsConfirmed() {
    GradientCase axes =
        GradientCase.of(
            (x, g) -> {
              Arrays.fill(g, 1);
              return x[0] * x[1] == 0 ? x[0] + x[1] : Double.NaN;
            },
            0,
            0);
    expect(axes, INCONCLUSIVE, "no point nearby", "atPointOnly()");
    assertThat(axes.check(CHECK.atPointOnly()).verdict()).isEqualTo(CORRECT);
  }

  private static DerivativeReport expect(GradientCase sample, Verdict verdict, String... phrases) {
    DerivativeReport report = sample.check();
    assertThat(report.verdict()).as(report.summary()).isEqualTo(verdict);
    Arrays.stream(phrases).forEach(phrase -> assertThat(report.summary()).contains(phrase));
    return report;
  }

  private static GradientCase sum(
      DoubleUnaryOperator f, DoubleUnaryOperator slope, double... point) {
    return new GradientCase(
        x -> Arrays.stream(x).map(f).sum(), x -> Arrays.stream(x).map(slope).toArray(), point);
  }

  /** Returns the largest of some tied inputs, plus the square of one more. */
  private static GradientCase maximum(int ties, boolean shared) {
    return GradientCase.of(
        (x, g) -> {
          double top = Arrays.stream(x, 0, ties).max().orElseThrow();
          long count = shared ? Arrays.stream(x, 0, ties).filter(a -> a == top).count() : 1;
          Arrays.setAll(g, k -> k == ties ? 2 * x[k] : x[k] == top ? 1.0 / count : 0);
          return top + x[ties] * x[ties];
        },
        IntStream.rangeClosed(0, ties).mapToDouble(k -> k < ties ? 1 : 2).toArray());
  }

  /** Returns the sorted inputs times weights, at a point where all are tied. */
  private static GradientCase sorted(double... weights) {
    return GradientCase.of(
        (x, g) -> {
          Integer[] order = IntStream.range(0, x.length).boxed().toArray(Integer[]::new);
          Arrays.sort(order, Comparator.comparingDouble(k -> x[k]));
          double sum = 0;
          for (int rank = 0; rank < x.length; rank++) {
            g[order[rank]] = weights[rank];
            sum += weights[rank] * x[order[rank]];
          }
          return sum;
        },
        Arrays.stream(weights).map(w -> 1).toArray());
  }
}
