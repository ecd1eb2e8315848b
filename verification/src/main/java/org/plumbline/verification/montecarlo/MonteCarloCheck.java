package org.plumbline.verification.montecarlo;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.statistics.distribution.TDistribution;
import org.plumbline.core.Seeds;
import org.plumbline.core.internal.Require;
import org.plumbline.verification.Verdict;

/**
 * Checks that a closed form equals an expectation, at a stated false-alarm rate.
 *
 * <pre>{@code
 * MonteCarloCheck.defaults().mean(0.25, r -> r.nextDouble() * r.nextDouble()).assertCorrect();
 * }</pre>
 *
 * <p>A claim is wrong if it is further from the mean of n draws than c standard errors plus the
 * allowance. With t Student's quantile at the rate, shared among the entries by Bonferroni's rule,
 * and γ the draws' skewness, c = t + |γ| (2t² + 1) / (6√n): the first term of the Cornish-Fisher
 * expansion of a studentized mean. Where that term passes t / 2, a few draws carry the mean and the
 * expansion fails; c is then Chebyshev's 1 / √rate.
 *
 * <p>Draws must be independent, with a finite variance. To reduce variance, let one draw be the
 * mean of an antithetic pair or of a whole design. No sample can speak for an event too rare to be
 * in it, so draws that are all equal never make a claim wrong. Instances are immutable.
 */
public record MonteCarloCheck(int draws, double rate, double absolute, double relative, long seed) {
  /** The fewest draws: fewer give no usable skewness. */
  public static final int LEAST_DRAWS = 8;

  /** A claim is confirmed only if a fault of this share of it would have shown. */
  private static final double COARSEST = 0.5;

  /** Allowed for the rounding of the closed form and of the draws. */
  private static final double ROUNDING = 1e-12;

  public MonteCarloCheck {
    Require.atLeast("draws", draws, LEAST_DRAWS);
    Require.nonNegative("allowance", absolute);
    Require.nonNegative("relative allowance", relative);
    String message = "the false-alarm rate must be between 0 and 1, but is %s";
    Require.that(rate > 0 && rate < 1, message, rate);
  }

  /** Returns the check with 100,000 draws, a false-alarm rate of 1e-6, no allowance and seed 1. */
  public static MonteCarloCheck defaults() {
    return new MonteCarloCheck(100_000, 1e-6, 0, 0, 1);
  }

  public MonteCarloCheck withDraws(int count) {
    return new MonteCarloCheck(count, rate, absolute, relative, seed);
  }

  /** Sets the chance that any entry is called wrong when all are right. */
  public MonteCarloCheck withFalseAlarmRate(double newRate) {
    return new MonteCarloCheck(draws, newRate, absolute, relative, seed);
  }

  /** Allows each entry a known bias of this size, such as the remainder of a series. */
  public MonteCarloCheck withAllowance(double bias) {
    return new MonteCarloCheck(draws, rate, bias, relative, seed);
  }

  /** Allows each entry a known bias of this share of its claim, on top of the absolute one. */
  public MonteCarloCheck withRelativeAllowance(double share) {
    return new MonteCarloCheck(draws, rate, absolute, share, seed);
  }

  /** Seeds the stream that the draws are given. */
  public MonteCarloCheck withSeed(long newSeed) {
    return new MonteCarloCheck(draws, rate, absolute, relative, newSeed);
  }

  /** Checks that {@code claimed} is the expectation of {@code draw}. */
  public MonteCarloReport mean(double claimed, ToDoubleFunction<UniformRandomProvider> draw) {
    return means(new double[] {claimed}, random -> new double[] {draw.applyAsDouble(random)});
  }

  /**
   * Checks that {@code claimed} is the expectation of {@code draw}, entry by entry.
   *
   * @throws IllegalArgumentException if a draw is not finite or has another length
   */
  public MonteCarloReport means(double[] claimed, Function<UniformRandomProvider, double[]> draw) {
    double[] claims = claimed.clone();
    Moments[] moments = new Moments[Require.atLeast("the number of claims", claims.length, 1)];
    Arrays.setAll(moments, k -> new Moments());
    UniformRandomProvider random = Seeds.stream(seed);
    for (int done = 1; done <= draws; done++) {
      double[] values = Require.finite("draw", draw.apply(random), claims.length);
      for (int k = 0; k < claims.length; k++) {
        moments[k].add(values[k]);
      }
    }
    double entryRate = rate / claims.length;
    double quantile = TDistribution.of(draws - 1).inverseSurvivalProbability(entryRate / 2);
    List<MeanEntry> entries = new ArrayList<>();
    for (int k = 0; k < claims.length; k++) {
      double skewness = moments[k].skewness();
      double shift = Math.abs(skewness) * (2 * quantile * quantile + 1) / (6 * Math.sqrt(draws));
      double chebyshev = Math.max(quantile, 1 / Math.sqrt(entryRate));
      double critical = shift <= quantile / 2 ? quantile + shift : chebyshev;
      entries.add(judge(k, claims[k], moments[k].mean(), moments[k].deviation(), critical));
    }
    return new MonteCarloReport(List.copyOf(entries), draws, rate);
  }

  private MeanEntry judge(int index, double claim, double mean, double deviation, double critical) {
    double size = Double.isFinite(claim) ? Math.abs(claim) : Math.abs(mean);
    double standardError = deviation / Math.sqrt(draws);
    double tolerance = critical * standardError + absolute + (relative + ROUNDING) * size;
    // The mean may itself be a tolerance off, in the fault's favour.
    double resolution = tolerance == 0 ? 0 : 2 * tolerance / (size == 0 ? deviation : size);
    Verdict verdict;
    if (Math.abs(claim - mean) <= tolerance) {
      verdict = resolution <= COARSEST ? Verdict.CORRECT : Verdict.INCONCLUSIVE;
    } else if (deviation == 0 && Double.isFinite(claim)) {
      verdict = Verdict.INCONCLUSIVE;
      resolution = Double.POSITIVE_INFINITY;
    } else {
      verdict = Verdict.WRONG;
    }
    return new MeanEntry(index, verdict, claim, mean, standardError, tolerance, resolution);
  }
}
