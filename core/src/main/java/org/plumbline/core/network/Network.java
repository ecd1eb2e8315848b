package org.plumbline.core.network;

import org.plumbline.core.internal.Require;

/**
 * The shape and unit functions of a network with one hidden layer. It holds no weights.
 *
 * <p>Weights are one flat array: {@code hidden} rows of (bias, input weights), called W, then
 * {@code outputs} rows of (bias, hidden weights), called V.
 */
public record Network(
    int inputs, int hidden, int outputs, Activation activation, OutputKind output) {
  /** The most weights that a network may have. */
  public static final int MAX_WEIGHTS = 10_000_000;

  /** Checks that every layer has a unit and that there are at most {@link #MAX_WEIGHTS}. */
  public Network {
    Require.atLeast("inputs", inputs, 1);
    Require.atLeast("hidden", hidden, 1);
    Require.atLeast("outputs", outputs, 1);
    long weights = hidden * (inputs + 1L) + outputs * (hidden + 1L);
    if (weights > MAX_WEIGHTS) {
      throw new IllegalArgumentException(
          "a network may have at most " + MAX_WEIGHTS + " weights, but this one has " + weights);
    }
  }

  /** Returns a network of tanh hidden units and linear outputs. */
  public static Network of(int inputs, int hidden, int outputs) {
    return new Network(inputs, hidden, outputs, Activation.TANH, OutputKind.LINEAR);
  }

  /** Returns this network with another hidden activation. */
  public Network withActivation(Activation newActivation) {
    return new Network(inputs, hidden, outputs, newActivation, output);
  }

  /** Returns this network with another kind of output. */
  public Network withOutput(OutputKind newOutput) {
    return new Network(inputs, hidden, outputs, activation, newOutput);
  }

  /** Returns N, the number of weights, biases included. */
  public int weightCount() {
    return hiddenWeightCount() + outputs * (hidden + 1);
  }

  /** Returns the number of weights in W, which is also the index at which V starts. */
  public int hiddenWeightCount() {
    return hidden * (inputs + 1);
  }

  /** Returns the index of a hidden unit's bias (units count from 0). Its weights follow it. */
  public int hiddenRow(int unit) {
    return unit * (inputs + 1);
  }

  /** Returns the index of an output unit's bias (units count from 0). Its weights follow it. */
  public int outputRow(int unit) {
    return hiddenWeightCount() + unit * (hidden + 1);
  }

  /** Returns the outputs F for one input, with the same bits on every machine and JDK. */
  public double[] predict(double[] weights, double[] input) {
    Require.finite("weights", weights, weightCount());
    Require.finite("input", input, inputs);
    double[] units = new double[hidden];
    for (int j = 0; j < hidden; j++) {
      units[j] = activation.value(netInput(weights, hiddenRow(j), input));
    }
    double[] result = new double[outputs];
    for (int m = 0; m < outputs; m++) {
      double net = netInput(weights, outputRow(m), units);
      result[m] = output == OutputKind.TANH ? StrictMath.tanh(net) : net;
    }
    return result;
  }

  private static double netInput(double[] weights, int row, double[] below) {
    double sum = weights[row];
    for (int i = 0; i < below.length; i++) {
      sum += weights[row + 1 + i] * below[i];
    }
    return sum;
  }
}
