package org.plumbline.core.optimize;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Eighteen of NIST's regression problems from both starts, against the certified parameters. */
@EnabledIfSystemProperty(named = "plumbline.shared", matches = ".+")
class NistTest {
  /** Only runs that would use up the default budget need more. */
  private static final StoppingRule RULE = StoppingRule.DEFAULT.withMaxEvaluations(3000);

  /** SciPy's least_squares with tolerances of 1e-15 takes a median of 20 evaluations. */
  @Test
  void levenbergMarquardtReachesNineDigitsInFewerEvaluationsThanSciPy() throws IOException {
    List<Long> evaluations = new ArrayList<>();
    double digits = 0;
    for (NistRun run : runs()) {
      Result result = Optimizers.named("lm").minimize(run.objective(), run.start(), RULE);
      assertThat(result.reason()).as(run.name()).isEqualTo(StopReason.CONVERGED);
      evaluations.add(result.work().evaluations());
      digits += run.digits(result);
    }
    assertThat(digits / 36).isGreaterThan(9);
    assertThat(evaluations.stream().sorted().toList().get(18)).isLessThanOrEqualTo(20);
  }

  @ParameterizedTest
  @CsvSource({"lm, 36", "bpq, 33", "lbfgs, 30"})
  void mostRunsAreSolvedAndNoneClaimsTooMuch(String name, int least) throws IOException {
    StoppingRule onAndOn = RULE.withMeanSquareGradient(Double.MIN_VALUE).withMaxEvaluations(100);
    int solved = 0;
    for (NistRun run : runs()) {
      Result result = Optimizers.named(name).minimize(run.objective(), run.start(), RULE);
      solved += run.digits(result) >= 4 ? 1 : 0;
      if (result.converged()) {
        Result further = Optimizers.named("lm").minimize(run.objective(), result.point(), onAndOn);
        assertThat(further.value()).as(run.name()).isGreaterThan((1 - 1e-6) * result.value());
      }
    }
    assertThat(solved).isGreaterThanOrEqualTo(least);
  }

  private static List<NistRun> runs() throws IOException {
    return NistRun.all(Path.of(System.getProperty("plumbline.shared"), "data", "nist"));
  }
}
