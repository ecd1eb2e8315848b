package org.plumbline.core.noise;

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

/**
 * A network's error under weight noise, by Monte Carlo. One draw perturbs the weights once and runs
 * every pattern, as one chip would. The objective gives the noise; its penalty plays no part.
 *
 * <p>Draws come in antithetic pairs w ± r, which cancel the term of first order in r. Each pair has
 * a random stream of its own, so the thread count changes nothing, and equal seeds give different
 * weights or noise levels the same random numbers.
 */
public record ExpectedError(
    NetworkObjective objective,
    NoiseDistribution distribution,
    int pairs,
    int threads,
    Progress progress) {
  public ExpectedError {
    Require.atLeast("pairs", pairs, 2);
    Require.atLeast("threads", threads, 1);
  }

  /** One quantity's value in each draw. Draws 2i and 2i + 1 are a pair. */
  public record Draws(List<Double> values) {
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
      Require.that(share > 0 && share <= 1, "share must be in (0, 1], but is %s", share);
      // Not ceil(share n): in doubles, 0.55 * 100 is above 55.
      int count = values.size();
      long below = IntStream.range(1, count).filter(k -> (double) k / count < share).count();
      return values.stream().sorted().skip(below).findFirst().orElseThrow();
    }
  }

  /** Draws E, the error summed over patterns and outputs. */
  public Draws error(double[] weights, long seed) {
    return draw(weights, seed, plain -> noisy -> new double[] {plain.value(noisy)}).get(0);
  }

  /**
   * Draws any statistics of the outputs.
   *
   * @param statistics takes all outputs, pattern by pattern, and gives the same number of values
   *     each time; several threads may call it at once
   */
  public List<Draws> statistics(double[] weights, long seed, UnaryOperator<double[]> statistics) {
    return draw(
        weights,
        seed,
        plain -> {
          double[] outputs = new double[objective.patternCount() * objective.network().outputs()];
          return noisy -> {
            plain.predict(noisy, outputs);
            return statistics.apply(outputs);
          };
        });
  }

  /** Draws any numbers, by a function of the noisy weights that each thread makes for E. */
  public List<Draws> draw(
      double[] weights, long seed, Function<NetworkEvaluator, UnaryOperator<double[]>> measures) {
    Network network = objective.network();
    NetworkObjective plain =
        NetworkObjective.of(network, objective.patterns()).withKernel(objective.kernel());
    double[] sigmas = Require.finite("weights", weights, network.weightCount()).clone();
    Arrays.setAll(sigmas, k -> objective.noise().sigma(network, k, weights[k]));
    double[][] draws = new double[Math.multiplyExact(2, pairs)][];
    AtomicLong drawn = new AtomicLong();
    int shares = Math.min(threads, pairs);
    Parallel.map(
        shares,
        shares,
        share -> {
          UnaryOperator<double[]> measure = measures.apply(plain.newEvaluator());
          double[] shift = new double[weights.length];
          double[] noisy = new double[weights.length];
          for (int pair = share; pair < pairs; pair += shares) {
            DoubleSupplier unit = distribution.sampler(Seeds.stream(seed, pair));
            Arrays.setAll(shift, k -> sigmas[k] * unit.getAsDouble());
            Arrays.setAll(noisy, k -> weights[k] + shift[k]);
            draws[2 * pair] = measure.apply(noisy);
            Arrays.setAll(noisy, k -> weights[k] - shift[k]);
            draws[2 * pair + 1] = measure.apply(noisy);
            progress.update("drawing noise", drawn.addAndGet(2), draws.length);
          }
          return share;
        });
    return IntStream.range(0, draws[0].length)
        .mapToObj(m -> new Draws(Arrays.stream(draws).map(draw -> draw[m]).toList()))
        .toList();
  }
}
