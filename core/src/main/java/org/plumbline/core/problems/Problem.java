package org.plumbline.core.problems;

import java.util.function.DoubleSupplier;
import java.util.function.LongFunction;
import org.plumbline.core.Seeds;
import org.plumbline.core.internal.Require;
import org.plumbline.core.network.Network;
import org.plumbline.core.network.Patterns;
import org.plumbline.core.noise.NoiseDistribution;

/** A regression problem: a network, patterns to learn and to test on, and random starts. */
public final class Problem {
  private final Network network;
  private final Patterns training;
  private final Patterns test;
  private final LongFunction<double[]> starts;

  private Problem(
      Network network, Patterns training, Patterns test, LongFunction<double[]> starts) {
    this.network = network;
    this.training = training;
    this.test = test;
    this.starts = starts;
  }

  /** Returns a problem whose starts are those of {@link #withStartRange withStartRange(1)}. */
  public static Problem of(Network network, Patterns training, Patterns test) {
    requireShape("training", network, training);
    requireShape("test", network, test);
    return new Problem(network, training, test, seed -> uniformStart(network, 1, seed));
  }

  /**
   * Returns this problem with each starting weight uniform on ±range / √(fan-in), the bias counted
   * in the fan-in. Ruiz de Angulo and Torras use 3 in their Fig. 2 and 2.5 in Fig. 3.
   */
  public Problem withStartRange(double range) {
    Require.positive("range", range);
    return new Problem(network, training, test, seed -> uniformStart(network, range, seed));
  }

  /**
   * Returns this problem with Saito and Nakano's starts: standard normal hidden weights, output
   * weights of 0, and each output's bias at the mean of its targets.
   */
  public Problem withNormalStart() {
    return new Problem(network, training, test, this::normalStart);
  }

  /** Returns the network to train. */
  public Network network() {
    return network;
  }

  /** Returns the patterns to learn. */
  public Patterns training() {
    return training;
  }

  /** Returns fresh patterns from the same source, noise included. */
  public Patterns test() {
    return test;
  }

  /** Returns new starting weights. Equal seeds give equal weights. */
  public double[] start(long seed) {
    return starts.apply(seed);
  }

  /** Returns the root mean squared error over the training patterns and outputs. */
  public double trainingRmse(double[] weights) {
    return rmse(training, weights);
  }

  /** Returns the root mean squared error over the test patterns and outputs. */
  public double testRmse(double[] weights) {
    return rmse(test, weights);
  }

  private double rmse(Patterns patterns, double[] weights) {
    double sum = 0;
    for (int p = 0; p < patterns.count(); p++) {
      double[] outputs = network.predict(weights, patterns.inputRow(p));
      for (int m = 0; m < outputs.length; m++) {
        double error = outputs[m] - patterns.target(p, m);
        sum += error * error;
      }
    }
    return Math.sqrt(sum / patterns.count() / patterns.outputs());
  }

  private double[] normalStart(long seed) {
    DoubleSupplier normal = NoiseDistribution.GAUSSIAN.sampler(Seeds.stream(seed));
    double[] weights = new double[network.weightCount()];
    for (int k = 0; k < network.hiddenWeightCount(); k++) {
      weights[k] = normal.getAsDouble();
    }
    for (int m = 0; m < network.outputs(); m++) {
      for (int p = 0; p < training.count(); p++) {
        weights[network.outputRow(m)] += training.target(p, m) / training.count();
      }
    }
    return weights;
  }

  private static double[] uniformStart(Network network, double range, long seed) {
    var random = Seeds.stream(seed);
    double[] weights = new double[network.weightCount()];
    for (int k = 0; k < weights.length; k++) {
      int fanIn = 1 + network.fanIn(network.layerOf(k));
      weights[k] = range / Math.sqrt(fanIn) * (2 * random.nextDouble() - 1);
    }
    return weights;
  }

  private static void requireShape(String name, Network network, Patterns patterns) {
    if (patterns.inputs() != network.inputs() || patterns.outputs() != network.outputs()) {
      throw new IllegalArgumentException(
          ("the " + name + " patterns have " + patterns.inputs() + " inputs and ")
              + (patterns.outputs() + " targets, but the network has " + network.inputs())
              + (" and " + network.outputs()));
    }
  }
}
