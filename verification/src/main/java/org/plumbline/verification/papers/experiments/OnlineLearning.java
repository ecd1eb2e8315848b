package org.plumbline.verification.papers.experiments;

import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.plumbline.core.noise.CrossError;
import org.plumbline.core.noise.NoiseTraining;
import org.plumbline.core.noise.NoiseTraining.Method;
import org.plumbline.core.noise.RateSchedule;
import org.plumbline.core.objective.Evaluator;
import org.plumbline.core.objective.NetworkObjective;
import org.plumbline.core.objective.WeightNoise;
import org.plumbline.core.optimize.Bpq;
import org.plumbline.core.optimize.StoppingRule;
import org.plumbline.core.problems.Problem;
import org.plumbline.core.problems.Problems;
import org.plumbline.verification.papers.claims.Claim;
import org.plumbline.verification.papers.claims.ClaimResult;
import org.plumbline.verification.papers.claims.Spread;

/**
 * Paper A, Fig. 3: the stochastic and the on-line deterministic algorithm on 2-7-1 at σ = 0.2. A
 * run fails when it ends with a higher error(z) than the network of zero weights has.
 *
 * @param panels the learning curves at each of the paper's three rates
 * @param finalErrors each method's last error(z) per pattern, by initial rate
 * @param failures each method's share of failed runs, by initial rate
 */
public record OnlineLearning(
    List<ClaimResult> findings,
    List<LearningCurves> panels,
    List<MeasuredCurve> finalErrors,
    List<MeasuredCurve> failures) {
  private static final double SIGMA = 0.2;
  private static final double[] RATES = {0.02, 0.06, 0.08, 0.12, 0.16, 0.2, 0.24, 0.32};
  private static final double[] PAPER_RATES = Arrays.copyOf(RATES, 3);
  private static final int EPOCHS = 300;
  private static final int HELD_EPOCHS = 100;
  private static final int STRIDE = 5;
  private static final double[] RECORDED = ArrayMath.grid(0, EPOCHS, EPOCHS / STRIDE);

  /** E and error(z) per pattern, by epoch, for the deterministic and the stochastic method. */
  public record LearningCurves(
      double rate, List<MeasuredCurve> errors, List<MeasuredCurve> crossErrors) {}

  private record LearningRun(
      Method method, double rate, double[] errors, double[] cross, boolean failed, double[] end) {
    double last() {
      return cross[cross.length - 1];
    }
  }

  /** Every method at every rate, on one data set from one start. */
  private record LearningRuns(
      List<LearningRun> trials, double stochasticSigma, double deterministicSigma) {
    LearningRun trial(Method method, double rate) {
      return find(trials, method, rate);
    }

    double stochasticOverDeterministic(double rate) {
      return trial(Method.STOCHASTIC, rate).last() / trial(Method.DETERMINISTIC, rate).last();
    }
  }

  static OnlineLearning run(Lab lab) {
    List<LearningRuns> seeds = lab.runs("A, Fig. 3", lab.size(30, 1), seed -> seed(lab, seed));
    List<ClaimResult> findings =
        List.of(
            Claim.A_RESTORATION.judge(
                failed(seeds, Method.STOCHASTIC_UNRESTORED, PAPER_RATES),
                failed(seeds, Method.STOCHASTIC, PAPER_RATES)),
            Claim.A_STOCHASTIC.judge(
                Spread.median(seeds, s -> s.stochasticOverDeterministic(0.08))),
            Claim.A_STABILITY.judge(
                Spread.share(seeds, s -> s.stochasticOverDeterministic(0.24) > 1),
                failed(seeds, Method.STOCHASTIC, 0.32),
                failed(seeds, Method.DETERMINISTIC, 0.32)),
            Claim.A_VARIANCE.judge(
                Spread.median(seeds, s -> s.stochasticSigma / SIGMA),
                Spread.median(seeds, s -> s.stochasticSigma / s.deterministicSigma)));
    return new OnlineLearning(
        findings,
        Arrays.stream(PAPER_RATES).mapToObj(rate -> panel(seeds, rate)).toList(),
        Stream.of(Method.values()).map(m -> byRate(seeds, m, LearningRun::last)).toList(),
        Stream.of(Method.values())
            .map(m -> MeasuredCurve.of(name(m), RATES, k -> failed(seeds, m, RATES[k])))
            .toList());
  }

  private static LearningRuns seed(Lab lab, int seed) {
    Problem problem = lab.problem(Problems::paperA2x7, seed);
    List<LearningRun> trials =
        Stream.of(Method.values())
            .flatMap(m -> Arrays.stream(RATES).mapToObj(rate -> train(lab, problem, seed, m, rate)))
            .toList();
    return new LearningRuns(
        trials,
        apparentSigma(lab.error(problem), find(trials, Method.STOCHASTIC, 0.08).end),
        apparentSigma(lab.error(problem), find(trials, Method.DETERMINISTIC, 0.08).end));
  }

  private static LearningRun train(Lab lab, Problem problem, int seed, Method method, double rate) {
    int patterns = problem.training().count();
    double z = CrossError.armFor(problem.network(), SIGMA);
    Evaluator cross = CrossError.of(problem.network(), problem.training(), z).newEvaluator();
    Evaluator plain = lab.error(problem).newEvaluator();
    double[][] history = new double[RECORDED.length][];
    history[0] = lab.start(problem, seed);
    double decay = StrictMath.pow(0.01, 1.0 / (EPOCHS - HELD_EPOCHS));
    NoiseTraining.Result result =
        NoiseTraining.of(
                lab.error(problem).withNoise(WeightNoise.additive(SIGMA)),
                new RateSchedule(rate, HELD_EPOCHS, decay, EPOCHS))
            .withMethod(method)
            .run(
                history[0],
                lab.noiseSeed(seed),
                (weights, epochs) -> history[(epochs + STRIDE - 1) / STRIDE] = weights);
    int valid = result.epochs() / STRIDE;
    double[] crossErrors = along(history, valid, cross, patterns);
    boolean failed =
        crossErrors[RECORDED.length - 1] > cross.value(new double[history[0].length]) / patterns;
    return new LearningRun(
        method,
        rate,
        along(history, valid, plain, patterns),
        crossErrors,
        failed,
        result.weights());
  }

  /** After a divergence or an overflow the error counts as infinite. */
  private static double[] along(double[][] history, int valid, Evaluator error, int patterns) {
    return IntStream.range(0, history.length)
        .mapToDouble(k -> k <= valid ? error.value(history[k]) / patterns : Double.NaN)
        .map(value -> Double.isNaN(value) ? Double.POSITIVE_INFINITY : value)
        .toArray();
  }

  /** Bisects for the σ, within a factor of 8, whose minimum near these weights has their E. */
  private static double apparentSigma(NetworkObjective error, double[] weights) {
    Evaluator plain = error.newEvaluator();
    double reached = plain.value(weights);
    double sigma = SIGMA;
    for (double factor = Math.sqrt(8); factor > 1.002; factor = Math.sqrt(factor)) {
      double[] minimum =
          Bpq.original()
              .minimize(
                  error.withNoise(WeightNoise.additive(sigma)),
                  weights,
                  StoppingRule.PAPER_B.withMeanSquareGradient(1e-10))
              .point();
      sigma = plain.value(minimum) < reached ? sigma * factor : sigma / factor;
    }
    return sigma;
  }

  private static LearningCurves panel(List<LearningRuns> seeds, double rate) {
    List<Method> methods = List.of(Method.DETERMINISTIC, Method.STOCHASTIC);
    return new LearningCurves(
        rate,
        methods.stream()
            .map(m -> MeasuredCurve.medians(name(m), RECORDED, seeds, s -> s.trial(m, rate).errors))
            .toList(),
        methods.stream()
            .map(m -> MeasuredCurve.medians(name(m), RECORDED, seeds, s -> s.trial(m, rate).cross))
            .toList());
  }

  private static MeasuredCurve byRate(
      List<LearningRuns> seeds, Method method, ToDoubleFunction<LearningRun> figure) {
    return MeasuredCurve.of(
        name(method),
        RATES,
        k -> Spread.median(seeds, s -> figure.applyAsDouble(s.trial(method, RATES[k]))));
  }

  private static Spread failed(List<LearningRuns> seeds, Method method, double... rates) {
    return Spread.share(
        seeds.stream()
            .flatMap(s -> Arrays.stream(rates).mapToObj(rate -> s.trial(method, rate)))
            .toList(),
        LearningRun::failed);
  }

  private static LearningRun find(List<LearningRun> trials, Method method, double rate) {
    return trials.stream()
        .filter(t -> t.method == method && t.rate == rate)
        .findAny()
        .orElseThrow();
  }

  private static String name(Method method) {
    return switch (method) {
      case DETERMINISTIC -> "deterministic";
      case STOCHASTIC -> "stochastic";
      case STOCHASTIC_UNRESTORED -> "without restoration";
    };
  }
}
