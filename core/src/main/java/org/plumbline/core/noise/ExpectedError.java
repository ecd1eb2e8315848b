package org.plumbline.core.noise;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.plumbline.core.Progress;
import org.plumbline.core.Seeds;
import org.plumbline.core.internal.Parallel;
import org.plumbline.core.internal.Require;
import org.plumbline.core.network.Network;
import org.plumbline.core.objective.NetworkEvaluator;
import org.plumbline.core.objective.NetworkObjective;
import org.plumbline.core.objective.WeightNoise;

/**
 * A network's error under weight noise, by Monte Carlo. One draw perturbs the weights once and runs
 * every pattern, as one chip would.
 *
 * <p>Draws come in antithetic pairs w ± r, which cancel the term of first order in r. Each pair has
 * a random stream of its own, so the thread count changes nothing, and equal seeds give different
 * weights or noise levels the same random numbers.
 */
public final class ExpectedError {
  private static final int DEFAULT_PAIRS = 1000;

  private final NetworkObjective plain;
  private final WeightNoise noise;
  private final NoiseDistribution distribution;
  private final int pairs;
  private final int threads;
  private final Progress progress;

  private ExpectedError(
      NetworkObjective plain,
      WeightNoise noise,
      NoiseDistribution distribution,
      int pairs,
      int threads,
      Progress progress) {
    this.plain = plain;
    this.noise = noise;
    this.distribution = distribution;
    this.pairs = pairs;
    this.threads = threads;
    this.progress = progress;
  }

  /**
   * One quantity over all draws.
   *
   * @param values its value in each draw; draws 2i and 2i + 1 are a pair
   */
  public record Draws(List<Double> values) {
    /** Checks that there are at least two whole pairs. */
    public Draws {
      values = List.copyOf(values);
      if (values.size() < 4 || values.size() % 2 != 0) {
        throw new IllegalArgumentException(
            "two or more pairs are needed, not " + values.size() + " draws");
      }
    }

    /** Returns the estimate of the expectation. */
    public double mean() {
      return values.stream().mapToDouble(Double::doubleValue).average().orElseThrow();
    }

    /** Returns the standard error of the mean, from the pairs' means, which are independent. */
    public double standardError() {
      double mean = mean();
      int pairs = values.size() / 2;
      double norm = 0;
      for (int i = 0; i < pairs; i++) {
        norm = StrictMath.hypot(norm, (values.get(2 * i) + values.get(2 * i + 1)) / 2 - mean);
      }
      return norm / Math.sqrt(pairs * (pairs - 1.0));
    }

    /** Returns the least value that this share of the draws, in (0, 1], does not exceed. */
    public double quantile(double share) {
      if (!(share > 0 && share <= 1)) {
        throw new IllegalArgumentException("share must be above 0 and at most 1, but is " + share);
      }
      // In doubles, 0.55 * 100 is above 55, and would round up.
      BigDecimal rank = BigDecimal.valueOf(share).multiply(BigDecimal.valueOf(values.size()));
      return values.stream()
          .sorted()
          .toList()
          .get(rank.setScale(0, RoundingMode.CEILING).intValue() - 1);
    }
  }

  /**
   * Takes the network, patterns, kernel and noise of the objective, whose penalty plays no part.
   * The defaults are Gaussian noise, 1,000 pairs and one thread.
   */
  public static ExpectedError of(NetworkObjective objective) {
    NetworkObjective plain =
        NetworkObjective.of(objective.network(), objective.patterns())
            .withKernel(objective.kernel());
    return new ExpectedError(
        plain, objective.noise(), NoiseDistribution.GAUSSIAN, DEFAULT_PAIRS, 1, Progress.NONE);
  }

  /** Returns this with another shape of the noise. */
  public ExpectedError withDistribution(NoiseDistribution newDistribution) {
    return new ExpectedError(plain, noise, newDistribution, pairs, threads, progress);
  }

  /** Returns this with another number of antithetic pairs, at least 2. */
  public ExpectedError withPairs(int newPairs) {
    return new ExpectedError(
        plain, noise, distribution, Require.atLeast("pairs", newPairs, 2), threads, progress);
  }

  /** Returns this with the draws shared among so many threads. */
  public ExpectedError withThreads(int newThreads) {
    return new ExpectedError(
        plain, noise, distribution, pairs, Require.atLeast("threads", newThreads, 1), progress);
  }

  /** Returns this with a listener that hears of each finished pair of draws. */
  public ExpectedError withProgress(Progress newProgress) {
    return new ExpectedError(plain, noise, distribution, pairs, threads, newProgress);
  }

  /** Draws E, the error summed over patterns and outputs. */
  public Draws error(double[] weights, long seed) {
    return column(
        draw(weights, seed, evaluator -> noisy -> new double[] {evaluator.value(noisy)}), 0);
  }

  /**
   * Draws any statistics of the outputs.
   *
   * @param statistics takes all outputs, pattern by pattern, and gives the same number of values
   *     each time; several threads may call it at once
   */
  public List<Draws> statistics(double[] weights, long seed, UnaryOperator<double[]> statistics) {
    List<double[]> draws =
        draw(
            weights,
            seed,
            evaluator -> {
              double[] outputs = new double[plain.patternCount() * plain.network().outputs()];
              return noisy -> {
                evaluator.predict(noisy, outputs);
                return statistics.apply(outputs);
              };
            });
    return IntStream.range(0, draws.get(0).length).mapToObj(m -> column(draws, m)).toList();
  }

  private List<double[]> draw(
      double[] weights,
      long seed,
      Function<NetworkEvaluator, Function<double[], double[]>> measures) {
    Network network = plain.network();
    Require.finite("weights", weights, network.weightCount());
    double[] sigmas = new double[weights.length];
    Arrays.setAll(sigmas, k -> noise.sigma(network, k, weights[k]));
    AtomicLong drawn = new AtomicLong();
    int shares = Math.min(threads, pairs);
    List<List<double[]>> parts =
        Parallel.map(
            shares,
            shares,
            share -> {
              Function<double[], double[]> measure = measures.apply(plain.newEvaluator());
              List<double[]> part = new ArrayList<>();
              for (long pair = (long) pairs * share / shares;
                  pair < pairs * (share + 1L) / shares;
                  pair++) {
                DoubleSupplier unit = distribution.sampler(Seeds.stream(seed, pair));
                double[] plus = new double[weights.length];
                double[] minus = new double[weights.length];
                for (int k = 0; k < weights.length; k++) {
                  double shift = sigmas[k] * unit.getAsDouble();
                  plus[k] = weights[k] + shift;
                  minus[k] = weights[k] - shift;
                }
                part.add(measure.apply(plus));
                part.add(measure.apply(minus));
                progress.update("drawing noise", drawn.addAndGet(2), 2L * pairs);
              }
              return part;
            });
    return parts.stream().flatMap(List::stream).toList();
  }

  private static Draws column(List<double[]> draws, int index) {
    return new Draws(draws.stream().map(draw -> draw[index]).toList());
  }
}
