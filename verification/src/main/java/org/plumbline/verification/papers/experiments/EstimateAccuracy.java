package org.plumbline.verification.papers.experiments;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import org.plumbline.core.noise.CrossError;
import org.plumbline.core.objective.NetworkEvaluator;
import org.plumbline.core.optimize.Result;
import org.plumbline.core.optimize.StopReason;
import org.plumbline.core.optimize.StoppingRule;
import org.plumbline.core.problems.Problem;
import org.plumbline.core.problems.Problems;
import org.plumbline.verification.papers.Estimates;
import org.plumbline.verification.papers.claims.Claim;
import org.plumbline.verification.papers.claims.ClaimResult;

/**
 * Paper A, Fig. 2: error(z) against its estimate by eq. 29, per pattern.
 *
 * @param panels 1-3-1 near the origin and at a minimum, then the same for 6-20-1
 */
public record EstimateAccuracy(List<ClaimResult> findings, List<AccuracyCurves> panels) {
  private static final double[] ARMS = ArrayMath.grid(0, 4, 32);
  private static final double MINIMUM = 0.0005;

  /**
   * One network at one kind of point.
   *
   * @param leftOut the runs that did not reach E = 0.0005 within their budget
   */
  public record AccuracyCurves(
      String name,
      MeasuredCurve exact,
      MeasuredCurve estimate,
      MeasuredCurve relativeError,
      int leftOut) {}

  private record EstimatePair(double[] exact, double[] estimate) {
    double[] relativeError() {
      return IntStream.range(0, exact.length)
          .mapToDouble(k -> Math.abs(estimate[k] / exact[k] - 1))
          .toArray();
    }
  }

  private record AccuracyRun(EstimatePair origin, EstimatePair minimum, boolean reached) {}

  static EstimateAccuracy run(Lab lab) {
    List<AccuracyCurves> panels = new ArrayList<>(panels(lab, "1-3-1", Problems::paperA1x3));
    panels.addAll(panels(lab, "6-20-1", Problems::paperA6x20));
    MeasuredCurve atMinimum = panels.get(3).relativeError;
    return new EstimateAccuracy(
        List.of(
            Claim.A_ORIGIN.judge(
                panels.get(2).relativeError.at(1), panels.get(0).relativeError.at(1)),
            Claim.A_MINIMUM.judge(atMinimum.at(1), atMinimum.at(0.25))),
        List.copyOf(panels));
  }

  private static List<AccuracyCurves> panels(Lab lab, String shape, LongFunction<Problem> source) {
    List<AccuracyRun> trials =
        lab.runs("A, Fig. 2, " + shape, lab.size(20, 2), seed -> trial(lab, source, seed));
    List<EstimatePair> minima =
        trials.stream().filter(AccuracyRun::reached).map(AccuracyRun::minimum).toList();
    return List.of(
        panel(shape + " near the origin", trials.stream().map(AccuracyRun::origin).toList(), 0),
        panel(shape + " at a minimum", minima, trials.size() - minima.size()));
  }

  private static AccuracyCurves panel(String name, List<EstimatePair> runs, int leftOut) {
    return new AccuracyCurves(
        name,
        MeasuredCurve.medians("error(z)", ARMS, runs, EstimatePair::exact),
        MeasuredCurve.medians("eq. 29", ARMS, runs, EstimatePair::estimate),
        MeasuredCurve.medians(name, ARMS, runs, EstimatePair::relativeError),
        leftOut);
  }

  private static AccuracyRun trial(Lab lab, LongFunction<Problem> source, int seed) {
    Problem problem = lab.problem(source, seed);
    int patterns = problem.training().count();
    double[] start = lab.start(problem, seed);
    StoppingRule rule =
        StoppingRule.PAPER_B
            .withTargetValue(MINIMUM * patterns)
            .withMaxEvaluations(lab.size(200_000, 10_000));
    Result descent = new SteadyDescent(patterns).minimize(lab.error(problem), start, rule);
    return new AccuracyRun(
        compare(lab, problem, start),
        compare(lab, problem, descent.point()),
        descent.reason() == StopReason.TARGET_REACHED);
  }

  private static EstimatePair compare(Lab lab, Problem problem, double[] weights) {
    int patterns = problem.training().count();
    NetworkEvaluator evaluator = lab.error(problem).newEvaluator();
    double error = evaluator.value(weights);
    double[] diagonal = new double[weights.length];
    evaluator.hessianDiagonal(diagonal);
    return new EstimatePair(
        Arrays.stream(ARMS)
            .mapToObj(z -> CrossError.of(problem.network(), problem.training(), z))
            .mapToDouble(cross -> cross.newEvaluator().value(weights) / patterns)
            .toArray(),
        Arrays.stream(ARMS).map(z -> Estimates.cross(error, diagonal, z) / patterns).toArray());
  }
}
