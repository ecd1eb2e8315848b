package org.plumbline.core.train;

import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.plumbline.core.internal.Require;
import org.plumbline.core.network.Network;
import org.plumbline.core.noise.RoundedWeights;
import org.plumbline.core.objective.WeightNoise;

/**
 * A trained network with its columns' names and scales. It is immutable, and its predictions have
 * the same bits on every machine, before saving and after loading.
 *
 * @param weights in the network's order; they act on scaled columns
 * @param rounding the integers and steps, if the weights are in fixed point
 * @param logistic whether the file has logistic outputs. They are held as tanh outputs with half
 *     the weights, since logistic(u) = ½ + ½ tanh(u / 2).
 * @param missingCodes the cells, such as -200, that stand for "missing" in this model's tables
 */
public record Model(
    Network network,
    Scaling scaling,
    double[] weights,
    Optional<RoundedWeights> rounding,
    boolean logistic,
    List<String> missingCodes) {
  /** No weight within this bound can overflow a prediction or its square. */
  static final double MAX_WEIGHT = 1e30;

  public Model {
    boolean sizes = network.inputs() == scaling.width() && network.outputs() == scaling.outputs();
    Require.that(
        sizes && network.output() == scaling.output(), "the columns do not fit %s", network);
    weights = Require.finite("weights", weights.clone(), network.weightCount());
    Require.that(isBounded(weights), "weights must be within ±%s", MAX_WEIGHT);
    boolean agree = rounding.isEmpty() || Arrays.equals(rounding.get().weights(), weights);
    Require.that(agree, "the weights must be the rounding's integers times their steps");
    missingCodes = List.copyOf(missingCodes);
  }

  static boolean isBounded(double[] weights) {
    return Arrays.stream(weights).allMatch(weight -> Math.abs(weight) <= MAX_WEIGHT);
  }

  /**
   * Reads a model file of format 1 or 2, and leaves the reader open.
   *
   * @throws IllegalArgumentException naming the cause, if the text is not such a model
   */
  public static Model read(Reader json) throws IOException {
    return ModelFile.read(json);
  }

  /** Writes this model as JSON of format 2, and leaves the writer open. */
  public void write(Writer json) throws IOException {
    ModelFile.write(this, json);
  }

  /** Returns a copy of the weights. */
  @Override
  public double[] weights() {
    return weights.clone();
  }

  public Model withMissingCodes(List<String> codes) {
    return new Model(network, scaling, weights, rounding, logistic, codes);
  }

  public Model rounded(int bits) {
    if (rounding.isPresent() && rounding.get().bits() == bits) {
      return this;
    }
    RoundedWeights own = RoundedWeights.of(network, weights, bits);
    return new Model(network, scaling, own.weights(), Optional.of(own), logistic, missingCodes);
  }

  /** Returns the noise on {@link #weights} that equals this noise on the weights in the file. */
  public WeightNoise onWeights(WeightNoise noise) {
    int last = network.offset(network.layerCount() - 1);
    if (!logistic || noise.sigma(network, last, 0) == 0) {
      return noise;
    }
    double[] sigmas = new double[weights.length];
    Arrays.setAll(sigmas, k -> noise.sigma(network, k, 0) / (k < last ? 1 : 2));
    return WeightNoise.perWeight(sigmas);
  }

  /**
   * Returns the targets in their own units. For a target with two categories that is the
   * probability of the second, where a linear output can overshoot 0 and 1. Three or more give the
   * probability of each.
   *
   * @param row a value for each input column, in its own units; for a category, its index
   */
  public double[] predict(double... row) {
    return scaling.fromNetwork(network.predict(weights, scaling.toNetwork(row)), 0);
  }

  /** Returns each target's errors on rows that have this model's columns. */
  public List<TargetError> errors(Dataset data) {
    return TargetError.of(scaling, data, r -> predict(data.inputRow(r)));
  }
}
