package org.plumbline.verification.papers.internal.experiments;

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
import org.plumbline.verification.papers.internal.claims.Claim;
import org.plumbline.verification.papers.internal.claims.Finding;

/**
 * Paper A, Fig. 2: error(z) against its estimate by eq. 29, per pattern.
 *
 * @param panels 1-3-1 near the origin and at a minimum, then the same for 6-20-1
 */
public record EstimateAccuracy(List<Finding> findings, List<Panel> panels) {
  private static final double[] ARMS = Vectors.grid(0, 4, 32);
  private static final double MINIMUM = 0.0005;

  /**
   * One network at one kind of point.
   *
   * @param leftOut the runs that did not reach E = 0.0005 within their budget
   */
  public record Panel(String name, Curve exact, Curve estimate, Curve relativeError, int leftOut) {}

  private record Comparison(double[] exact, double[] estimate) {
    double[] relativeError() {
      return IntStream.range(0, exact.length)
          .mapToDouble(k -> Math.abs(estimate[k] / exact[k] - 1))
          .toArray();
    }
  }

  private record Trial(Comparison origin, Comparison minimum, boolean reached) {}

  static EstimateAccuracy run(Lab lab) {
    List<Panel> panels = new ArrayList<>(panels(lab, "1-3-1", Problems::paperA1x3));
    panels.addAll(panels(lab, "6-20-1", Problems::paperA6x20));
    Curve atMinimum = panels.get(3).relativeError;
    return new EstimateAccuracy(
        List.of(
            Claim.A_ORIGIN.judge(
                panels.get(2).relativeError.at(1), panels.get(0).relativeError.at(1)),
            Claim.A_MINIMUM.judge(atMinimum.at(1), atMinimum.at(0.25))),
        List.copyOf(panels));
  }

  private static List<Panel> panels(Lab lab, String shape, LongFunction<Problem> source) {
    List<Trial> trials =
        lab.runs("A, Fig. 2, " + shape, lab.size(20, 2), seed -> trial(lab, source, seed));
    List<Comparison> minima = trials.stream().filter(Trial::reached).map(Trial::minimum).toList();
    return List.of(
        panel(shape + " near the origin", trials.stream().map(Trial::origin).toList(), 0),
        panel(shape + " at a minimum", minima, trials.size() - minima.size()));
  }

  private static Panel panel(String name, List<Comparison> runs, int leftOut) {
    return new Panel(
        name,
        Curve.medians("error(z)", ARMS, runs, Comparison::exact),
        Curve.medians("eq. 29", ARMS, runs, Comparison::estimate),
        Curve.medians(name, ARMS, runs, Comparison::relativeError),
        leftOut);
  }

  private static Trial trial(Lab lab, LongFunction<Problem> source, int seed) {
    Problem problem = lab.problem(source, seed);
    int patterns = problem.training().count();
    double[] start = lab.start(problem, seed);
    StoppingRule rule =
        StoppingRule.DEFAULT
            .withTargetValue(MINIMUM * patterns)
            .withMaxEvaluations(lab.size(200_000, 10_000));
    Result descent = new SteadyDescent(patterns).minimize(lab.error(problem), start, rule);
    return new Trial(
        compare(lab, problem, start),
        compare(lab, problem, descent.point()),
        descent.reason() == StopReason.TARGET_REACHED);
  }

  private static Comparison compare(Lab lab, Problem problem, double[] weights) {
    int patterns = problem.training().count();
    NetworkEvaluator evaluator = lab.error(problem).newEvaluator();
    double error = evaluator.value(weights);
    double[] diagonal = new double[weights.length];
    evaluator.hessianDiagonal(diagonal);
    return new Comparison(
        Arrays.stream(ARMS)
            .mapToObj(z -> CrossError.of(problem.network(), problem.training(), z))
            .mapToDouble(cross -> cross.newEvaluator().value(weights) / patterns)
            .toArray(),
        Arrays.stream(ARMS).map(z -> Estimates.cross(error, diagonal, z) / patterns).toArray());
  }
}
