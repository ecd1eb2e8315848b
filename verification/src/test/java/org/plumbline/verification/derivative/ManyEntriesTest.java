package org.plumbline.verification.derivative;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.plumbline.core.Seeds;
import org.plumbline.verification.Verdict;

/** Gradients that are too long to check entry by entry. */
class ManyEntriesTest {
  @Test
  void aRightGradientOf100000EntriesCostsHundredsOfEvaluations() {
    DerivativeReport report = rosenbrock(100_000).check();
    System.out.println("100,000 entries: " + report.summary());
    assertThat(report.verdict()).isEqualTo(Verdict.CORRECT);
    assertThat(report.evaluations()).isLessThan(300);
    assertThat(report.entries()).isEmpty();
    assertThat(report.resolution())
        .isEqualTo(report.directions().stream().mapToDouble(Entry::resolution).max().orElseThrow())
        .isLessThan(1e-8);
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
    Sample start =
        Family.network(new double[][] {{0.5}, {-1}}, new double[] {1, 0.2}, weights, false);
    assertThat(start.check().verdict()).isEqualTo(Verdict.CORRECT);
    assertThat(start.withFault(5, 2).check().entries(Verdict.WRONG))
        .singleElement()
        .matches(entry -> entry.index() == 5 && entry.nearby());
  }

  @Test
  void oneKinkIsSetApartAndJudged() {
    Sample lasso = lasso(1000);
    DerivativeReport right = lasso.check();
    assertThat(right.verdict()).isEqualTo(Verdict.CORRECT);
    assertThat(right.entries(Verdict.KINK)).map(Entry::index).containsExactly(0);
    Sample outside =
        lasso.withGradient(
            g -> {
              g[0] = 7;
              return g;
            });
    assertThat(outside.check().entries(Verdict.WRONG)).map(Entry::index).containsExactly(0);
  }

  @Test
  void entriesThatManyKinksHideAreCounted() {
    DerivativeReport report = lasso(3).check();
    assertThat(report.verdict()).isEqualTo(Verdict.CORRECT);
    assertThat(report.unseen() + report.entries(Verdict.KINK).size()).isEqualTo(334);
    assertThat(report.summary()).contains("would not have shown in " + report.unseen());
  }

  private static Sample rosenbrock(int length) {
    return Family.rosenbrock(Family.uniform(Seeds.stream(1), length, 2));
  }

  /** Returns Σ |x| + x² over 1,000 coordinates, with a zero at every so many. */
  private static Sample lasso(int spacing) {
    double[] point = Family.uniform(Seeds.stream(1), 1000, 1);
    Arrays.setAll(point, k -> k % spacing == 0 ? 0 : point[k]);
    return Sample.of(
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
