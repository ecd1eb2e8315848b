package org.plumbline.verification.papers.experiments;

import java.util.List;
import org.plumbline.core.objective.NetworkObjective;
import org.plumbline.core.objective.Penalty;
import org.plumbline.core.optimize.Bpq;
import org.plumbline.core.optimize.Result;
import org.plumbline.core.optimize.StoppingRule;
import org.plumbline.core.problems.Problem;
import org.plumbline.core.problems.Problems;
import org.plumbline.core.train.LeaveOneOut;
import org.plumbline.verification.papers.claims.Claim;
import org.plumbline.verification.papers.claims.ClaimResult;
import org.plumbline.verification.papers.claims.Spread;

/**
 * Paper B, Fig. 5: warm-started leave-one-out cross-validation with BPQ and the squared penalty.
 * Curves are by log₂ μ, over data sets.
 *
 * @param evaluations those of the training on all examples and of its 30 retrainings
 */
public record CrossValidation(
    List<ClaimResult> findings,
    MeasuredCurve testRmse,
    MeasuredCurve validationRmse,
    MeasuredCurve evaluations) {
  private record DataSet(double[] test, double[] validation, double[] evaluations) {
    /** Returns the test RMSE at the μ that cross-validation picks, over the least one. */
    double regret() {
      return test[ArrayMath.indexOfLeast(validation)] / test[ArrayMath.indexOfLeast(test)];
    }
  }

  static CrossValidation run(Lab lab) {
    double[] exponents = PenaltySweep.exponents(lab);
    List<DataSet> sets = lab.runs("B, Fig. 5", lab.size(40, 2), k -> validate(lab, k, exponents));
    MeasuredCurve test = MeasuredCurve.medians("test", exponents, sets, DataSet::test);
    MeasuredCurve validation =
        MeasuredCurve.medians("leave-one-out", exponents, sets, DataSet::validation);
    ClaimResult finding =
        Claim.B_CROSS_VALIDATION.judge(
            Spread.share(sets, set -> set.regret() <= 1.05),
            Spread.exactly(
                test.y().get(validation.lowest()).value() / test.y().get(test.lowest()).value()),
            Spread.exactly(sets.stream().mapToDouble(DataSet::regret).max().orElseThrow()));
    return new CrossValidation(
        List.of(finding),
        test,
        validation,
        MeasuredCurve.medians("evaluations", exponents, sets, DataSet::evaluations));
  }

  private static DataSet validate(Lab lab, int number, double[] exponents) {
    Problem problem = lab.problem(Problems::paperB, number);
    StoppingRule rule = StoppingRule.PAPER_B.withMaxEvaluations(lab.size(20_000, 100));
    int count = exponents.length;
    DataSet set = new DataSet(new double[count], new double[count], new double[count]);
    for (int k = 0; k < count; k++) {
      NetworkObjective objective =
          lab.error(problem).withPenalty(Penalty.SQUARED, PenaltySweep.mu(exponents[k]));
      Result whole = Bpq.original().minimize(objective, lab.start(problem, number), rule);
      LeaveOneOut left = LeaveOneOut.run(objective, whole.point(), Bpq.original(), rule, 1);
      set.test[k] = problem.testRmse(whole.point());
      set.validation[k] = left.rmse();
      set.evaluations[k] = (double) (whole.work().evaluations() + left.evaluations());
    }
    return set;
  }
}
