package org.plumbline.verification.papers.experiments;

import java.util.Collections;
import java.util.List;
import org.plumbline.core.objective.NetworkObjective;
import org.plumbline.core.objective.Penalty;
import org.plumbline.core.optimize.Bpq;
import org.plumbline.core.optimize.Result;
import org.plumbline.core.optimize.StoppingRule;
import org.plumbline.core.problems.Problems;
import org.plumbline.core.train.LeaveOneOut;

/** Paper B, Fig. 5: warm-started leave-one-out with BPQ and the squared penalty, by log₂ μ. */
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

  private static Validated validate(Replicate on, double exponent, StoppingRule rule) {
    NetworkObjective objective =
        on.error().withPenalty(Penalty.SQUARED, StrictMath.pow(2, exponent));
    Result whole = Bpq.original().minimize(objective, on.start(), rule);
    LeaveOneOut left = LeaveOneOut.run(objective, whole.point(), Bpq.original(), rule, 1);
    double evaluations = (double) (whole.work().evaluations() + left.evaluations());
    return new Validated(on.problem().testRmse(whole.point()), left.rmse(), evaluations);
  }
}
