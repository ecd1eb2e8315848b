package org.plumbline.core.train;

import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.plumbline.core.internal.Require;
import org.plumbline.core.network.Network;
import org.plumbline.core.noise.RoundedWeights;
import org.plumbline.core.objective.WeightNoise;

/**
 * A trained network with its columns' names and scales. It is immutable, and its predictions have
 * the same bits on every machine, before saving and after loading.
 */
public final class Model {
  /** No weight within this bound can overflow a prediction or its square. */
  static final double MAX_WEIGHT = 1e30;

  private final Network network;
  private final Scaling scaling;
  private final double[] weights;
  private final @Nullable RoundedWeights rounding;
  private final boolean logisticOutputs;
  private final List<String> missingCodes;

  /**
   * Checks that the parts fit together.
   *
   * @param logisticOutputs whether the file has logistic outputs. They are held as tanh outputs
   *     with half the weights, since logistic(u) = ½ + ½ tanh(u / 2).
   */
  Model(
      Network network,
      Scaling scaling,
      double[] weights,
      @Nullable RoundedWeights rounding,
      boolean logisticOutputs,
      List<String> missingCodes) {
    if (network.inputs() != scaling.width()
        || network.outputs() != scaling.outputs()
        || network.output() != scaling.output()) {
      throw new IllegalArgumentException(
          "the columns make "
              + scaling.width()
              + " inputs and "
              + scaling.outputs()
              + " outputs, which do not fit the network "
              + network);
    }
    this.network = network;
    this.scaling = scaling;
    this.weights = Require.finite("weights", weights.clone(), network.weightCount());
    this.rounding = rounding;
    this.logisticOutputs = logisticOutputs;
    this.missingCodes = List.copyOf(missingCodes);
    if (Arrays.stream(weights).anyMatch(weight -> Math.abs(weight) > MAX_WEIGHT)) {
      throw new IllegalArgumentException("weights must be within ±" + MAX_WEIGHT);
    }
  }

  /** Returns the model of these weights, which act on scaled columns. */
  public static Model of(Network network, Scaling scaling, double[] weights) {
    return new Model(network, scaling, weights, null, false, List.of());
  }

  /**
   * Reads a model file of format 1 or 2, and leaves the reader open.
   *
   * @throws IllegalArgumentException naming the cause, if the text is not such a model
   */
  public static Model read(Reader json) throws IOException {
    return ModelReader.read(json);
  }

  /** Writes this model as JSON of format 2, and leaves the writer open. */
  public void write(Writer json) throws IOException {
    ModelWriter.write(this, json);
  }

  /** Returns the network's shape. */
  public Network network() {
    return network;
  }

  /** Returns the columns and their scales. */
  public Scaling scaling() {
    return scaling;
  }

  /** Returns a copy of the weights. */
  public double[] weights() {
    return weights.clone();
  }

  /** Returns the integers and steps, if the weights are in fixed point. */
  public Optional<RoundedWeights> rounding() {
    return Optional.ofNullable(rounding);
  }

  /** Returns the cells, such as -200, that stand for "missing" in this model's tables. */
  public List<String> missingCodes() {
    return missingCodes;
  }

  /** Returns this model with other {@link #missingCodes}. */
  public Model withMissingCodes(List<String> codes) {
    return new Model(network, scaling, weights, rounding, logisticOutputs, codes);
  }

  /** Returns this model with its weights rounded to so many bits. */
  public Model rounded(int bits) {
    return rounding != null && rounding.bits() == bits
        ? this
        : with(RoundedWeights.of(network, weights, bits));
  }

  /** Returns a model of the same network and kind of file, with other weights and ranges. */
  Model retrained(Scaling ranges, double[] trained) {
    return new Model(network, ranges, trained, null, logisticOutputs, missingCodes);
  }

  private Model with(RoundedWeights rounded) {
    return new Model(network, scaling, rounded.weights(), rounded, logisticOutputs, missingCodes);
  }

  boolean hasLogisticOutputs() {
    return logisticOutputs;
  }

  /** Returns the noise on {@link #weights} that equals this noise on the weights in the file. */
  public WeightNoise onWeights(WeightNoise noise) {
    int last = network.offset(network.layerCount() - 1);
    if (!logisticOutputs || noise.sigma(network, last, 0) == 0) {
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

  /** Returns each target's root mean squared error, as {@link #errors} gives it. */
  public double[] rmse(Dataset data) {
    return errors(data).stream().mapToDouble(TargetError::rmse).toArray();
  }
}
