package org.plumbline.verification.papers.experiments;

import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleSupplier;
import java.util.function.LongFunction;
import org.plumbline.core.Seeds;
import org.plumbline.core.noise.CrossError;
import org.plumbline.core.noise.NoiseDistribution;
import org.plumbline.core.objective.Evaluator;
import org.plumbline.core.objective.Objective;
import org.plumbline.core.objective.WeightNoise;
import org.plumbline.core.optimize.Bpq;
import org.plumbline.core.optimize.StoppingRule;
import org.plumbline.core.problems.Problem;
import org.plumbline.core.problems.Problems;
import org.plumbline.verification.papers.claims.Spread;

/**
 * What eq. 33 saves on one network, in the gradient of the expected error under Gaussian noise.
 *
 * <p>The gradient is taken at the minimum of eq. 33, where paper A says that accuracy counts. There
 * eq. 33 misses the true gradient, which quadrature gives, by some distance b. The mean of n draws
 * of variance v misses it by √(v / n), so it is as accurate from n = v / b².
 */
public record Savings(String shape, int weights, GradientTimes times, List<SavingsLevel> levels) {
  private static final double[] SIGMAS = {0.01, 0.05, 0.2};

  /**
   * The accuracy at one σ, over several data sets.
   *
   * @param closedFormError b over the length of what the noise adds to the gradient
   * @param crossError the same for the gradient of error(z) at z = σ √N
   * @param plainDraws the independent draws that are as accurate as eq. 33
   * @param pairedDraws the same for draws in pairs w ± r, each pair counting as two
   */
  public record SavingsLevel(
      double sigma,
      Spread closedFormError,
      Spread crossError,
      Spread plainDraws,
      Spread pairedDraws) {}

  private record Accuracy(double closedForm, double cross, double plainDraws, double pairedDraws) {}

  /** The mean squared distance from the true gradient, of one draw and of one pair's mean. */
  private record Variances(double draw, double pair) {}

  static List<Savings> run(Lab lab) {
    return List.of(
        run(lab, "2-7-1x12", Problems::paperA2x7), run(lab, "6-20-1x80", Problems::paperA6x20));
  }

  private static Savings run(Lab lab, String shape, LongFunction<Problem> source) {
    List<SavingsLevel> levels =
        Arrays.stream(SIGMAS).mapToObj(sigma -> level(lab, shape, source, sigma)).toList();
    Problem problem = lab.problem(source, 0);
    return new Savings(
        shape, problem.network().weightCount(), GradientTimes.measure(lab, problem), levels);
  }

  private static SavingsLevel level(
      Lab lab, String shape, LongFunction<Problem> source, double sigma) {
    List<Accuracy> runs =
        lab.runs(
            "A, Monte Carlo on " + shape + " at sigma " + sigma,
            lab.size(10, 1),
            seed -> accuracy(lab, lab.problem(source, seed), seed, sigma));
    return new SavingsLevel(
        sigma,
        Spread.median(runs, Accuracy::closedForm),
        Spread.median(runs, Accuracy::cross),
        Spread.median(runs, Accuracy::plainDraws),
        Spread.median(runs, Accuracy::pairedDraws));
  }

  private static Accuracy accuracy(Lab lab, Problem problem, int seed, double sigma) {
    Objective error = lab.error(problem);
    Objective regularized = lab.error(problem).withNoise(WeightNoise.additive(sigma));
    StoppingRule rule = StoppingRule.PAPER_B.withMaxEvaluations(lab.size(5_000, 200));
    double[] weights = Bpq.original().minimize(regularized, lab.start(problem, seed), rule).point();
    double[] truth = GaussianMean.gradient(problem.network(), problem.training(), weights, sigma);
    Objective cross =
        CrossError.of(
            problem.network(), problem.training(), CrossError.armFor(problem.network(), sigma));
    double noiseShare = ArrayMath.distance(ArrayMath.gradient(error, weights), truth);
    double missed = ArrayMath.distance(ArrayMath.gradient(regularized, weights), truth);
    Variances variances =
        sample(error, weights, sigma, truth, lab.noiseSeed(seed), lab.size(1_000, 100));
    return new Accuracy(
        missed / noiseShare,
        ArrayMath.distance(ArrayMath.gradient(cross, weights), truth) / noiseShare,
        Math.ceil(variances.draw / (missed * missed)),
        2 * Math.ceil(variances.pair / (missed * missed)));
  }

  private static Variances sample(
      Objective error, double[] weights, double sigma, double[] truth, long seed, int pairs) {
    Evaluator evaluator = error.newEvaluator();
    DoubleSupplier noise = NoiseDistribution.GAUSSIAN.sampler(Seeds.stream(seed));
    double[] moved = new double[weights.length];
    double[] up = new double[weights.length];
    double[] down = new double[weights.length];
    double drawSquares = 0;
    double pairSquares = 0;
    for (int pair = 0; pair < pairs; pair++) {
      Arrays.setAll(moved, k -> weights[k] + sigma * noise.getAsDouble());
      evaluator.valueAndGradient(moved, up);
      Arrays.setAll(moved, k -> 2 * weights[k] - moved[k]);
      evaluator.valueAndGradient(moved, down);
      for (int k = 0; k < truth.length; k++) {
        double above = up[k] - truth[k];
        double below = down[k] - truth[k];
        drawSquares += (above * above + below * below) / 2;
        pairSquares += (above + below) * (above + below) / 4;
      }
    }
    return new Variances(drawSquares / pairs, pairSquares / pairs);
  }
}
