package org.plumbline.verification.papers.experiments;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.statistics.descriptive.StandardDeviation;
import org.plumbline.core.objective.Penalty;
import org.plumbline.core.optimize.Optimizer;
import org.plumbline.core.optimize.Result;
import org.plumbline.core.optimize.StoppingRule;
import org.plumbline.core.problems.Problem;
import org.plumbline.verification.papers.claims.Spread;

/** One optimizer on paper B's problem, with each penalty at each μ, from every start. */
final class PenaltySweep {
  /** Starts on each data set. The spread between them is what "unstable" means. */
  static final int STARTS = 2;

  /**
   * One minimization.
   *
   * @param cost its evaluations, or the whole budget if it did not converge
   */
  record PenaltyRun(
      boolean converged,
      double iterations,
      double cost,
      double curvatures,
      double trainingRmse,
      double testRmse,
      double[] weights) {}

  private final Lab lab;
  private final List<Problem> problems;
  private final Optimizer optimizer;
  private final double[] exponents;
  private final List<PenaltyRun> trials;

  PenaltySweep(Lab lab, List<Problem> problems, Optimizer optimizer, int budget, String task) {
    this.lab = lab;
    this.problems = problems;
    this.optimizer = optimizer;
    exponents = exponents(lab);
    int settings = Penalty.values().length * exponents.length;
    trials =
        lab.runs(
            task,
            (settings + 1) * runs(),
            index -> {
              int setting = index / runs();
              Penalty penalty = Penalty.values()[setting % Penalty.values().length];
              double mu =
                  setting == settings ? 0 : mu(exponents[setting / Penalty.values().length]);
              return trial(index % runs(), penalty, mu, budget);
            });
  }

  /** Returns log₂ μ for the paper's μ from 2⁰ to 2⁻¹⁹, or every second one in a quick run. */
  static double[] exponents(Lab lab) {
    int step = lab.size(1, 2);
    return IntStream.iterate(0, e -> e > -20, e -> e - step).asDoubleStream().toArray();
  }

  static double mu(double exponent) {
    return Math.scalb(1.0, (int) exponent);
  }

  static String name(Penalty penalty) {
    return penalty.name().toLowerCase(Locale.ROOT);
  }

  int runs() {
    return problems.size() * STARTS;
  }

  PenaltyRun trial(int run, Penalty penalty, double mu, int budget) {
    Problem problem = problems.get(run / STARTS);
    Result result =
        optimizer.minimize(
            lab.error(problem).withPenalty(penalty, mu),
            lab.start(problem, run),
            StoppingRule.PAPER_B.withMaxEvaluations(budget));
    return new PenaltyRun(
        result.converged(),
        (double) result.iterations(),
        result.converged() ? (double) result.work().evaluations() : budget,
        (double) result.work().curvatures(),
        problem.trainingRmse(result.point()),
        problem.testRmse(result.point()),
        result.point());
  }

  List<PenaltyRun> at(Penalty penalty, double exponent) {
    int row = ArrayMath.boxed(exponents).indexOf(exponent);
    int setting = row * Penalty.values().length + List.of(Penalty.values()).indexOf(penalty);
    return trials.subList(setting * runs(), (setting + 1) * runs());
  }

  /** Returns the trials of every μ from 2 to this power upward. */
  List<PenaltyRun> from(Penalty penalty, double leastExponent) {
    return Arrays.stream(exponents)
        .filter(exponent -> exponent >= leastExponent)
        .boxed()
        .flatMap(exponent -> at(penalty, exponent).stream())
        .toList();
  }

  List<PenaltyRun> withoutPenalty() {
    return trials.subList(trials.size() - runs(), trials.size());
  }

  MeasuredCurve curve(Penalty penalty, Function<List<PenaltyRun>, Spread> figure) {
    return MeasuredCurve.of(name(penalty), exponents, k -> figure.apply(at(penalty, exponents[k])));
  }

  /** Returns a figure by log₂ μ for each penalty, and without one. */
  Penalties.Figure figure(Function<List<PenaltyRun>, Spread> figure) {
    return new Penalties.Figure(
        Stream.of(Penalty.values()).map(penalty -> curve(penalty, figure)).toList(),
        figure.apply(withoutPenalty()));
  }

  /** Returns the deviation of ln(test RMSE) between one data set's starts, averaged over μ. */
  double unsteadiness(Penalty penalty, int dataSet) {
    return Arrays.stream(exponents)
        .mapToObj(e -> at(penalty, e).subList(dataSet * STARTS, (dataSet + 1) * STARTS))
        .map(starts -> starts.stream().mapToDouble(trial -> StrictMath.log(trial.testRmse)))
        .mapToDouble(logs -> StandardDeviation.of(logs.toArray()).getAsDouble())
        .average()
        .orElseThrow();
  }
}
