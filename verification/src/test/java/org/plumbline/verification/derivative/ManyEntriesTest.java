package org.plumbline.verification.derivative;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.plumbline.core.Seeds;
import org.plumbline.verification.Verdict;

/** Gradients that are too long to check entry by entry. */
class ManyEntriesTest {
  private static final DerivativeCheck CHECK = DerivativeCheck.defaults();

  @Test
  void aRightGradientOf100000EntriesCostsHundredsOfEvaluations() {
    DerivativeReport report = rosenbrock(100_000).check();
    System.out.println("100,000 entries: " + report.evaluations() + " calls");
    assertThat(report.verdict()).isEqualTo(Verdict.CORRECT);
    assertThat(report.evaluations()).isLessThan(300);
    assertThat(report.resolution()).isLessThanOrEqualTo(1e-2);
  }

  @Test
  void halvingFindsTheWrongEntries() {
    DerivativeReport report = rosenbrock(5000).withFault(17, -1).withFault(4321, 1.001).check();
    assertThat(report.entries(Verdict.WRONG)).map(Entry::index).containsExactly(17, 4321);
    assertThat(report.evaluations()).isLessThan(2000);
  }

  @Test
  void anEntryThatIsNotANumberIsFound() {
    DerivativeReport report = rosenbrock(1000).withFault(7, Double.NaN).check();
    assertThat(report.entries(Verdict.WRONG)).map(Entry::index).containsExactly(7);
  }

  @Test
  void aWhollyWrongGradientEndsTheSearchEarly() {
    DerivativeReport report = rosenbrock(1000).withGradient(g -> new double[g.length]).check();
    assertThat(report.entries(Verdict.WRONG)).hasSize(8);
    assertThat(report.summary()).contains("there may be more");
  }

  @Test
  void aFaultAtAMinimumIsFoundNearby() {
    double[] ones = new double[1000];
    Arrays.fill(ones, 1);
    assertThat(Family.rosenbrock(ones).check().verdict()).isEqualTo(Verdict.CORRECT);
    assertThat(Family.rosenbrock(ones).withFault(5, 2).check().entries(Verdict.WRONG))
        .singleElement()
        .matches(entry -> entry.index() == 5 && entry.nearby());
  }

  @Test
  void zeroOutputWeightsDoNotHideAFaultInTheHiddenLayer() {
    double[] weights = Family.uniform(Seeds.stream(1), 301, 1);
    Arrays.fill(weights, 200, 301, 0);
    GradientCase start =
        Family.network(new double[][] {{0.5}, {-1}}, new double[] {1, 0.2}, weights, false);
    assertThat(start.check().verdict()).isEqualTo(Verdict.CORRECT);
    assertThat(start.withFault(5, 2).check().entries(Verdict.WRONG))
        .singleElement()
        .matches(entry -> entry.index() == 5 && entry.nearby());
  }

  @Test
  void oneKinkIsSetApartAndJudged() {
    GradientCase lasso = lasso(1000);
    DerivativeReport right = lasso.check();
    assertThat(right.verdict()).isEqualTo(Verdict.CORRECT);
    assertThat(right.entries(Verdict.KINK)).map(Entry::index).containsExactly(0);
    GradientCase outside =
        lasso.withGradient(
            g -> {
              g[0] = 7;
              return g;
            });
    assertThat(outside.check().entries(Verdict.WRONG)).map(Entry::index).containsExactly(0);
  }

  @Test
  void manyKinksAreJudgedTogether() {
    DerivativeReport report = lasso(3).check();
    assertThat(report.verdict()).as(report.summary()).isEqualTo(Verdict.CORRECT);
    assertThat(report.summary()).contains("a kink in entries 0, 3, 6, 9 and 330 more");
    assertThat(lasso(3).withFault(4, 1.01).check().verdict()).isEqualTo(Verdict.WRONG);
  }

  @Test
  void entriesThatSinglePrecisionHidesAreNotPassed() {
    GradientCase single = Blemish.FLOAT32.apply(rosenbrock(4810), Seeds.stream(1));
    DerivativeReport report = single.check();
    assertThat(report.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    assertThat(report.evaluations()).isLessThan(2000);
    assertThat(report.summary()).contains("float64", "withAbsolute(");
    DerivativeCheck lenient = CHECK.withAbsolute(report.suggestedAbsolute().orElseThrow());
    assertThat(single.check(lenient).verdict()).isEqualTo(Verdict.CORRECT);
  }

  @Test
  void aSmallFaultSpreadOverSinglePrecisionEndsSoon() {
    GradientCase spread =
        rosenbrock(4810).withGradient(g -> Arrays.stream(g).map(v -> v + 20).toArray());
    DerivativeReport report = Blemish.FLOAT32.apply(spread, Seeds.stream(1)).check();
    assertThat(report.verdict()).isEqualTo(Verdict.WRONG);
    assertThat(report.evaluations()).isLessThan(6000);
  }

  @Test
  void eachTensorGetsALine() {
    List<Tensor> tensors = List.of(Tensor.of("w", 30, 30), Tensor.of("b", 90), Tensor.of("v", 10));
    GradientCase halved =
        rosenbrock(1000)
            .withFault(997, -1)
            .withGradient(
                g -> {
                  Arrays.setAll(g, k -> k >= 900 && k < 990 ? g[k] / 2 : g[k]);
                  return g;
                });
    assertThat(halved.check(CHECK.withInputs(tensors)).summary())
        .contains(
            "b[0] to b[89] are 0.5 times the slope.",
            "v[7]: a flipped sign.",
            "w: correct in all 900 entries",
            "b: wrong in 90 of 90 entries",
            "v: wrong in at least 1 of 10 entries");
  }

  private static GradientCase rosenbrock(int length) {
    return Family.rosenbrock(Family.uniform(Seeds.stream(1), length, 2));
  }

  /** Returns Σ |x| + x² over 1,000 coordinates, with a zero at every so many. */
  private static GradientCase lasso(int spacing) {
    double[] point = Family.uniform(Seeds.stream(1), 1000, 1);
    Arrays.setAll(point, k -> k % spacing == 0 ? 0 : point[k]);
    return GradientCase.of(
        (x, g) -> {
          double sum = 0;
          for (int k = 0; k < x.length; k++) {
            sum += Math.abs(x[k]) + x[k] * x[k];
            g[k] = Math.signum(x[k]) + 2 * x[k];
          }
          return sum;
        },
        point);
  }
}
