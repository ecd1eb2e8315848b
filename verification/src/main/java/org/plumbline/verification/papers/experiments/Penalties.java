package org.plumbline.verification.papers.experiments;

import static org.plumbline.core.objective.Penalty.ABSOLUTE;
import static org.plumbline.core.objective.Penalty.NORMALIZED;
import static org.plumbline.core.objective.Penalty.SQUARED;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.plumbline.core.network.Patterns;
import org.plumbline.core.objective.Penalty;
import org.plumbline.core.optimize.Backpropagation;
import org.plumbline.core.optimize.Bpq;
import org.plumbline.core.problems.Problem;
import org.plumbline.core.problems.Problems;
import org.plumbline.verification.papers.claims.Claim;
import org.plumbline.verification.papers.claims.ClaimResult;
import org.plumbline.verification.papers.claims.Spread;
import org.plumbline.verification.papers.experiments.PenaltySweep.PenaltyRun;

/**
 * Paper B, Fig. 1 to 3: three penalties under BPQ and under BP. Ratios pair the runs that share a
 * data set and a start, and a run that does not converge costs its whole budget.
 *
 * @param examples the first data set's training examples
 * @param fits the true function, and what BPQ learns from them without and with a penalty
 */
public record Penalties(
    List<ClaimResult> findings,
    MeasuredCurve examples,
    List<MeasuredCurve> fits,
    OptimizerFigures bpq,
    OptimizerFigures bp) {
  /** log₂ of the "reasonably adequate penalty factor" at which speeds are compared. */
  private static final double ADEQUATE = -6;

  /** One quantity: a curve by log₂ μ for each penalty, and its level without one. */
  public record Figure(List<MeasuredCurve> penalties, Spread none) {}

  /** One optimizer's figures, at a budget of evaluations. */
  public record OptimizerFigures(
      int budget, Figure testRmse, Figure evaluations, Figure converged) {}

  static Penalties run(Lab lab) {
    List<Problem> problems =
        IntStream.range(0, lab.size(20, 1))
            .mapToObj(k -> lab.problem(Problems::paperB, k))
            .toList();
    int bpqBudget = lab.size(20_000, 500);
    int bpBudget = lab.size(50_000, 500);
    PenaltySweep bpq = new PenaltySweep(lab, problems, Bpq.original(), bpqBudget, "B, Fig. 2");
    PenaltySweep bp =
        new PenaltySweep(lab, problems, Backpropagation.standard(), bpBudget, "B, Fig. 3");
    List<PenaltyRun> patientBp =
        lab.runs(
            "B, BP to convergence",
            bp.runs(),
            run -> bp.trial(run, SQUARED, PenaltySweep.mu(ADEQUATE), lab.size(1_000_000, 10_000)));
    List<ClaimResult> findings = new ArrayList<>(speed(bpq, patientBp));
    findings.addAll(quality(bpq, bp, problems.size()));
    Problem first = problems.get(0);
    return new Penalties(
        List.copyOf(findings),
        examples(first.training()),
        List.of(
            MeasuredCurve.function(
                "true function", ArrayMath.grid(-4, 4, 400), Problems::paperBFunction),
            fit("no penalty", first, bpq.withoutPenalty().get(0)),
            fit("squared, mu = 2^-6", first, bpq.at(SQUARED, ADEQUATE).get(0))),
        comparison(bpq, bpqBudget),
        comparison(bp, bpBudget));
  }

  private static List<ClaimResult> speed(PenaltySweep bpq, List<PenaltyRun> bp) {
    List<PenaltyRun> squared = bpq.at(SQUARED, ADEQUATE);
    return List.of(
        Claim.B_CONVERGES.judge(
            converged(bpq.from(SQUARED, Double.NEGATIVE_INFINITY)),
            Spread.median(squared, PenaltyRun::iterations)),
        Claim.B_20X_BP.judge(
            ratio(bp, squared, PenaltyRun::cost),
            ratio(bp, squared, trial -> trial.cost() + trial.curvatures())),
        Claim.B_20X_BPQ.judge(
            ratio(bpq.at(NORMALIZED, ADEQUATE), squared, PenaltyRun::cost),
            ratio(bpq.at(ABSOLUTE, ADEQUATE), squared, PenaltyRun::cost),
            ratio(bpq.withoutPenalty(), squared, PenaltyRun::cost)),
        Claim.B_ABSOLUTE.judge(
            converged(bpq.from(ABSOLUTE, -8)), converged(bpq.at(ABSOLUTE, -14))));
  }

  private static List<ClaimResult> quality(PenaltySweep bpq, PenaltySweep bp, int dataSets) {
    List<PenaltyRun> none = bpq.withoutPenalty();
    IntToDoubleFunction others =
        k -> Math.max(bpq.unsteadiness(SQUARED, k), bpq.unsteadiness(ABSOLUTE, k));
    return List.of(
        Claim.B_GENERALIZATION.judge(
            testRmse(best(bpq, SQUARED)),
            ratio(best(bpq, SQUARED), none, PenaltyRun::testRmse),
            ratio(best(bpq, ABSOLUTE), none, PenaltyRun::testRmse),
            ratio(best(bpq, NORMALIZED), none, PenaltyRun::testRmse)),
        Claim.B_NORMALIZED.judge(
            converged(bpq.at(NORMALIZED, -4)),
            median(dataSets, k -> bpq.unsteadiness(NORMALIZED, k) / others.applyAsDouble(k))),
        Claim.B_BP_STEADIER.judge(
            median(
                dataSets, k -> bp.unsteadiness(NORMALIZED, k) / bpq.unsteadiness(NORMALIZED, k))),
        Claim.B_EARLY_STOPPING.judge(
            testRmse(bp.withoutPenalty()),
            ratio(bp.withoutPenalty(), none, PenaltyRun::testRmse),
            ratio(bp.withoutPenalty(), none, PenaltyRun::trainingRmse)));
  }

  /** Returns the trials at the μ whose median test RMSE is least. */
  private static List<PenaltyRun> best(PenaltySweep sweep, Penalty penalty) {
    MeasuredCurve curve = sweep.curve(penalty, Penalties::testRmse);
    return sweep.at(penalty, curve.x().get(curve.lowest()));
  }

  private static OptimizerFigures comparison(PenaltySweep sweep, int budget) {
    return new OptimizerFigures(
        budget,
        sweep.figure(Penalties::testRmse),
        sweep.figure(trials -> Spread.median(trials, PenaltyRun::cost)),
        sweep.figure(Penalties::converged));
  }

  private static Spread converged(List<PenaltyRun> trials) {
    return Spread.share(trials, PenaltyRun::converged);
  }

  private static Spread testRmse(List<PenaltyRun> trials) {
    return Spread.median(trials, PenaltyRun::testRmse);
  }

  private static Spread ratio(
      List<PenaltyRun> above, List<PenaltyRun> below, ToDoubleFunction<PenaltyRun> figure) {
    return median(
        above.size(), k -> figure.applyAsDouble(above.get(k)) / figure.applyAsDouble(below.get(k)));
  }

  private static Spread median(int count, IntToDoubleFunction figure) {
    return Spread.of(IntStream.range(0, count).mapToDouble(figure).toArray());
  }

  private static MeasuredCurve examples(Patterns patterns) {
    return MeasuredCurve.of(
        "training examples",
        IntStream.range(0, patterns.count()).mapToDouble(p -> patterns.input(p, 0)).toArray(),
        p -> Spread.exactly(patterns.target(p, 0)));
  }

  private static MeasuredCurve fit(String name, Problem problem, PenaltyRun trial) {
    return MeasuredCurve.function(
        name,
        ArrayMath.grid(-4, 4, 400),
        x -> problem.network().predict(trial.weights(), new double[] {x})[0]);
  }
}
