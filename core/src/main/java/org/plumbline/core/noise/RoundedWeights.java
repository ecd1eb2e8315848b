package org.plumbline.core.noise;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.plumbline.core.internal.Require;
import org.plumbline.core.network.Network;
import org.plumbline.core.objective.WeightNoise;

/**
 * Weights in fixed point: each is an integer from -L to L, with L = 2^(bits - 1) - 1, times its
 * layer's step. Biases belong to their layer.
 *
 * @param steps the value of one count in each layer, the outputs' last
 * @param integers one for each weight, in the network's order
 */
public record RoundedWeights(
    Network network, int bits, List<Double> steps, List<Integer> integers) {
  /** Checks that there is a step for each layer, and an integer that fits for each weight. */
  public RoundedWeights {
    int largest = largestInteger(bits);
    steps = List.copyOf(steps);
    integers = List.copyOf(integers);
    steps.forEach(step -> Require.nonNegative("a step", step));
    Require.that(steps.size() == network.layerCount(), "the rounding needs a step for each layer");
    Require.that(
        integers.size() == network.weightCount(), "the rounding needs an integer a weight");
    for (long integer : integers) {
      Require.that(Math.abs(integer) <= largest, "%s does not fit in %s bits", integer, bits);
    }
  }

  /** Rounds to the nearest step, ties to even, where a layer's step is max |w| / L. */
  public static RoundedWeights of(Network network, double[] weights, int bits) {
    Require.finite("weights", weights, network.weightCount());
    List<Double> steps = new ArrayList<>();
    List<Integer> integers = new ArrayList<>();
    for (int l = 0; l < network.layerCount(); l++) {
      double[] layer = Arrays.copyOfRange(weights, network.offset(l), network.offset(l + 1));
      double step = Arrays.stream(layer).map(Math::abs).max().orElseThrow() / largestInteger(bits);
      boolean vanishes = step < Double.MIN_NORMAL;
      steps.add(vanishes ? 0 : step);
      Arrays.stream(layer).forEach(w -> integers.add(vanishes ? 0 : (int) Math.rint(w / step)));
    }
    return new RoundedWeights(network, bits, steps, integers);
  }

  /** Returns L = 2^(bits - 1) - 1, for 2 to 32 bits. */
  public static int largestInteger(int bits) {
    Require.that(bits >= 2 && bits <= Integer.SIZE, "bits must be from 2 to 32, but is %s", bits);
    return (int) ((1L << (bits - 1)) - 1);
  }

  /** Returns each integer times its layer's step. */
  public double[] weights() {
    return IntStream.range(0, integers.size())
        .mapToDouble(k -> integers.get(k) * steps.get(network.layerOf(k)))
        .toArray();
  }

  /**
   * Returns the noise that stands for this rounding, σ = step / √12, together with an independent
   * one at these weights: variances add.
   */
  public WeightNoise noiseWith(WeightNoise other) {
    double[] rounding = steps.stream().mapToDouble(step -> step / Math.sqrt(12)).toArray();
    if (other.isNone()) {
      return WeightNoise.perLayer(rounding);
    }
    double[] weights = weights();
    double[] sigmas = new double[weights.length];
    for (int k = 0; k < sigmas.length; k++) {
      double sigma = other.sigma(network, k, weights[k]);
      sigmas[k] = StrictMath.hypot(rounding[network.layerOf(k)], sigma);
    }
    return WeightNoise.perWeight(sigmas);
  }
}
