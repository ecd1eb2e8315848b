package org.plumbline.verification.papers.experiments;

import static org.plumbline.core.objective.Penalty.SQUARED;

import java.util.Collections;
import java.util.List;
import org.plumbline.core.objective.Objective;
import org.plumbline.core.optimize.Bpq;
import org.plumbline.core.optimize.Result;
import org.plumbline.core.optimize.StoppingRule;
import org.plumbline.core.problems.Problems;

/**
 * Paper B, Fig. 5: leave-one-out with BPQ and the squared penalty, by log₂ μ. Each retraining
 * starts from the weights learned on all patterns (section 3.5).
 */
public record CrossValidation(Sweep<Validated> sweep) {
  /** Both RMSEs, and the evaluations of the training on all examples and of its 30 retrainings. */
  public record Validated(double test, double leftOut, double evaluations) {}

  public static CrossValidation run(Lab lab) {
    List<Replicate> sets = lab.replicates(Problems::paperB, lab.size(40, 2), 1);
    StoppingRule rule = StoppingRule.PAPER_B.withMaxEvaluations(lab.size(20_000, 100));
    return new CrossValidation(
        lab.sweep("B, Fig. 5", sets, Penalties.exponents(lab), (on, e) -> validate(on, e, rule)));
  }

  public List<Claim> claims() {
    List<Double> regrets =
        sweep.runs().stream()
            .map(run -> regret(new Sweep<>(sweep.settings(), List.of(run))))
            .toList();
    Spread found = Spread.share(regrets, regret -> regret <= 1 + Claim.ALMOST);
    Spread typical = Spread.of(regret(sweep));
    return List.of(
        Claim.of("B-cross-validation", "Leave-one-out cross-validation finds mu (Fig. 5)")
            .quoting("minimized at almost the same penalty factor")
            .atLeast(Claim.ALWAYS, "share of data sets with test RMSE within 5% of the best", found)
            .atMost(1 + Claim.ALMOST, "test RMSE over the best, on the median curves", typical)
            .showing("the same on the worst data set", Spread.of(Collections.max(regrets))));
  }

  /** Returns the test RMSE at the μ that cross-validation picks, over the least one. */
  private static double regret(Sweep<Validated> sets) {
    return sets.median(sets.best(Validated::leftOut), Validated::test).value()
        / sets.median(sets.best(Validated::test), Validated::test).value();
  }

  static Validated validate(Replicate on, double exponent, StoppingRule rule) {
    double mu = StrictMath.pow(2, exponent);
    Result whole = Bpq.original().minimize(on.error().withPenalty(SQUARED, mu), on.start(), rule);
    double evaluations = (double) whole.work().evaluations();
    double squares = 0;
    for (int p = 0; p < on.patterns(); p++) {
      Replicate fold = on.leavingOut(p);
      Objective rest = fold.error().withPenalty(SQUARED, mu);
      Result end = Bpq.original().minimize(rest, whole.point(), rule);
      evaluations += (double) end.work().evaluations();
      squares += Math.pow(fold.problem().testRmse(end.point()), 2) / on.patterns();
    }
    return new Validated(on.problem().testRmse(whole.point()), Math.sqrt(squares), evaluations);
  }
}
