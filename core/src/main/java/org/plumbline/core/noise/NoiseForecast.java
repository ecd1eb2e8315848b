package org.plumbline.core.noise;

import java.util.Arrays;
import java.util.List;
import org.plumbline.core.internal.Require;
import org.plumbline.core.network.Activation;
import org.plumbline.core.network.Network;
import org.plumbline.core.network.OutputKind;
import org.plumbline.core.network.Patterns;
import org.plumbline.core.objective.WeightNoise;

/**
 * The closed form of each output's squared error under weight noise:
 *
 * <pre>⟨(F - t)²⟩ ≈ (F - t + Σ σₖ² Fₖₖ / 2)² + Σ σₖ² Fₖ²</pre>
 *
 * <p>Fₖ and Fₖₖ are the first and second derivatives in weight k. This is eq. 27 of Ruiz de Angulo
 * and Torras without its term in the fourth moment: it is off by O(σ⁴) and never negative. The last
 * sum, the output's variance, is what the regularizer lowers.
 *
 * @param meanSquares for each output, the mean of this over the patterns
 * @param unitVariances for each hidden unit, the part of the mean variance, summed over outputs,
 *     that comes from the weights into it and out of it
 */
public record NoiseForecast(List<Double> meanSquares, List<Double> unitVariances) {
  /** Copies the lists. */
  public NoiseForecast {
    meanSquares = List.copyOf(meanSquares);
    unitVariances = List.copyOf(unitVariances);
  }

  /** Computes the forecast in one pass over the patterns. */
  public static NoiseForecast of(
      Network network, Patterns patterns, double[] weights, WeightNoise noise) {
    Require.finite("weights", weights, network.weightCount());
    Require.length("inputs", patterns.inputRow(0), network.inputs());
    Require.length("targets", patterns.targetRow(0), network.outputs());
    Sums sums = new Sums(network, weights, noise);
    for (int p = 0; p < patterns.count(); p++) {
      sums.enter(patterns.inputRow(p));
      for (int m = 0; m < network.outputs(); m++) {
        sums.add(m, patterns.target(p, m));
      }
    }
    return new NoiseForecast(means(sums.squares, patterns), means(sums.unitVariances, patterns));
  }

  private static List<Double> means(double[] sums, Patterns patterns) {
    return Arrays.stream(sums).mapToObj(sum -> sum / patterns.count()).toList();
  }

  private static final class Sums {
    private final Network network;
    private final double[] weights;
    private final double[] variances;
    private final double[] units;
    private final double[] netVariances;
    private final double[] shares;
    private final double[] squares;
    private final double[] unitVariances;

    Sums(Network network, double[] weights, WeightNoise noise) {
      this.network = network;
      this.weights = weights;
      variances = new double[weights.length];
      Arrays.setAll(variances, k -> Math.pow(noise.sigma(network, k, weights[k]), 2));
      units = new double[network.hidden()];
      netVariances = new double[network.hidden()];
      shares = new double[network.hidden()];
      squares = new double[network.outputs()];
      unitVariances = new double[network.hidden()];
    }

    void enter(double[] input) {
      for (int j = 0; j < units.length; j++) {
        int row = network.hiddenRow(j);
        double net = weights[row];
        netVariances[j] = variances[row];
        for (int i = 0; i < input.length; i++) {
          net += weights[row + 1 + i] * input[i];
          netVariances[j] += variances[row + 1 + i] * input[i] * input[i];
        }
        units[j] = network.activation().value(net);
      }
    }

    void add(int output, double target) {
      Activation activation = network.activation();
      int row = network.outputRow(output);
      double net = weights[row];
      double variance = variances[row];
      double bend = 0;
      for (int j = 0; j < units.length; j++) {
        double y = units[j];
        double gain = weights[row + 1 + j] * activation.slope(y);
        net += weights[row + 1 + j] * y;
        shares[j] = variances[row + 1 + j] * y * y + gain * gain * netVariances[j];
        variance += shares[j];
        bend += gain * activation.bend(y) * netVariances[j];
      }
      boolean linear = network.output() == OutputKind.LINEAR;
      double value = linear ? net : StrictMath.tanh(net);
      double slope = linear ? 1 : 1 - value * value;
      double bias = value - target + slope * (linear ? bend : bend - 2 * value * variance) / 2;
      squares[output] += bias * bias + slope * slope * variance;
      for (int j = 0; j < units.length; j++) {
        unitVariances[j] += slope * slope * shares[j];
      }
    }
  }
}
