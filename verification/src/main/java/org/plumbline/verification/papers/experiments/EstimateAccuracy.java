package org.plumbline.verification.papers.experiments;

import java.util.List;
import java.util.function.LongFunction;
import org.plumbline.core.objective.NetworkEvaluator;
import org.plumbline.core.optimize.Result;
import org.plumbline.core.optimize.StoppingRule;
import org.plumbline.core.problems.Problem;
import org.plumbline.verification.papers.Estimates;

/**
 * Paper A, Fig. 2: error(z) against its estimate by eq. 29 on one network, by z.
 *
 * @param minimum of the runs that reached E = 0.0005 per pattern within their budget
 */
public record EstimateAccuracy(String shape, Sweep<Estimated> origin, Sweep<Estimated> minimum) {
  private static final double MINIMUM = 0.0005;
  private static final List<Double> ARMS = Sweep.steps(0, 4, 32);

  /** Both quantities, per pattern. */
  public record Estimated(double exact, double estimate) {
    public double error() {
      return Math.abs(estimate / exact - 1);
    }
  }

  public static EstimateAccuracy run(Lab lab, String shape, LongFunction<Problem> source) {
    String task = "A, Fig. 2, " + shape;
    List<Replicate> starts = lab.replicates(source, lab.size(20, 2), 1);
    List<Replicate> minima =
        lab.each(task, starts, on -> descend(on, lab.size(200_000, 10_000))).stream()
            .filter(end -> end.perPattern(end.error(), end.start()) <= MINIMUM)
            .toList();
    return new EstimateAccuracy(
        shape,
        lab.sweep(task + " near the origin", starts, ARMS, EstimateAccuracy::compare),
        lab.sweep(task + " at a minimum", minima, ARMS, EstimateAccuracy::compare));
  }

  public static List<Claim> claims(EstimateAccuracy small, EstimateAccuracy large) {
    return List.of(
        Claim.of("A-origin", "Eq. 29 is accurate near the origin (Fig. 2)")
            .quoting("the estimation is surprisingly good")
            .atMost(Claim.ALMOST, "relative error at z = 1 on 6-20-1", error(large.origin, 1))
            .atMost(Claim.ALMOST, "the same on 1-3-1", error(small.origin, 1)),
        Claim.of("A-minimum", "At a minimum of E it is accurate only for small z (Fig. 2)")
            .quoting("only valid for moderate variances in the minimum of E")
            .above(Claim.ALMOST, "relative error at z = 1 on 6-20-1", error(large.minimum, 1))
            .atMost(Claim.ALMOST, "the same at z = 0.25", error(large.minimum, 0.25)));
  }

  private static Spread error(Sweep<Estimated> sweep, double z) {
    return sweep.median(z, Estimated::error);
  }

  private static Replicate descend(Replicate on, int budget) {
    StoppingRule rule = StoppingRule.PAPER_B.withTargetValue(MINIMUM * on.patterns());
    Result end = on.descent().minimize(on.error(), on.start(), rule.withMaxEvaluations(budget));
    return on.from(end.point());
  }

  private static Estimated compare(Replicate at, double z) {
    NetworkEvaluator evaluator = at.error().newEvaluator();
    double error = evaluator.value(at.start());
    double[] diagonal = new double[at.start().length];
    evaluator.hessianDiagonal(diagonal);
    double estimate = Estimates.cross(error, diagonal, z) / at.patterns();
    return new Estimated(at.perPattern(at.cross(z), at.start()), estimate);
  }
}
