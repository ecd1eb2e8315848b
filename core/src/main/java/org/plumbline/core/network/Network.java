package org.plumbline.core.network;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.plumbline.core.internal.Require;

/**
 * The shape and unit functions of a fully connected network. It is immutable and holds no weights.
 *
 * <p>Layers count from 0 at the first hidden one, and the last layer is the outputs'. Weights are
 * one flat array: layer by layer, and in each layer one row for each unit, which holds its bias and
 * then its weights.
 */
public final class Network {
  /** The most weights that a network may have. */
  public static final int MAX_WEIGHTS = 10_000_000;

  private final List<Layer> hiddenLayers;
  private final OutputKind output;

  /** The number of inputs, then each layer's units. */
  private final int[] sizes;

  private final int[] offsets;

  /** Makes a network of at most {@link #MAX_WEIGHTS}, with any number of hidden layers or none. */
  public Network(int inputs, List<Layer> hidden, int outputs, OutputKind output) {
    hiddenLayers = List.copyOf(hidden);
    this.output = output;
    sizes = new int[hiddenLayers.size() + 2];
    sizes[0] = Require.atLeast("inputs", inputs, 1);
    for (int l = 0; l < hiddenLayers.size(); l++) {
      sizes[l + 1] = hiddenLayers.get(l).units();
    }
    sizes[sizes.length - 1] = Require.atLeast("outputs", outputs, 1);
    Require.atLeast("the number of softmax outputs", outputs, output.isCoupled() ? 2 : 1);
    offsets = new int[sizes.length];
    double weights = 0;
    for (int l = 1; l < sizes.length; l++) {
      weights += sizes[l] * (sizes[l - 1] + 1.0);
      offsets[l] = (int) weights;
    }
    String message = "a network may have at most %s weights, but this one has %.0f";
    Require.that(weights <= MAX_WEIGHTS, message, MAX_WEIGHTS, weights);
  }

  /**
   * Returns a network of tanh hidden units and linear outputs.
   *
   * @param sizes the number of inputs, of units in each hidden layer, and of outputs
   */
  public static Network of(int... sizes) {
    int last = Require.atLeast("the number of sizes", sizes.length, 2) - 1;
    List<Layer> hidden =
        Arrays.stream(sizes, 1, last).mapToObj(units -> new Layer(units, Activation.TANH)).toList();
    return new Network(sizes[0], hidden, sizes[last], OutputKind.LINEAR);
  }

  public Network withActivation(Activation activation) {
    List<Layer> hidden =
        hiddenLayers.stream().map(layer -> new Layer(layer.units(), activation)).toList();
    return new Network(inputs(), hidden, outputs(), output);
  }

  public Network withOutput(OutputKind kind) {
    return new Network(inputs(), hiddenLayers, outputs(), kind);
  }

  /** Returns the number of inputs, the bias not counted. */
  public int inputs() {
    return sizes[0];
  }

  /** Returns the hidden layers, from the inputs on. */
  public List<Layer> hiddenLayers() {
    return hiddenLayers;
  }

  public int outputs() {
    return sizes[sizes.length - 1];
  }

  public OutputKind output() {
    return output;
  }

  /** Returns the number of layers of weights: the hidden layers and the outputs'. */
  public int layerCount() {
    return sizes.length - 1;
  }

  public int units(int layer) {
    return sizes[layer + 1];
  }

  /** Returns the number of values that each unit of a layer receives, the bias not counted. */
  public int fanIn(int layer) {
    return sizes[layer];
  }

  public Activation activation(int layer) {
    return hiddenLayers.get(layer).activation();
  }

  /** Returns the index of a layer's first weight, or N for the layer after the last. */
  public int offset(int layer) {
    return offsets[layer];
  }

  /** Returns the index of a unit's bias (units count from 0). Its weights follow it. */
  public int row(int layer, int unit) {
    return offsets[layer] + unit * (sizes[layer] + 1);
  }

  public int layerOf(int index) {
    int found = Arrays.binarySearch(offsets, Objects.checkIndex(index, weightCount()));
    return found >= 0 ? found : -found - 2;
  }

  /** Returns N, the number of weights, biases included. */
  public int weightCount() {
    return offsets[layerCount()];
  }

  /** Returns the index of an output unit's bias. Its weights follow it. */
  public int outputRow(int unit) {
    return row(layerCount() - 1, unit);
  }

  /** Returns the number of weights in the hidden layers, after which the outputs' start. */
  public int hiddenWeightCount() {
    return outputRow(0);
  }

  /** Returns the number of hidden units. It refuses a network without exactly one such layer. */
  public int hidden() {
    return units(onlyHiddenLayer());
  }

  /** Returns the index of a hidden unit's bias. Like {@link #hidden}, it needs one such layer. */
  public int hiddenRow(int unit) {
    return row(onlyHiddenLayer(), unit);
  }

  /** Returns the hidden units' activation. Like {@link #hidden}, it needs one such layer. */
  public Activation activation() {
    return activation(onlyHiddenLayer());
  }

  private int onlyHiddenLayer() {
    if (layerCount() != 2) {
      throw new IllegalArgumentException(
          "this needs a network with exactly one hidden layer, but the network is " + this);
    }
    return 0;
  }

  /** Returns the outputs F for one input, with the same bits on every machine and JDK. */
  public double[] predict(double[] weights, double[] input) {
    return forward(weights, input)[layerCount()];
  }

  /** Returns the outputs for one input with their derivatives in each weight, as portably. */
  public OutputDerivatives derivatives(double[] weights, double[] input) {
    return OutputDerivatives.of(this, weights, forward(weights, input));
  }

  /** Returns the input, then each layer's values. */
  private double[][] forward(double[] weights, double[] input) {
    Require.finite("weights", weights, weightCount());
    double[][] values = new double[sizes.length][];
    values[0] = Require.finite("input", input, inputs());
    for (int l = 0; l < layerCount(); l++) {
      values[l + 1] = new double[units(l)];
      for (int j = 0; j < units(l); j++) {
        double net = dot(weights[row(l, j)], weights, row(l, j) + 1, values[l]);
        values[l + 1][j] = l < hiddenLayers.size() ? activation(l).value(net) : net;
      }
    }
    output.apply(values[layerCount()]);
    return values;
  }

  /** Saved models promise the bits of this order of addition. */
  static double dot(double start, double[] weights, int first, double[] below) {
    double sum = start;
    for (int i = 0; i < below.length; i++) {
      sum += weights[first + i] * below[i];
    }
    return sum;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Network that
        && Arrays.equals(sizes, that.sizes)
        && hiddenLayers.equals(that.hiddenLayers)
        && output == that.output;
  }

  @Override
  public int hashCode() {
    return Objects.hash(Arrays.hashCode(sizes), hiddenLayers, output);
  }

  /** Returns the sizes, then each layer's function, as in {@code 16-64-64-1 tanh tanh linear}. */
  @Override
  public String toString() {
    String shape = Arrays.stream(sizes).mapToObj(String::valueOf).collect(Collectors.joining("-"));
    String functions =
        hiddenLayers.stream().map(layer -> layer.activation() + " ").collect(Collectors.joining());
    return shape + " " + (functions + output).toLowerCase(Locale.ROOT);
  }
}
