package org.plumbline.core.train;

import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.plumbline.core.internal.Require;
import org.plumbline.core.network.Network;
import org.plumbline.core.noise.RoundedWeights;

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

  private Model(
      Network network, Scaling scaling, double[] weights, @Nullable RoundedWeights rounding) {
    if (network.inputs() != scaling.width() || network.outputs() != scaling.targets().size()) {
      throw new IllegalArgumentException(
          "the columns make "
              + scaling.width()
              + " inputs and "
              + scaling.targets().size()
              + " outputs, but the network has "
              + network.inputs()
              + " and "
              + network.outputs());
    }
    this.network = network;
    this.scaling = scaling;
    this.weights = Require.finite("weights", weights.clone(), network.weightCount());
    this.rounding = rounding;
    if (Arrays.stream(weights).anyMatch(weight -> Math.abs(weight) > MAX_WEIGHT)) {
      throw new IllegalArgumentException("weights must be within ±" + MAX_WEIGHT);
    }
  }

  /** Returns the model of these weights, which act on scaled columns. */
  public static Model of(Network network, Scaling scaling, double[] weights) {
    return new Model(network, scaling, weights, null);
  }

  /** Returns the model of these fixed-point weights. */
  public static Model of(Scaling scaling, RoundedWeights rounding) {
    return new Model(rounding.network(), scaling, rounding.weights(), rounding);
  }

  /**
   * Reads the JSON that {@link #write} wrote, and leaves the reader open.
   *
   * @throws IllegalArgumentException naming the cause, if the text is not such a model
   */
  public static Model read(Reader json) throws IOException {
    return ModelReader.read(json);
  }

  /** Writes this model as JSON of format 1, and leaves the writer open. */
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

  /** Returns this model with its weights rounded to so many bits. */
  public Model rounded(int bits) {
    return rounding != null && rounding.bits() == bits
        ? this
        : of(scaling, RoundedWeights.of(network, weights, bits));
  }

  /**
   * Returns the targets in their own units. For a target with two categories that is the
   * probability of the second; a linear output can overshoot 0 and 1.
   *
   * @param row a value for each input column, in its own units; for a category, its index
   */
  public double[] predict(double... row) {
    Require.length("row", row, scaling.inputs().size());
    double[] input = new double[network.inputs()];
    int next = 0;
    for (int c = 0; c < row.length; c++) {
      ScaledColumn scaled = scaling.inputs().get(c);
      double value = scaled.column().checked(row[c]);
      for (int offset = 0; offset < scaled.column().width(); offset++) {
        input[next++] = scaled.toNetwork(value, offset);
      }
    }
    double[] outputs = network.predict(weights, input);
    Arrays.setAll(outputs, m -> scaling.targets().get(m).fromNetwork(outputs[m]));
    return outputs;
  }

  /** Returns each target's root mean squared error on rows that have this model's columns. */
  public double[] rmse(Dataset data) {
    scaling.requireColumnsOf(data);
    Require.atLeast("rows", data.rows(), 1);
    double[] norms = new double[network.outputs()];
    for (int r = 0; r < data.rows(); r++) {
      double[] predicted = predict(data.inputRow(r));
      for (int m = 0; m < norms.length; m++) {
        norms[m] = StrictMath.hypot(norms[m], predicted[m] - data.target(r, m));
      }
    }
    return Arrays.stream(norms).map(norm -> norm / Math.sqrt(data.rows())).toArray();
  }
}
