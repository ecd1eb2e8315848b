package org.plumbline.core.problems;

import java.util.function.LongFunction;
import java.util.stream.IntStream;
import org.apache.commons.rng.UniformRandomProvider;
import org.plumbline.core.Seeds;
import org.plumbline.core.internal.Require;
import org.plumbline.core.network.Network;
import org.plumbline.core.network.Patterns;

/**
 * A regression problem: a network, patterns to learn and to test on, and random starts.
 *
 * @param test fresh patterns from the same source, noise included
 * @param starts the starting weights for each seed
 */
public record Problem(
    Network network, Patterns training, Patterns test, LongFunction<double[]> starts) {
  public Problem {
    training.requireShape(network.inputs(), network.outputs());
    test.requireShape(network.inputs(), network.outputs());
  }

  /** Returns a problem whose starts are those of {@link #withStartRange withStartRange(1)}. */
  public static Problem of(Network network, Patterns training, Patterns test) {
    return new Problem(network, training, test, seed -> uniformStart(network, 1, seed));
  }

  /** Returns this with starts uniform on ±range / √(fan-in), the bias counted in the fan-in. */
  public Problem withStartRange(double range) {
    Require.positive("range", range);
    return new Problem(network, training, test, seed -> uniformStart(network, range, seed));
  }

  /** Returns new starting weights. Equal seeds give equal weights. */
  public double[] start(long seed) {
    return starts.apply(seed);
  }

  /** Returns the root mean squared error over the training patterns and outputs. */
  public double trainingRmse(double[] weights) {
    return rmse(training, weights);
  }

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

  private static double[] uniformStart(Network network, double range, long seed) {
    UniformRandomProvider random = Seeds.stream(seed);
    return IntStream.range(0, network.weightCount())
        .mapToDouble(k -> range / Math.sqrt(1 + network.fanIn(network.layerOf(k))))
        .map(reach -> reach * (2 * random.nextDouble() - 1))
        .toArray();
  }
}
