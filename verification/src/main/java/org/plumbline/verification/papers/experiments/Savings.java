package org.plumbline.verification.papers.experiments;

import java.util.ArrayList;
import java.util.List;
import java.util.function.LongFunction;
import java.util.function.ToDoubleFunction;
import org.apache.commons.statistics.descriptive.Variance;
import org.plumbline.core.Progress;
import org.plumbline.core.internal.Vectors;
import org.plumbline.core.noise.CrossError;
import org.plumbline.core.noise.ExpectedError;
import org.plumbline.core.noise.NoiseDistribution;
import org.plumbline.core.objective.NetworkObjective;
import org.plumbline.core.objective.Objective;
import org.plumbline.core.optimize.Bpq;
import org.plumbline.core.optimize.StoppingRule;
import org.plumbline.core.problems.Problem;

/**
 * What eq. 33 saves on one network, in the gradient of the expected error under Gaussian noise.
 *
 * <p>The gradient is taken at the minimum of eq. 33, where paper A says that accuracy counts. There
 * eq. 33 misses the true gradient, which quadrature gives, by some distance b. The mean of n draws
 * of variance v misses it by √(v / n), so it is as accurate from n = v / b².
 */
public record Savings(String shape, int weights, GradientTimes times, List<SavingsLevel> levels) {
  private static final List<Double> SIGMAS = List.of(0.01, 0.05, 0.2);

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

  public static Savings run(Lab lab, String shape, LongFunction<Problem> source) {
    List<Replicate> seeds = lab.replicates(source, lab.size(10, 1), 1);
    Sweep<Accuracy> sweep =
        lab.sweep("A, Monte Carlo on " + shape, seeds, SIGMAS, (on, s) -> accuracy(lab, on, s));
    List<SavingsLevel> levels = new ArrayList<>();
    for (double sigma : SIGMAS) {
      levels.add(
          new SavingsLevel(
              sigma,
              sweep.median(sigma, Accuracy::closedForm),
              sweep.median(sigma, Accuracy::cross),
              sweep.median(sigma, Accuracy::plainDraws),
              sweep.median(sigma, Accuracy::pairedDraws)));
    }
    GradientTimes times = GradientTimes.measure(seeds.get(0), lab.size(15_000_000, 500_000));
    return new Savings(shape, seeds.get(0).start().length, times, levels);
  }

  private static Accuracy accuracy(Lab lab, Replicate on, double sigma) {
    StoppingRule rule = StoppingRule.PAPER_B.withMaxEvaluations(lab.size(5_000, 200));
    NetworkObjective noisy = on.regularized(sigma);
    double[] weights = Bpq.original().minimize(noisy, on.start(), rule).point();
    double[] truth = GaussianMean.gradient(on, weights, sigma);
    ToDoubleFunction<Objective> miss =
        f -> Vectors.distance(Replicate.gradient(f.newEvaluator(), weights), truth);
    int pairs = lab.size(1_000, 100);
    List<ExpectedError.Draws> entries =
        new ExpectedError(noisy, NoiseDistribution.GAUSSIAN, pairs, 1, Progress.NONE)
            .draw(weights, on.noiseSeed(), error -> moved -> Replicate.gradient(error, moved));
    double drawVariance = 0;
    double pairVariance = 0;
    for (ExpectedError.Draws entry : entries) {
      drawVariance +=
          Variance.of(entry.values().stream().mapToDouble(v -> v).toArray()).getAsDouble();
      pairVariance += pairs * entry.standardError() * entry.standardError();
    }
    double added = miss.applyAsDouble(on.error());
    double missed = miss.applyAsDouble(noisy);
    return new Accuracy(
        missed / added,
        miss.applyAsDouble(on.cross(CrossError.armFor(on.network(), sigma))) / added,
        Math.ceil(drawVariance / (missed * missed)),
        2 * Math.ceil(pairVariance / (missed * missed)));
  }
}
