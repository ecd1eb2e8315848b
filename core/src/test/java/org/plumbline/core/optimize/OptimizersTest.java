package org.plumbline.core.optimize;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.util.Locale;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.NumericChars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.plumbline.core.network.Network;
import org.plumbline.core.network.Patterns;
import org.plumbline.core.objective.NetworkObjective;
import org.plumbline.core.objective.Objective;
import org.plumbline.core.objective.Penalty;
import org.plumbline.core.objective.WeightNoise;
import org.plumbline.core.problems.Problem;
import org.plumbline.core.problems.Problems;

class OptimizersTest {
  @Test
  void namesSelectInAnyCaseAndWithAHistory() {
    assertThat(Optimizers.names())
        .contains(
            "bpq", "bp", "lbfgs", "lm", "newton", "scg", "oss", "quickprop", "supersab", "adam");
    assertThat(Optimizers.named(" LM ").name()).isEqualTo("lm");
    for (String name : new String[] {"bpq-restart-7", "bpq-window-7", "lbfgs-7"}) {
      Optimizer sized = Optimizers.named(name.toUpperCase(Locale.ROOT));
      assertThat(sized.name() + " " + sized.settings()).isEqualTo(name + " pairs=7");
    }
  }

  @Property(seed = "1", tries = 200)
  void anySuffixGivesThatHistoryOrTheListOfNames(
      @ForAll @NumericChars @Chars({'-', '.', 'e', '٣'}) @StringLength(max = 12) String suffix) {
    String name = "lbfgs-" + suffix;
    try {
      assertThat(Optimizers.named(name).name()).isEqualTo(name);
    } catch (IllegalArgumentException e) {
      assertThat(e).hasMessageStartingWith("unknown optimizer '" + name + "'; choose from bpq");
    }
  }

  @Test
  void objectiveWithoutWhatAMethodNeedsIsRefused() {
    Problem problem = Problems.paperA1x3(1);
    Objective noisy =
        NetworkObjective.of(problem.network(), problem.training())
            .withNoise(WeightNoise.additive(0.1));
    assertThat(Optimizers.all())
        .filteredOn(each -> !each.accepts(noisy))
        .extracting(Optimizer::name)
        .containsExactly("newton");
    assertThatIllegalArgumentException()
        .isThrownBy(
            () ->
                Optimizers.named("newton").minimize(noisy, problem.start(1), StoppingRule.DEFAULT))
        .withMessageContaining("newton needs HESSIAN_VECTOR");
  }

  /** A matrix of these 60,001 parameters would take 14 GB. */
  @Test
  void bpqTakesAProblemTooLargeForAMatrix() {
    Patterns patterns = Patterns.of(new double[][] {{-1}, {1}}, new double[][] {{0}, {1}});
    Problem wide = Problem.of(Network.of(1, 20_000, 1), patterns, patterns);
    Objective objective = NetworkObjective.of(wide.network(), patterns);
    StoppingRule rule = StoppingRule.DEFAULT.withMaxIterations(50);
    assertThat(Bpq.standard().minimize(objective, wide.start(1), rule).converged()).isTrue();
    assertThat(Optimizers.named("lm").refusal(objective))
        .contains("takes at most 4000 parameters, not 60001");
  }

  @Test
  void adamInBatchesVisitsEveryPatternAndNearsTheMinimum() {
    Problem problem = Problems.paperB(1);
    Objective objective =
        NetworkObjective.of(problem.network(), problem.training()).withPenalty(Penalty.SQUARED, 1);
    Result adam =
        Adam.withRate(0.01)
            .inBatches(8)
            .minimize(objective, problem.start(1), StoppingRule.DEFAULT.withMaxIterations(2000));
    double minimum = Bpq.standard().minimize(objective, adam.point(), StoppingRule.DEFAULT).value();
    assertThat(adam.work().rangePatterns()).isEqualTo(30 * adam.iterations());
    assertThat(adam.value() - minimum).isLessThan(1e-3 * (adam.curve().get(0).value() - minimum));
  }

  @Test
  void aTrialCanBeAcceptedOnlyOnce() {
    Problem problem = Problems.paperA1x3(1);
    Objective objective = NetworkObjective.of(problem.network(), problem.training());
    Run run =
        Run.start(
            Adam.withRate(0.01), objective, problem.start(1), StoppingRule.DEFAULT, Observer.NONE);
    run.attempt(run.gradient(), -0.01);
    run.accept();
    assertThatIllegalStateException().isThrownBy(run::accept).withMessageContaining("attempt");
    assertThat(run.value()).isEqualTo(objective.newEvaluator().value(run.point()));
  }
}
