package org.plumbline.core.noise;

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
 * @param hiddenStep the value of one count in the hidden layer
 * @param outputStep the value of one count in the output layer
 * @param integers one for each weight, in the network's order
 */
public record RoundedWeights(
    Network network, int bits, double hiddenStep, double outputStep, List<Integer> integers) {
  /** Checks that there is an integer for each weight, and that each fits in the bits. */
  public RoundedWeights {
    int largest = largestInteger(bits);
    Require.nonNegative("hiddenStep", hiddenStep);
    Require.nonNegative("outputStep", outputStep);
    integers = List.copyOf(integers);
    if (integers.size() != network.weightCount()) {
      throw new IllegalArgumentException(
          "integers must have length "
              + network.weightCount()
              + ", but has length "
              + integers.size());
    }
    for (int integer : integers) {
      if (integer < -largest || integer > largest) {
        throw new IllegalArgumentException(integer + " does not fit in " + bits + " bits");
      }
    }
  }

  /** Rounds to the nearest step, ties to even, where a layer's step is max |w| / L. */
  public static RoundedWeights of(Network network, double[] weights, int bits) {
    Require.finite("weights", weights, network.weightCount());
    int split = network.hiddenWeightCount();
    double hiddenStep = step(weights, 0, split, bits);
    double outputStep = step(weights, split, weights.length, bits);
    List<Integer> integers =
        IntStream.range(0, weights.length)
            .mapToObj(k -> counts(weights[k], k < split ? hiddenStep : outputStep))
            .toList();
    return new RoundedWeights(network, bits, hiddenStep, outputStep, integers);
  }

  /** Returns L = 2^(bits - 1) - 1, for 2 to 32 bits. */
  public static int largestInteger(int bits) {
    if (bits < 2 || bits > Integer.SIZE) {
      throw new IllegalArgumentException("bits must be from 2 to 32, but is " + bits);
    }
    return (int) ((1L << (bits - 1)) - 1);
  }

  private static double step(double[] weights, int from, int to, int bits) {
    double step =
        Arrays.stream(weights, from, to).map(Math::abs).max().orElse(0) / largestInteger(bits);
    return step < Double.MIN_NORMAL ? 0 : step;
  }

  private static int counts(double weight, double step) {
    return step == 0 ? 0 : (int) Math.rint(weight / step);
  }

  /** Returns each integer times its layer's step. */
  public double[] weights() {
    int split = network.hiddenWeightCount();
    return IntStream.range(0, integers.size())
        .mapToDouble(k -> integers.get(k) * (k < split ? hiddenStep : outputStep))
        .toArray();
  }

  /** Returns the noise that stands for this rounding: σ = step / √12 in each layer. */
  public WeightNoise noise() {
    return WeightNoise.perLayer(hiddenStep / Math.sqrt(12), outputStep / Math.sqrt(12));
  }

  /** Returns {@link #noise} and an independent one together, at these weights: variances add. */
  public WeightNoise noiseWith(WeightNoise other) {
    WeightNoise rounding = noise();
    if (other.isNone()) {
      return rounding;
    }
    double[] weights = weights();
    double[] sigmas = new double[weights.length];
    Arrays.setAll(
        sigmas,
        k ->
            StrictMath.hypot(
                rounding.sigma(network, k, weights[k]), other.sigma(network, k, weights[k])));
    return WeightNoise.perWeight(sigmas);
  }
}
